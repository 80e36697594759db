// The limits of hyper-bishops, flat bishops, and other planes whose normals have three coordinates or more.
// They have no closed form, so cubature/ encloses them.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <mutex>
#include <string>

#include "base/text.hpp"
#include "limits/cubature/hyper_limit.hpp"
#include "limits/cubature/simplices.hpp"
#include "limits/limit_methods.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// Whether the board is a box, and the planes are a hyper-bishop's or a hyper-queen's.
bool has_only_hyper_planes(const Family& family) {
  const cubature::Slices slices = varying_slices(family);
  return slices.is_hyper_bishop() && std::ssize(slices.shape) == family.k;
}

std::string name_in_refusal(const Family& family) {
  return has_only_hyper_planes(family) ? "hyper-bishops and hyper-queens" : in_quotes(family.piece.name());
}

[[noreturn]] void refuse_hyper_shape(const Family& family, LimitOf of) {
  const int k = family.k;
  if (!has_only_hyper_planes(family)) {
    if (of == LimitOf::variance) refuse_flat_variance(family);
    throw TooLargeError(
        fmt::format("a proven limit of {} is out of reach at k = {}: its flats cut the box into too many "
                    "parts, or too fine ones",
                    name_in_refusal(family), k));
  }
  if (of == LimitOf::variance) {
    throw TooLargeError(
        fmt::format("the limit of the variance of hyper-bishops and hyper-queens is in reach only at k = 3, "
                    "with proportions up to {}",
                    longest_sliced_side));
  }
  const auto [shortest, longest] = std::ranges::minmax(family.shape());
  // A shape of the same kind with small sides shows whether k or a side is to blame.
  std::vector<Integer> shape{1, 1, shortest == longest ? 1 : 2};
  while (slices_digits(cubature::Slices::of_hyper_bishop(shape)).second > 0) shape.emplace_back(1);
  if (std::ssize(shape) > k) {
    throw TooLargeError(fmt::format(
        "proportions over {} are out of reach for a proven limit of hyper-bishops and hyper-queens",
        cubature::longest_side));
  }
  throw TooLargeError(fmt::format(
      "k = {} is out of reach for a proven limit of hyper-bishops and hyper-queens, which ends at k = {}{}",
      k, shape.size() - 1, shortest == longest ? "" : " for unequal sides"));
}

void check_hyper_digits(const Family& family, LimitOf of, int digits, Cost cost, const Context& context) {
  const DigitLimits limits = integral_digits(family, of);
  const bool possible = std::isfinite(cost.seconds);
  if (digits <= *limits.max_digits || (possible && context.force())) return;
  const std::string reason = fmt::format(
      "{} digits are out of reach for the limit of {} at k = {}: "
      "at most {} are possible, and {} are quick",
      digits, name_in_refusal(family), family.k, *limits.max_digits, limits.default_digits);
  if (possible) throw TooSlowError(reason);
  throw TooLargeError(reason);
}

/// The enclosure has a relative width of about 10^-(digits + 2).
Plan<Interval> plan_hyper_enclosure(const Family& family, const LeadingPart& part,
                                    const LimitOptions& options, int digits) {
  const Rational& d = family.density();
  const cubature::Attacks attacks{checked_attacked(options), part.uniform_attackers()};
  if (options.of == LimitOf::variance)
    return plan_hyper_variance(family.shape(), !part.lines.empty(), d, digits);
  return then(plan_slices_limit(varying_slices(family), d, digits, attacks),
              [digits, rook = ClosedForm::exp(-d * part.uniform_attackers())](const Interval& bishop) {
                return bishop * enclose(rook, precision_for_digits(digits) + 64);
              });
}

}  // namespace

DigitLimits integral_digits(const Family& family, LimitOf of) {
  if (of == LimitOf::mean) {
    const auto [quick, most] = slices_digits(varying_slices(family));
    return {quick, most};
  }
  const int most = has_only_hyper_planes(family) ? max_hyper_variance_digits(family.shape()) : 0;
  return {std::min(most, default_digits), most};
}

Plan<Value> plan_integral_value(const Family& family, const LeadingPart& part, const LimitOptions& options,
                                Accuracy accuracy, const Context& context) {
  const LimitOf of = options.of;
  const int digits = accuracy.digits;
  if (integral_digits(family, of).default_digits == 0) refuse_hyper_shape(family, of);
  const Plan<Interval> first = plan_hyper_enclosure(family, part, options, digits);
  check_hyper_digits(family, of, digits, first.cost, context);
  if (std::isinf(first.cost.seconds)) {
    throw TooLargeError(
        fmt::format("the density {} is too high for the digits of this limit: for {} the "
                    "work grows like d^k",
                    brief_fraction(family.density()), name_in_refusal(family)));
  }
  const auto run = [=](const Context& running) {
    struct Best {
      std::mutex mutex;
      int digits = 0;
      Interval value;
    };
    const auto best = std::make_shared<Best>();
    best->digits = digits;
    best->value = first.run(running);
    const auto enclosure = [=](Precision precision) {
      // Callers add guard bits as a matter of course, and here each digit is expensive.
      const auto wanted = static_cast<int>((precision - 64) * 3 / 10);
      const std::scoped_lock lock(best->mutex);
      if (wanted > best->digits) {
        best->value = execute(plan_hyper_enclosure(family, part, options, wanted), running,
                              fmt::format("integrating again, to {} digits,", wanted));
        best->digits = wanted;
      }
      return best->value;
    };
    return Value(Real{.enclose = enclosure, .exact = {}, .expensive_digits = true});
  };
  return {first.method, first.cost, run};
}

}  // namespace safesquares
