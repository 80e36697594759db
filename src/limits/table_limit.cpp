#include "limits/table_limit.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cubature/hyper_limit.hpp"
#include "limits/hyper_limit_value.hpp"

namespace safesquares {
namespace {

/// A table buys more digits of a cubature than `limit` gives by default, up to these estimated times. The
/// longer one is for those who ask for more digits than usual.
constexpr double table_cubature_seconds = 3;
constexpr double patient_cubature_seconds = 60;

Plan<TableLimit> without_limit(const std::string& note) {
  return {"none", {}, [note](const Context&) { return TableLimit{.note = note}; }};
}

Plan<TableLimit> plan_table_cubature(const CubeFamily& family, const LimitShape& shape, int digits) {
  const int k = family.dimension();
  const std::string unproven = fmt::format(
      "no limit can be proven for hyper-bishops and hyper-queens at k = {}{}, so the table has "
      "only the estimate; trust just the digits on which its last rows agree",
      k, most_hyper_digits(k) == 0 ? "" : " and this density");
  if (most_hyper_digits(k) == 0) return without_limit(unproven);
  const double budget = std::max(digits > default_digits ? patient_cubature_seconds : table_cubature_seconds,
                                 plan_hyper_bishop_limit(k, 1, default_hyper_digits(k)).cost.seconds);
  // The error is about 1/n of the limit, so a few more digits let it have all of its own.
  int cheap = 0;
  for (int dear = std::min(digits + 6, most_hyper_digits(k)) + 1; cheap + 1 < dear;) {
    const int middle = (cheap + dear) / 2;
    (plan_hyper_enclosure(family, shape, middle).cost.seconds <= budget ? cheap : dear) = middle;
  }
  if (cheap == 0) return without_limit(unproven);
  const Plan<Interval> plan = plan_hyper_enclosure(family, shape, cheap);
  return {plan.method, plan.cost, [=](const Context& context) {
            const Interval enclosure = plan.run(context);
            TableLimit limit{proven_digits(enclosure, std::min(digits, cheap)), enclosure};
            if (cheap < digits + 3) {
              limit.note = fmt::format(
                  "at k = {} the limit is known here to {} digits, so it, the errors and the rates show only "
                  "the digits that are proven",
                  k, cheap);
            }
            return limit;
          }};
}

}  // namespace

Plan<TableLimit> plan_table_limit(const CubeFamily& family, const LimitShape& shape, int digits) {
  if (!shape.is_known()) return without_limit(shape.reason + ", so the table has only the estimate");
  if (!shape.is_closed()) return plan_table_cubature(family, shape, digits);
  check_limit_has_decimal(family, shape);
  const Plan<ClosedForm> plan = plan_closed_limit(family, shape, digits);
  return {plan.method, plan.cost, [derive = plan.run, digits](const Context& context) {
            return TableLimit{to_decimal(derive(context), digits, context)};
          }};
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
