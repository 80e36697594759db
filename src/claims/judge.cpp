#include "claims/judge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "numbers/integers.hpp"

namespace safesquares::claims {
namespace {

constexpr int most_shown_digits = 10'000;
/// How much of a formula's work to do in advance, to find bad cases before anything is computed.
constexpr double rehearsal_seconds = 0.5;
/// The most work for a claim's formulas, over all its cases.
constexpr double most_formula_seconds = 600;

template <typename Step>
auto in_case(const Case& point, Column column, const Step& step) {
  const std::string where = point.label.empty() ? "" : "at " + point.label + ", ";
  try {
    return step();
  } catch (const InputError& error) {
    refuse(column, where + error.what());
  } catch (const TooLargeError& error) {
    throw ColumnError<TooLargeError>(column, where + error.what());
  }
}

/// Estimates the work of a claim's formulas, by trying the early cases and ever fewer of the later ones.
class Rehearsal {
 public:
  void add(const Claim& claim, const Case& point, const Context& context) {
    const bool due = seconds_ < rehearsal_seconds || cases_ >= next_;
    if (due) {
      next_ = 2 * cases_ + 1;
      each_ = 0;
    }
    for (const ClaimedValue& value : claim.values) {
      in_case(point, value.column, [&] {
        value.expression.check_variables(point.bindings);
        if (due && !value.approximation && !value.expression.written_fraction()) {
          each_ += value.expression.seconds_to_evaluate(point.bindings, context);
        }
      });
    }
    seconds_ += each_;
    ++cases_;
    if (seconds_ <= most_formula_seconds || context.force()) return;
    throw ColumnError<TooLargeError>(
        claim.values.front().column,
        "the formula takes too much arithmetic over this range; shorten the range, or pass --force");
  }

  double seconds() const { return seconds_; }

 private:
  double seconds_ = 0;
  double each_ = 0;
  std::size_t cases_ = 0;
  std::size_t next_ = 0;
};

Judgement judge_cases(const Claim& claim, Need need, const Context& context) {
  Judgement worst;
  std::size_t cases = 0;
  for_each_case(claim.subject, context, [&](const Case& point) {
    ++cases;
    Judgement judgement =
        judge_case(claim, point, plan_truth(claim.subject, point, need, context).run(context), context);
    if (judgement.verdict > worst.verdict || worst.verdict == ClaimVerdict::holds)
      worst = std::move(judgement);
    return worst.verdict != ClaimVerdict::fails;
  });
  worst.cases = cases;
  return worst;
}

}  // namespace

std::string Judgement::computed() const {
  std::string text = "not known to one digit";
  if (const auto* fraction = std::get_if<Rational>(&value)) text = fraction->str();
  if (const auto* form = std::get_if<ClosedForm>(&value)) text = form->str();
  if (const auto* decimal = std::get_if<Decimal>(&value)) text = decimal->str();
  if (!label.empty()) text += " at " + label;
  if (verdict == ClaimVerdict::undecided) {
    text += agreeing_digits == 1 ? " (1 digit agrees" : fmt::format(" ({} digits agree", agreeing_digits);
    text += lacks_fraction ? "; the fraction needs too much memory or time)" : ")";
  }
  if (verdict == ClaimVerdict::holds && cases > 1) text += fmt::format(" (the last of {} cases)", cases);
  return text;
}

Need need_of(const Claim& claim, std::optional<int> digits) {
  Need need{false, 0, digits};
  for (const ClaimedValue& value : claim.values) {
    need.exact = need.exact || !value.approximation;
    if (!value.approximation) continue;
    const std::int64_t claimed = significant_digits(*value.approximation);
    in_column(value.column, [&] { check_digits(claimed); });
    need.claimed_digits = std::max(need.claimed_digits, static_cast<int>(claimed));
  }
  return need;
}

Judgement judge_case(const Claim& claim, const Case& point, Truth truth, const Context& context) {
  const int known_digits = truth.digits;
  Comparison comparison(std::move(truth), context);
  Judgement judgement;
  judgement.cases = 1;
  judgement.label = point.label;
  const ClaimedValue* telling = &claim.values.front();
  for (const ClaimedValue& value : claim.values) {
    const ClaimVerdict verdict =
        in_case(point, value.column, [&] { return comparison.judge(value, point.bindings); });
    if (verdict <= judgement.verdict) continue;
    judgement.verdict = verdict;
    judgement.agreeing_digits = comparison.agreeing_digits();
    judgement.lacks_fraction = comparison.lacks_fraction();
    telling = &value;
    if (verdict == ClaimVerdict::fails) break;
  }
  const int wanted = std::min(std::max(known_digits, judgement.agreeing_digits + 2), most_shown_digits);
  judgement.value = comparison.shown(!telling->approximation, wanted);
  return judgement;
}

Plan<Judgement> plan_judgement(const Claim& claim, std::optional<int> digits, const Context& context) {
  const Need need = need_of(claim, digits);
  Cost cost;
  Rehearsal rehearsal;
  for_each_case(claim.subject, context, [&](const Case& point) {
    rehearsal.add(claim, point, context);
    const Cost each = plan_truth(claim.subject, point, need, context).cost;
    cost = {cost.seconds + each.seconds, std::max(cost.bytes, each.bytes)};
    // Once the row is sure to be refused, the remaining cases need not be planned.
    return affordable({cost.seconds + rehearsal.seconds(), cost.bytes}, context);
  });
  cost.seconds += rehearsal.seconds();
  return {"auto", cost, [&claim, need](const Context& running) { return judge_cases(claim, need, running); }};
}

Judgement judge(const Claim& claim, const Context& context) {
  return execute(plan_judgement(claim, {}, context), context, "the claim", "try a smaller n or k");
}

}  // namespace safesquares::claims
