#include "limits/hyper_limit_value.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <mutex>

#include "cubature/hyper_limit.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

void check_hyper_dimension(int k) {
  if (most_hyper_digits(k) > 0) return;
  int largest = 3;
  while (most_hyper_digits(largest + 1) > 0) ++largest;
  throw TooLargeError(
      fmt::format("k = {} is out of reach for a proven limit of hyper-bishops and hyper-queens; up to k = {} "
                  "is possible, and converge estimates the limit for larger k",
                  k, largest));
}

Interval integrate_again(const CubeFamily& family, const LimitShape& shape, int digits,
                         const Context& context) {
  return execute(plan_hyper_enclosure(family, shape, digits), context,
                 fmt::format("integrating again, to {} digits,", digits), "ask for fewer digits");
}

}  // namespace

Plan<Interval> plan_hyper_enclosure(const CubeFamily& family, const LimitShape& shape, int digits) {
  Plan<Interval> plan = plan_hyper_bishop_limit(family.dimension(), family.density(), digits);
  plan.run = [integrate = std::move(plan.run), digits,
              rook = ClosedForm::exp(-family.density() * shape.uniform)](const Context& context) {
    return integrate(context) * enclose(rook, precision_for_digits(digits) + 64);
  };
  return plan;
}

Plan<LimitValue> plan_hyper_value(const CubeFamily& family, const LimitShape& shape, int digits) {
  check_hyper_dimension(family.dimension());
  const int most = most_hyper_digits(family.dimension());
  const int planned = std::min(digits, most);
  const Plan<Interval> first = plan_hyper_enclosure(family, shape, planned);
  const auto run = [=](const Context& context) {
    struct Best {
      std::mutex mutex;
      int digits = 0;
      Interval value;
    };
    const auto best = std::make_shared<Best>();
    best->digits = planned;
    best->value = first.run(context);
    const auto enclosure = [=](Precision precision) {
      // Callers add guard bits as a matter of course, and here each digit is dear.
      const auto wanted = static_cast<int>(std::clamp<Precision>((precision - 64) * 3 / 10, 1, most));
      const std::scoped_lock lock(best->mutex);
      if (wanted > best->digits) {
        best->value = integrate_again(family, shape, wanted, context);
        best->digits = wanted;
      }
      return best->value;
    };
    return LimitValue{std::nullopt, {enclosure, {}}};
  };
  return {first.method, first.cost, run};
}

Plan<Limit> plan_hyper_limit(const CubeFamily& family, const LimitShape& shape, std::optional<int> digits,
                             const Context& context) {
  const int k = family.dimension();
  check_hyper_dimension(k);
  const int wanted = digits.value_or(default_hyper_digits(k));
  if (wanted > most_hyper_digits(k) &&
      !(context.force() && std::isfinite(plan_hyper_enclosure(family, shape, wanted).cost.seconds))) {
    throw TooLargeError(
        fmt::format("{} digits are out of reach for the limit of hyper-bishops and hyper-queens at k = {}; "
                    "at most {} are possible, and {} are quick",
                    wanted, k, most_hyper_digits(k), default_hyper_digits(k)));
  }
  const Plan<Interval> first = plan_hyper_enclosure(family, shape, wanted);
  const auto run = [=](const Context& running) {
    std::optional<Decimal> decimal = round_interval(first.run(running), wanted);
    // Up to one enclosure in a hundred straddles a rounding boundary. At a tiny d the limit is a fraction to
    // first order, and that may be a tie, so twice the digits can be needed.
    for (int extra = 1; !decimal && extra <= 16 + 4 * wanted; extra *= 2) {
      decimal = round_interval(integrate_again(family, shape, wanted + extra, running), wanted);
    }
    if (!decimal)
      throw TooLargeError("the limit's rounding cannot be proven; try other --digits or a smaller d");
    return Limit{std::nullopt, *decimal};
  };
  return {first.method, first.cost, run};
}

}  // namespace safesquares
