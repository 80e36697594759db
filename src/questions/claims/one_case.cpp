#include "questions/claims/one_case.hpp"
#include "questions/rival_plans.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace safesquares::claims {
namespace {

/// A slower fraction is formed only after its digits have failed to refute the claim.
constexpr double quick_fraction_seconds = 1;
/// The same for an inequality, which seldom needs the fraction.
constexpr double instant_fraction_seconds = 2e-4;
/// So long may be spent on more digits of an integral than a claim spells out, in the hope of refuting it.
constexpr double refutation_seconds = 2;
constexpr int usual_integral_digits = 8;
constexpr int max_shown_digits = 10'000;
/// A decimal that is right to this many digits may be a floating-point result.
constexpr int single_precision_digits = 6;

/// Plans the fraction where a claim needs it, and the plan for the digits may not give it. There is no plan
/// if it is out of reach, though the digits may still refute the claim.
std::optional<Plan<Value>> affordable_fraction(const Quantity& quantity, const Question& question,
                                               ClaimAccuracy accuracy, const Context& context) {
  if (!accuracy.exact || !quantity.has_cheaper_digits) return std::nullopt;
  try {
    Plan<Value> plan = plan_value(quantity, question, {.exact = true}, context);
    return affordable(plan.cost, context) ? std::optional(std::move(plan)) : std::nullopt;
  } catch (const TooLargeError&) {
    return std::nullopt;
  }
}

Number with_fraction_from(const Plan<Value>& exact, const Value& value, const Context& context) {
  if (value.is_exact()) return as_number(value);
  Real real = value.real();
  real.exact = [exact, context] { return *exact.run(context).fraction(); };
  return real;
}

}  // namespace

DigitsToTry digits_to_try(const Quantity& quantity, const Question& question, ClaimAccuracy accuracy,
                          const Context& context) {
  const DigitLimits reach = quantity.reach ? quantity.reach(question) : DigitLimits();
  // A few digits to spare let the first enclosure decide nearly always.
  const int ample = accuracy.claimed_digits + 3;
  if (!reach.max_digits) return {std::max(ample, accuracy.asked_digits.value_or(default_digits))};

  // Each digit of an integral is expensive, and its enclosures already have some to spare.
  const int usual =
      accuracy.exact ? reach.default_digits : std::min(reach.default_digits, usual_integral_digits);
  const int wanted = std::max(accuracy.claimed_digits, accuracy.asked_digits.value_or(usual));
  const int first = std::max(1, std::min(*reach.max_digits, wanted));
  int most = std::max(first, std::min(*reach.max_digits, ample));
  while (most < *reach.max_digits) {
    const int more = std::min(*reach.max_digits, most + 1 + most / 4);
    if (quantity.plan(question, {.digits = more}, context).cost.seconds > refutation_seconds) break;
    most = more;
  }
  return {first, most};
}

Plan<TrueValue> plan_true_value(const Quantity& quantity, const Question& question, ClaimAccuracy accuracy,
                                const Context& context) {
  const DigitsToTry digits = digits_to_try(quantity, question, accuracy, context);
  const auto with_digits = [digits](const Value& value) { return TrueValue{as_number(value), digits}; };
  auto fraction = affordable_fraction(quantity, question, accuracy, context);
  if (fraction &&
      fraction->cost.seconds < (accuracy.only_bounds ? instant_fraction_seconds : quick_fraction_seconds))
    return then(*std::move(fraction), with_digits);
  Plan<Value> plan = plan_value(quantity, question, {.digits = digits.first}, context);
  if (!fraction) return then(std::move(plan), with_digits);
  const Cost if_needed{accuracy.only_bounds ? 0 : fraction->cost.seconds, fraction->cost.bytes};
  return {plan.method, one_after_another(plan.cost, if_needed), [=](const Context& running) {
            return TrueValue{with_fraction_from(*fraction, plan.run(running), running), digits};
          }};
}

TrueValue true_value_from(const Value& value, const Quantity& quantity, const Question& question,
                          ClaimAccuracy accuracy, const Context& context) {
  const auto fraction =
      value.is_exact() ? std::nullopt : affordable_fraction(quantity, question, accuracy, context);
  return {fraction ? with_fraction_from(*fraction, value, context) : as_number(value),
          digits_to_try(quantity, question, accuracy, context)};
}

std::string Judgement::computed() const {
  return (value.empty() ? "not known to one digit" : value.str()) + (label.empty() ? "" : " at " + label) +
         (remark.empty() ? "" : " (" + remark + ")");
}

std::string join_labels(const std::string& first, const std::string& second, const char* separator) {
  return first + (first.empty() || second.empty() ? "" : separator) + second;
}

Judgement worst_over(const ParameterGrid& grid, const std::function<Judgement(const Question&)>& judge) {
  Judgement worst;
  for (std::size_t index = 0; index < grid.size() && worst.verdict != ClaimVerdict::fails; ++index) {
    Judgement own = judge(grid[index]);
    own.label = join_labels(grid.label(index), own.label);
    keep_worse(worst, std::move(own));
  }
  return worst;
}

std::string refusal_of(const std::function<void()>& step) {
  try {
    step();
    return {};
  } catch (const InputError& error) {
    return error.what();
  } catch (const TooLargeError& error) {
    return error.what();
  }
}

std::string at_case(const std::string& label) { return label.empty() ? "" : "at " + label + ", "; }

ClaimAccuracy accuracy_of(const std::vector<ClaimedValue>& values, std::optional<int> digits) {
  ClaimAccuracy accuracy{false, 0, digits, true};
  for (const ClaimedValue& value : values) {
    if (!value.approximation && value.sign == Sign::equal) accuracy.only_bounds = false;
    accuracy.exact = accuracy.exact || !value.approximation;
    if (!value.approximation) continue;
    const std::int64_t claimed = significant_digits(*value.approximation);
    in_column(value.column, [&] { check_digits(claimed); });
    accuracy.claimed_digits = std::max(accuracy.claimed_digits, static_cast<int>(claimed));
  }
  return accuracy;
}

Case::Case(TrueValue truth, Bindings bindings, std::string label, const Rational& tolerance,
           const Context& context)
    : comparison_(std::move(truth), tolerance, context),
      bindings_(std::move(bindings)),
      label_(std::move(label)) {}

ClaimVerdict Case::verdict_on(const ClaimedValue& value, const Bindings& bindings) {
  try {
    return comparison_.judge(value, bindings);
  } catch (const InputError&) {
    return ClaimVerdict::fails;
  } catch (const TooLargeError&) {
    return ClaimVerdict::undecided;
  }
}

ClaimVerdict Case::verdict(const std::vector<ClaimedValue>& values) {
  ClaimVerdict worst = ClaimVerdict::holds;
  for (const ClaimedValue& value : values) {
    if (worst != ClaimVerdict::fails) worst = std::max(worst, verdict_on(value, bindings_));
  }
  return worst;
}

bool Case::holds_if_k_is_n(const ClaimedValue& value) {
  if (!value.expression.uses("k") || value.expression.uses("n") || !bindings_.contains("n")) return false;
  Bindings bindings = bindings_;
  bindings["k"] = bindings["n"];
  return verdict_on(value, bindings) == ClaimVerdict::holds;
}

Judgement Case::judge_if_defined(const std::vector<ClaimedValue>& values) {
  const auto truth = [&] { return comparison_.shown(true, comparison_.first_digits()); };
  try {
    return judge(values);
  } catch (const InputError&) {
    return {ClaimVerdict::fails, truth(), label_, "the formula has no value there"};
  } catch (const TooLargeError&) {
    return {ClaimVerdict::undecided, truth(), label_, "the formula is too large there"};
  }
}

Judgement Case::judge(const std::vector<ClaimedValue>& values) {
  Judgement judgement{.label = label_};
  const ClaimedValue* worst = &values.front();
  int agreeing = 0;
  for (const ClaimedValue& value : values) {
    const ClaimVerdict own = in_column(
        value.column, [&] { return comparison_.judge(value, bindings_); }, at_case(label_));
    if (own <= judgement.verdict) continue;
    judgement.verdict = own;
    agreeing = comparison_.agreeing_digits();
    worst = &value;
    if (own == ClaimVerdict::fails) break;
  }
  const bool fails = judgement.verdict == ClaimVerdict::fails;
  if (judgement.verdict == ClaimVerdict::undecided) {
    judgement.remark = agreeing == 1 ? "1 digit agrees" : fmt::format("{} digits agree", agreeing);
    if (comparison_.lacks_fraction()) judgement.remark += "; the fraction needs too much memory or time";
  }
  // A decimal that fails is no longer than the digits that were tried first.
  const int wanted = std::max(comparison_.first_digits(), fails && worst->approximation ? 0 : agreeing + 2);
  judgement.value = comparison_.shown(!worst->approximation, std::min(wanted, max_shown_digits));
  if (fails && worst->approximation && agreeing >= single_precision_digits) judgement.close_digits = agreeing;
  judgement.mistakes_k_for_n = fails && holds_if_k_is_n(*worst);
  return judgement;
}

bool Reading::advance() {
  bool advanced = false;
  for (std::size_t index = 0; index < values.size(); ++index) {
    std::optional<Expression> other = values[index].expression.other_reading();
    if (!other) continue;
    values[index].expression = *std::move(other);
    changed = index;
    advanced = true;
  }
  return advanced;
}

Judgement ambiguous(Judgement failure, const std::vector<ClaimedValue>& values, const Reading& other) {
  std::string both = fmt::format("it fails when read as {}, but not when read as {}; add brackets",
                                 abridged(values[other.changed].expression.str()),
                                 abridged(other.values[other.changed].expression.str()));
  return {ClaimVerdict::undecided, std::move(failure.value), std::move(failure.label), std::move(both)};
}

Judgement judge_readings(const std::vector<ClaimedValue>& values,
                         const std::function<Judgement(const std::vector<ClaimedValue>&)>& judge) {
  Judgement first = judge(values);
  for (Reading other{values}; first.verdict == ClaimVerdict::fails && other.advance();) {
    if (judge(other.values).verdict != ClaimVerdict::fails) return ambiguous(std::move(first), values, other);
  }
  return first;
}

}  // namespace safesquares::claims
