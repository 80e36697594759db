#include "questions/claims/true_sides.hpp"

#include <utility>

#include "base/integers.hpp"
#include "questions/claims/one_case.hpp"
#include "questions/derivation.hpp"

namespace safesquares::claims {

TrueSides::TrueSides(const Claim& claim, const JudgeOptions& options, const Context& context)
    : claim_(&claim), accuracy_(accuracy_of(claim.values, options.digits)), context_(&context) {
  try {
    const ParameterGrid grid = sweep_for_formulas(claim.lists, claim.quantity->needs, context);
    const auto known = options.formulas ? options.formulas : std::make_shared<KnownFormulas>();
    for (std::size_t index = 0; index < grid.size() && lack_.empty(); ++index) {
      const Question question = grid[index];
      formulas_.push_back({known->of(claim, question, context), question.bindings(), grid.label(index),
                           digits_to_try(*claim.quantity, question, accuracy_, context)});
      lack_ = formulas_.back().formula->lack;
    }
  } catch (const InputError& error) {
    lack_ = error.what();
  } catch (const TooLargeError& error) {
    lack_ = error.what();
  }
  if (!lack_.empty()) formulas_.clear();
}

std::vector<SideCase> TrueSides::at(const Integer& n, double& seconds) const {
  context_->throw_if_stopped();
  // The formula then only says how many sides make a proof.
  if (by_definition(*context_)) return computed_at(n, seconds);
  std::vector<SideCase> cases;
  for (const Derived& derived : formulas_) {
    const FormulaRow& row = row_for(derived.formula->rows, n);
    if (n < row.from) return computed_at(n, seconds);
    cases.push_back({Value(row.at(n)), derived.digits, derived.bindings, derived.label});
    cases.back().bindings["n"] = n;
  }
  return cases.empty() ? computed_at(n, seconds) : cases;
}

std::vector<SideCase> TrueSides::computed_at(const Integer& n, double& seconds) const {
  constexpr double seconds_to_plan = 1e-4;
  std::vector<SideCase> cases;
  try {
    ParameterLists lists = claim_->lists;
    lists.sides = to_text(n);
    const ParameterGrid grid(std::move(lists), claim_->quantity->needs, *context_);
    for (std::size_t index = 0; index < grid.size(); ++index) {
      const Question question = grid[index];
      const DigitsToTry digits = digits_to_try(*claim_->quantity, question, accuracy_, *context_);
      const Plan<Value> plan =
          plan_true_value(*claim_->quantity, question, accuracy_.exact, digits.first, *context_);
      seconds -= plan.cost.seconds + seconds_to_plan;
      // The first side was admitted with the claim.
      if (n > claim_->open->first && (seconds < 0 || !affordable(plan.cost, *context_))) return {};
      cases.push_back({plan.run(*context_), digits, question.bindings(), grid.label(index)});
    }
  } catch (const TooLargeError&) {
    if (n == claim_->open->first) throw;
    return {};
  }
  return cases;
}

}  // namespace safesquares::claims
