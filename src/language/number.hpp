// The values of expressions.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "base/real.hpp"
#include "safesquares/closed_form.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares {

/// digits x 10^exponent, as it was written: 0.250 is 250 x 10^-3, and 27% is 27 x 10^-2.
struct Literal {
  Integer digits;
  std::int64_t exponent = 0;
  /// Written with a point, an exponent or %.
  bool approximate = false;
};

/// Trailing zeros count, and the number 0 has one digit.
std::int64_t significant_digits(const Literal& literal);
/// Never forms the power exactly, so the exponent may be huge.
Interval times_power_of_ten(const Interval& value, std::int64_t exponent, Precision precision);

/// A quotient of two sums of c exp(x). The denominator is 1 or has several terms.
struct ExpQuotient {
  ClosedForm numerator;
  ClosedForm denominator;
};

/// A fraction; an irrational quotient of sums in e; or a number that can only be enclosed, as 2^(1/2).
using Number = std::variant<Rational, ExpQuotient, Real>;

/// A `Rational` wherever the value is one. The denominator must not be zero.
Number to_number(ClosedForm numerator, ClosedForm denominator = ClosedForm(Rational(1)));

/// Empty for an enclosure, and for a denominator of several terms.
std::optional<ClosedForm> as_closed_form(const Number& value);

/// May be unbounded at a low precision, where a denominator cancels.
Interval enclose(const ExpQuotient& value, Precision precision);
Interval enclose_number(const Number& value, Precision precision);
Real real_of(const Number& value);

/// Empty when either is only an enclosure.
std::optional<bool> exactly_equal(const Number& left, const Number& right);

}  // namespace safesquares
