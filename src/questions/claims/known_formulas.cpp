#include "questions/claims/known_formulas.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "questions/derivation.hpp"

namespace safesquares::claims {
namespace {

TrueFormula derive_true_formula(const Claim& claim, const Question& question, const Context& context) {
  // The claim's own plan has not announced this work.
  constexpr Cost planned{.seconds = 20};
  TrueFormula formula;
  try {
    const auto plan = plan_formula_in_n(*claim.quantity, question, claim.lists.cell, context);
    admit_extra(plan.cost, planned, context, "the formula");
    formula.rows = plan.run(context);
  } catch (const InputError& error) {
    formula.lack = error.what();
  } catch (const TooLargeError& error) {
    formula.lack = error.what();
  }
  QuasiPolynomialShape& shape = formula.shape;
  shape.period = std::max<std::size_t>(formula.rows.size(), 1);
  for (const FormulaRow& row : formula.rows) {
    shape.from = std::max(shape.from, row.from);
    shape.numerator_degree = std::max(shape.numerator_degree, static_cast<int>(row.numerator.size()) - 1);
    shape.denominator_degree =
        std::max(shape.denominator_degree, static_cast<int>(row.denominator.size()) - 1);
  }
  return formula;
}

}  // namespace

std::shared_ptr<const TrueFormula> KnownFormulas::of(const Claim& claim, const Question& question,
                                                     const Context& context) {
  constexpr std::size_t most_kept = 16;
  std::string key = fmt::format("{} {} {}", claim.quantity->name, question.str(), question.model_name());
  for (const Expression& coordinate : claim.lists.cell) key += ";" + coordinate.str();
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
  }
  // The lock is not held meanwhile: a thread that waits for its helpers may take up another claim.
  auto formula = std::make_shared<const TrueFormula>(derive_true_formula(claim, question, context));
  const std::scoped_lock lock(mutex_);
  if (known_.size() >= most_kept) known_.clear();
  return known_[key] = std::move(formula);
}

}  // namespace safesquares::claims
