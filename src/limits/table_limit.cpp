#include "limits/table_limit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "limits/leading_part.hpp"

namespace safesquares {
namespace {

/// A table buys more digits of a cubature than `limit` gives by default, up to these estimated times. The
/// longer one is for those who ask for more digits than usual, and for closed forms from polytopes.
constexpr double quick_limit_seconds = 3;
constexpr double patient_limit_seconds = 60;

TableLimitPlan without_limit(const std::string& reason) {
  return {{"none", {}, [](const Context&) { return std::optional<Value>(); }},
          0,
          reason +
              ", so the table has at most an estimate of the limit; trust just the digits on which its last "
              "rows agree"};
}

TableLimitPlan with_limit(Plan<Value> plan, int digits) {
  return {then(std::move(plan), [](Value value) { return std::optional(std::move(value)); }), digits};
}

TableLimitPlan plan_table_integral(const LimitQuestion& question, int digits, const Context& context) {
  const Reach reach = limit_reach(question);
  LimitQuestion usual = question;
  usual.family = question.family.with_density(1);
  const double budget =
      std::max(digits > default_digits ? patient_limit_seconds : quick_limit_seconds,
               plan_limit(usual, {.digits = std::max(1, reach.default_digits)}, context).cost.seconds);
  // The error is about 1/n of the limit, so a few more digits let it have all of its own.
  int cheap = 0;
  for (int expensive = std::min(digits + 6, *reach.most_digits) + 1; cheap + 1 < expensive;) {
    const int middle = (cheap + expensive) / 2;
    (plan_limit(question, {.digits = middle}, context).cost.seconds <= budget ? cheap : expensive) = middle;
  }
  if (cheap == 0) return without_limit("at this density the limit's integral would take too long");
  TableLimitPlan limit =
      with_limit(plan_limit(question, {.digits = cheap}, context), std::min(digits, cheap));
  if (cheap < digits + 3) {
    limit.note = fmt::format(
        "at k = {} the limit is known here to {} digits, so it, the errors and the rates show only the "
        "digits that are proven",
        question.family.dimension(), cheap);
  }
  return limit;
}

}  // namespace

TableLimitPlan plan_table_limit(const LimitQuestion& question, int digits, int working_digits,
                                const Context& context) {
  try {
    const LeadingPart part = leading_part(question.family, question.piece);
    if (!part.reason.empty()) return without_limit(part.reason);
    if (part.kind == LeadingPart::Kind::hyper_bishop) return plan_table_integral(question, digits, context);
    Plan<Value> plan = plan_limit(question, {.digits = working_digits}, context);
    if (plan.method == "polytopes" && plan.cost.seconds > patient_limit_seconds && !context.force())
      return without_limit("the exact limit would take over a minute");
    return with_limit(std::move(plan), digits);
  } catch (const TooLargeError& refusal) {
    return without_limit(refusal.what());
  }
}

std::optional<Decimal> proven_digits(const Interval& value, int digits) {
  if (std::optional<Decimal> whole = round_interval(value, digits)) return whole;
  if (!value.is_bounded() || value.contains_zero()) return std::nullopt;
  Interval width;
  mpfi_diam_rel(&width.get()->left, value.get());
  const auto most =
      static_cast<int>(std::min<mpfr_exp_t>(digits, 2 - mpfr_get_exp(width.lower()) * 31 / 100));
  for (int fewer = most; fewer > 0; --fewer) {
    if (std::optional<Decimal> decimal = round_interval(value, fewer)) return decimal;
  }
  return std::nullopt;
}

}  // namespace safesquares
