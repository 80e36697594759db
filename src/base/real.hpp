// Real numbers that can be enclosed as tightly as one likes, and their correct rounding.
#pragma once

#include <functional>
#include <optional>

#include "base/interval.hpp"
#include "safesquares/closed_form.hpp"
#include "safesquares/context.hpp"
#include "safesquares/decimal.hpp"

namespace safesquares {

struct Real {
  /// Contains the number, and shrinks to it as the precision grows.
  std::function<Interval(Precision)> enclose;
  /// Where the number is rational: the fraction, to settle a tie or a zero. May be empty, and may throw
  /// `TooLargeError`.
  std::function<Rational()> exact;
  /// Where set: whether an enclosure at this precision would take far longer than was planned.
  std::function<bool(Precision)> too_slow = {};
  /// Each further digit is expensive, as an integral's is, so rounding adds a few and does not double them.
  bool expensive_digits = false;
};

Real to_real(const Rational& value);
Real to_real(const ClosedForm& value);
Interval enclose(const ClosedForm& value, Precision precision);
/// offset + scale x value.
Real affine(Real value, const Rational& scale, const Rational& offset);

/// Throws `InputError` below 1, and `TooLargeError` above the most digits that the library gives.
void check_digits(std::int64_t digits);

/// The decimal to which the whole interval rounds, if there is one.
std::optional<Decimal> round_interval(const Interval& value, int digits);

/// Raises the precision until the rounding is decided. Throws `TooLargeError` when it cannot be.
Decimal round_real(const Real& value, int digits, const Context& context);

/// Throws `TooLargeError` for a value beyond the range of intervals.
[[noreturn]] void refuse_exponent();

}  // namespace safesquares
