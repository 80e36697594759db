#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>

#include "safesquares/numbers.hpp"

namespace safesquares {

inline constexpr int default_digits = 20;

/// A real number rounded to nearest, ties to even, at a number of significant digits.
class Decimal {
 public:
  /// Zero.
  Decimal() = default;
  /// The value +-d.ddd x 10^exponent. `digits` starts with 1..9, or is "0" for zero.
  Decimal(bool negative, std::string digits, std::int64_t exponent);

  bool negative() const { return negative_; }
  /// The significant digits, trailing zeros included.
  const std::string& digits() const { return digits_; }
  /// The power of ten of the first digit.
  std::int64_t exponent() const { return exponent_; }

  /// As "0.2500". Below 1e-6, or where the whole part is longer than the digits, as "1.25e-9".
  std::string str() const;
  /// The nearest double; 0 or infinity outside its range.
  double to_double() const;

  friend bool operator==(const Decimal&, const Decimal&) = default;

 private:
  bool negative_ = false;
  std::string digits_ = "0";
  std::int64_t exponent_ = 0;
};

/// Rounds a fraction to `digits` significant digits.
Decimal to_decimal(const Rational& value, int digits = default_digits);

std::ostream& operator<<(std::ostream& out, const Decimal& value);

}  // namespace safesquares
