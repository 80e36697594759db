// Interval arithmetic over MPFI. Each interval carries its own precision, so threads share no setting.
#pragma once

#include <mpfi.h>

#include "safesquares/numbers.hpp"

namespace safesquares {

/// In bits.
using Precision = mpfr_prec_t;

/// Enough for so many decimal digits, without guard bits.
Precision precision_for_digits(std::int64_t digits);

/// A closed interval that contains a real number. A result has the larger precision of its operands.
/// Making one widens the calling thread's MPFR exponent range to the largest there is.
class Interval {
 public:
  /// Zero.
  explicit Interval(Precision precision = 64);
  Interval(const Integer& value, Precision precision);
  Interval(const Rational& value, Precision precision);
  Interval(std::int64_t value, Precision precision);
  Interval(const Interval& other);
  Interval(Interval&& other) noexcept;
  Interval& operator=(const Interval& other);
  Interval& operator=(Interval&& other) noexcept;
  ~Interval();

  Precision precision() const { return mpfi_get_prec(value_); }
  mpfr_srcptr lower() const { return &value_->left; }
  mpfr_srcptr upper() const { return &value_->right; }
  mpfi_ptr get() { return value_; }
  mpfi_srcptr get() const { return value_; }

  /// False after an overflow, or an operation outside its domain.
  bool is_bounded() const;
  bool contains(const Rational& value) const;
  bool contains_zero() const;
  double midpoint() const;

  Interval& operator+=(const Interval& other);
  Interval& operator-=(const Interval& other);
  Interval& operator*=(const Interval& other);
  Interval& operator/=(const Interval& other);
  Interval& operator*=(const Integer& factor);
  Interval& operator/=(const Integer& divisor);

 private:
  void raise_precision(Precision at_least);

  mpfi_t value_;
};

inline Interval operator+(Interval left, const Interval& right) { return std::move(left += right); }
inline Interval operator-(Interval left, const Interval& right) { return std::move(left -= right); }
inline Interval operator*(Interval left, const Interval& right) { return std::move(left *= right); }
inline Interval operator/(Interval left, const Interval& right) { return std::move(left /= right); }
Interval operator-(Interval value);

Interval exp(Interval value);
Interval log(Interval value);
Interval abs(Interval value);
/// For exponent >= 0; 0^0 is 1.
Interval pow(const Interval& base, const Integer& exponent);
/// log(n!) for n >= 0, to `precision` bits of the logarithm.
Interval log_factorial(const Integer& n, Precision precision);
/// The least interval that contains both.
Interval hull(const Interval& left, const Interval& right);
/// Grown on each side by the largest absolute value in `error`.
Interval widened(const Interval& value, const Interval& error);
bool overlap(const Interval& left, const Interval& right);

}  // namespace safesquares
