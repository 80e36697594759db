#include "formulas/least_rows.hpp"

#include <algorithm>
#include <utility>

#include "base/integers.hpp"
#include "formulas/factors.hpp"
#include "formulas/formula_text.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::formulas {
namespace {

FormulaRow row_in_lowest_terms(Polynomial top, std::vector<Polynomial> divisors, const Context& context) {
  Polynomial bottom = monomial(0);
  for (Polynomial& divisor : divisors) {
    context.throw_if_stopped();
    if (const Polynomial common = common_factor(top, divisor); common.size() > 1) {
      top /= common;
      divisor /= common;
    }
    bottom *= divisor;
  }
  return {{}, 1, top.data(), bottom.data(), text_in_n(top, divisors, context)};
}

class Descent {
 public:
  Descent(const TrueValue& truth, const Context& context) : truth_(&truth), context_(&context) {}

  /// `n` is the greatest side of the row's class that is not yet proven.
  Integer least_from(const FormulaRow& row, Integer n) {
    while (n >= 1 && holds_at(row, n)) n -= row.n_class.modulus();
    return std::max<Integer>(n + 1, 1);
  }

 private:
  bool holds_at(const FormulaRow& row, const Integer& n) {
    constexpr double seconds_to_plan = 2e-5;
    constexpr Cost planned{.seconds = 10};
    context_->throw_if_stopped();
    try {
      const Plan<Value> plan = (*truth_)(n, *context_);
      seconds_ += plan.cost.seconds + seconds_to_plan;
      admit_extra({seconds_, plan.cost.bytes}, planned, *context_, "finding where the formula starts");
      return *plan.run(*context_).fraction() == row.at(n);
    } catch (const InputError&) {
      return false;
    }
  }

  const TrueValue* truth_;
  const Context* context_;
  double seconds_ = 0;
};

/// Checks the row against the exact value at n, if that is quick.
void confirm(const FormulaRow& row, const Integer& n, const TrueValue& truth, const Context& context) {
  constexpr double quick_seconds = 0.01;
  try {
    const Plan<Value> plan = truth(n, context);
    if (plan.cost.seconds > quick_seconds || !affordable(plan.cost, context)) return;
    if (*plan.run(context).fraction() != row.at(n))
      throw InternalError("a formula differs from an exact value");
  } catch (const TooLargeError&) {
    return;
  }
}

}  // namespace

std::vector<FormulaRow> least_rows(const Quotient& formula, const TrueValue& truth, const Context& context) {
  const std::vector<Polynomial>& classes = formula.top.classes();
  const Integer& proven = formula.top.from();
  Descent descent(truth, context);
  std::vector<FormulaRow> rows;
  rows.reserve(classes.size());
  for (const Polynomial& top : classes) {
    context.throw_if_stopped();
    FormulaRow row = row_in_lowest_terms(top, formula.divisors, context);
    row.n_class = ResidueClass(rows.size(), classes.size());
    const Integer first = proven + ResidueClass(rows.size() - proven, classes.size()).residue();
    row.from = descent.least_from(row, first - classes.size());
    rows.push_back(std::move(row));
  }
  for (const Integer& n : {proven, Integer(proven + 5)})
    confirm(rows[static_cast<std::size_t>(n % rows.size())], n, truth, context);
  return rows;
}

}  // namespace safesquares::formulas

namespace safesquares {

Rational FormulaRow::at(const Integer& n) const {
  const auto value = [&](const std::vector<Rational>& coefficients) {
    Rational sum;
    for (std::size_t degree = coefficients.size(); degree-- > 0;) sum = sum * n + coefficients[degree];
    return sum;
  };
  const Rational below = value(denominator);
  if (below == 0) throw InputError("the formula has no value at n = " + brief(n));
  return value(numerator) / below;
}

}  // namespace safesquares
