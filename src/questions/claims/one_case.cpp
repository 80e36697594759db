#include "questions/claims/one_case.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace safesquares::claims {
namespace {

constexpr int most_shown_digits = 10'000;
/// A decimal that is right to this many digits may be a floating-point result.
constexpr int single_precision_digits = 6;

bool holds_with_k_as_side(Comparison& comparison, const ClaimedValue& value, Bindings bindings) {
  if (!value.expression.uses("k") || value.expression.uses("n") || !bindings.contains("n")) return false;
  bindings["k"] = bindings["n"];
  return verdict_if_defined(comparison, value, bindings) == ClaimVerdict::holds;
}

}  // namespace

std::string at_case(const std::string& label) { return label.empty() ? "" : "at " + label + ", "; }

ClaimAccuracy accuracy_of(const std::vector<ClaimedValue>& values, std::optional<int> digits) {
  ClaimAccuracy accuracy{false, 0, digits};
  for (const ClaimedValue& value : values) {
    accuracy.exact = accuracy.exact || !value.approximation;
    if (!value.approximation) continue;
    const std::int64_t claimed = significant_digits(*value.approximation);
    in_column(value.column, [&] { check_digits(claimed); });
    accuracy.claimed_digits = std::max(accuracy.claimed_digits, static_cast<int>(claimed));
  }
  return accuracy;
}

ClaimVerdict verdict_if_defined(Comparison& comparison, const ClaimedValue& value, const Bindings& bindings) {
  try {
    return comparison.judge(value, bindings);
  } catch (const InputError&) {
    return ClaimVerdict::fails;
  } catch (const TooLargeError&) {
    return ClaimVerdict::undecided;
  }
}

Judgement judge_case(const std::vector<ClaimedValue>& values, Comparison& comparison,
                     const Bindings& bindings, const std::string& label) {
  Judgement judgement;
  judgement.label = label;
  const ClaimedValue* worst = &values.front();
  int agreeing = 0;
  for (const ClaimedValue& value : values) {
    const ClaimVerdict verdict = in_column(
        value.column, [&] { return comparison.judge(value, bindings); }, at_case(label));
    if (verdict <= judgement.verdict) continue;
    judgement.verdict = verdict;
    agreeing = comparison.agreeing_digits();
    worst = &value;
    if (verdict == ClaimVerdict::fails) break;
  }
  const bool undecided = judgement.verdict == ClaimVerdict::undecided;
  const bool fails = judgement.verdict == ClaimVerdict::fails;
  if (undecided) {
    judgement.remark = agreeing == 1 ? "1 digit agrees" : fmt::format("{} digits agree", agreeing);
    if (comparison.lacks_fraction()) judgement.remark += "; the fraction needs too much memory or time";
  }
  // A decimal that fails is no longer than the digits that were tried first.
  const int wanted = std::max(comparison.first_digits(), fails && worst->approximation ? 0 : agreeing + 2);
  judgement.value = comparison.shown(!worst->approximation, std::min(wanted, most_shown_digits));
  if (fails && worst->approximation && agreeing >= single_precision_digits) judgement.close_digits = agreeing;
  judgement.takes_k_for_side = fails && holds_with_k_as_side(comparison, *worst, bindings);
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
  return {ClaimVerdict::undecided,
          std::move(failure.value),
          std::move(failure.label),
          std::move(both),
          {},
          false};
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
