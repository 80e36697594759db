// Turns a proven formula into rows, each in lowest terms and with the least side from which it holds.
#include <algorithm>
#include <utility>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "formulas/derive.hpp"
#include "formulas/formula_text.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::formulas {
namespace {

FormulaRow row_in_lowest_terms(RationalPolynomial top, std::vector<RationalPolynomial> divisors,
                               const Context& context) {
  RationalPolynomial bottom{1};
  for (RationalPolynomial& divisor : divisors) {
    context.throw_if_stopped();
    if (const RationalPolynomial common = common_factor(top, divisor); common.size() > 1) {
      top = top / common;
      divisor = divisor / common;
    }
    bottom = bottom * divisor;
  }
  return {{}, 1, top.coefficients(), bottom.coefficients(), text_in_n(top, divisors, context)};
}

/// Compares the row with the true value at n. All such comparisons add their estimates to `seconds_spent`,
/// so they share one budget.
bool holds_at(const FormulaRow& row, const Integer& n, const TrueValue& truth, double& seconds_spent,
              const Context& context) {
  constexpr double seconds_to_plan = 400 * seconds_per::allocation;
  // The comparisons may take as long as any extra work beside a plan of this cost.
  constexpr Cost planned{.seconds = 10};
  context.throw_if_stopped();
  try {
    const Plan<Value> plan = truth(n, context);
    seconds_spent += plan.cost.seconds + seconds_to_plan;
    check_extra_resources({seconds_spent, plan.cost.bytes}, planned, context,
                          "finding where the formula starts");
    return *plan.run(context).fraction() == row.at(n);
  } catch (const InputError&) {
    return false;
  }
}

/// Checks the row against the exact value at n, if that is quick.
void confirm(const FormulaRow& row, const Integer& n, const TrueValue& truth, const Context& context) {
  // A check that takes no longer than this goes unnoticed.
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

std::vector<FormulaRow> formula_rows(const Quotient& formula, const TrueValue& truth,
                                     const Context& context) {
  const std::vector<RationalPolynomial>& classes = formula.top.classes();
  const Integer& proven = formula.top.from();
  double seconds_spent = 0;
  std::vector<FormulaRow> rows;
  rows.reserve(classes.size());
  for (const RationalPolynomial& top : classes) {
    context.throw_if_stopped();
    FormulaRow row = row_in_lowest_terms(top, formula.divisors, context);
    row.n_class = ResidueClass(rows.size(), classes.size());
    // This starts at the greatest side of the row's class that is not yet proven.
    Integer n = proven + ResidueClass(rows.size() - proven, classes.size()).residue() - classes.size();
    while (n >= 1 && holds_at(row, n, truth, seconds_spent, context)) n -= classes.size();
    row.from = std::max<Integer>(n + 1, 1);
    rows.push_back(std::move(row));
  }
  for (const Integer& n : {proven, Integer(proven + 5)})
    confirm(rows[static_cast<std::size_t>(n % rows.size())], n, truth, context);
  return rows;
}

}  // namespace safesquares::formulas

namespace safesquares {

Rational FormulaRow::at(const Integer& n) const {
  const Rational below = horner(denominator, Rational(n), Rational());
  if (below == 0) throw InputError("the formula has no value at n = " + brief(n));
  return horner(numerator, Rational(n), Rational()) / below;
}

}  // namespace safesquares
