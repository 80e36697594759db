#include "questions/claims/judge.hpp"

#include <fmt/format.h>

#include <utility>

namespace safesquares::claims {
namespace {

/// So much of a formula's work is done in advance, to find bad cases before anything is computed.
constexpr double trial_seconds = 0.5;
/// A claim's formulas may take this long, over all its cases.
constexpr double max_formula_seconds = 600;

/// Estimates the work of a claim's formulas, by evaluating the early cases and ever fewer of the later ones.
class FormulaWork {
 public:
  void add(const Claim& claim, const Bindings& bindings, const std::string& label, const Context& context) {
    const bool due = seconds_ < trial_seconds || cases_ >= next_;
    if (due) {
      next_ = 2 * cases_ + 1;
      each_ = 0;
    }
    for (const ClaimedValue& value : claim.values) {
      const auto evaluate = [&] {
        value.expression.check_variables(bindings);
        if (due && !value.approximation && !value.expression.written_fraction())
          each_ += value.expression.seconds_to_evaluate(bindings, context);
      };
      in_column(value.column, evaluate, at_case(label));
    }
    seconds_ += each_;
    ++cases_;
    if (seconds_ <= max_formula_seconds || context.force()) return;
    throw ColumnError<TooSlowError>(claim.values.front().column,
                                    "the formula takes too much arithmetic over this range");
  }

  double seconds() const { return seconds_; }

 private:
  double seconds_ = 0;
  double each_ = 0;
  std::size_t cases_ = 0;
  std::size_t next_ = 0;
};

/// Gathers the verdicts of a claim's cases. A claim with several readings, as 1/2 n, fails only if all do.
class CaseByCase {
 public:
  explicit CaseByCase(const std::vector<ClaimedValue>& values) : values_(values) {
    for (Reading next{values, {}}; next.advance();) other_readings_.push_back(next);
  }

  /// Returns false once no further case can change the verdict.
  bool add(Case one) {
    ++cases_;
    if (worst_.verdict != ClaimVerdict::fails) keep_worse(worst_, one.judge(values_));
    std::erase_if(other_readings_,
                  [&](const Reading& other) { return one.verdict(other.values) == ClaimVerdict::fails; });
    return worst_.verdict != ClaimVerdict::fails || !other_readings_.empty();
  }

  Judgement judgement() const {
    Judgement judgement = worst_;
    if (judgement.verdict == ClaimVerdict::holds && cases_ > 1)
      judgement.remark = fmt::format("the last of {} cases", cases_);
    if (judgement.verdict != ClaimVerdict::fails || other_readings_.empty()) return judgement;
    return ambiguous(std::move(judgement), values_, other_readings_.front());
  }

 private:
  const std::vector<ClaimedValue>& values_;
  /// Only the readings that have not failed yet are kept.
  std::vector<Reading> other_readings_;
  Judgement worst_;
  std::size_t cases_ = 0;
};

Judgement judge_cases(const Claim& claim, ClaimAccuracy accuracy, const Rational& tolerance,
                      const Context& context) {
  const ParameterGrid grid = claim.cases(context);
  CaseByCase cases(claim.values);
  for (std::size_t index = 0; index < grid.size(); ++index) {
    context.throw_if_stopped();
    const Question question = grid[index];
    TrueValue truth = plan_true_value(*claim.quantity, question, accuracy, context).run(context);
    if (!cases.add({std::move(truth), question.bindings(), grid.label(index), tolerance, context})) break;
  }
  return cases.judgement();
}

}  // namespace

Plan<Judgement> plan_judgement(const Claim& claim, const JudgeOptions& options, const Context& context) {
  const ClaimAccuracy accuracy = accuracy_of(claim.values, options.digits);
  const ParameterGrid grid = claim.cases(context);
  Cost cost;
  FormulaWork formulas;
  // Once the row is sure to be refused, the remaining cases need not be planned.
  for (std::size_t index = 0; index < grid.size() && affordable(cost + Cost{formulas.seconds(), 0}, context);
       ++index) {
    context.throw_if_stopped();
    const Question question = grid[index];
    formulas.add(claim, question.bindings(), grid.label(index), context);
    cost = one_after_another(cost, plan_true_value(*claim.quantity, question, accuracy, context).cost);
  }
  cost.seconds += formulas.seconds();
  if (claim.open || claim.every_density) {
    return {"auto", cost, [&claim, options](const Context& running) {
              return (claim.open ? judge_every_n : judge_every_density)(claim, options, running);
            }};
  }
  return {"auto", cost, [&claim, accuracy, tolerance = options.tolerance](const Context& running) {
            return judge_cases(claim, accuracy, tolerance, running);
          }};
}

Judgement judge_answer(const std::vector<ClaimedValue>& claimed, const Quantity& quantity,
                       const Question& question, const Value& value, const JudgeOptions& options,
                       const Context& context) {
  CaseByCase cases(claimed);
  cases.add({true_value_from(value, quantity, question, accuracy_of(claimed, options.digits), context),
             question.bindings(),
             {},
             options.tolerance,
             context});
  return cases.judgement();
}

}  // namespace safesquares::claims
