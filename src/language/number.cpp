#include "language/number.hpp"

#include <cstdlib>
#include <utility>

#include "base/integers.hpp"

namespace safesquares {
namespace {

/// The one term t for which numerator = t x denominator could hold.
ClosedForm leading_ratio(const ClosedForm& numerator, const ClosedForm& denominator) {
  const ClosedForm::Term& top = numerator.terms().front();
  const ClosedForm::Term& bottom = denominator.terms().front();
  return (top.coefficient / bottom.coefficient) * ClosedForm::exp(top.exponent - bottom.exponent);
}

}  // namespace

Number to_number(ClosedForm numerator, ClosedForm denominator) {
  if (numerator.terms().empty()) return Rational(0);
  const ClosedForm one(Rational(1));
  if (denominator.terms().size() == 1) {
    if (denominator != one) numerator = numerator * leading_ratio(one, denominator);
  } else {
    // A rational quotient has proportional parts, so whatever fails this test is irrational.
    ClosedForm ratio = leading_ratio(numerator, denominator);
    if (ratio * denominator != numerator) return ExpQuotient{std::move(numerator), std::move(denominator)};
    numerator = std::move(ratio);
  }
  const auto& terms = numerator.terms();
  if (terms.size() == 1 && terms.front().exponent == 0) return terms.front().coefficient;
  return ExpQuotient{std::move(numerator), one};
}

std::optional<ClosedForm> as_closed_form(const Number& value) {
  if (const auto* rational = std::get_if<Rational>(&value)) return ClosedForm(*rational);
  const auto* quotient = std::get_if<ExpQuotient>(&value);
  if (quotient && quotient->denominator.terms().size() == 1) return quotient->numerator;
  return std::nullopt;
}

Interval enclose(const ExpQuotient& value, Precision precision) {
  return enclose(value.numerator, precision) / enclose(value.denominator, precision);
}

Interval enclose_number(const Number& value, Precision precision) {
  if (const auto* rational = std::get_if<Rational>(&value)) return {*rational, precision};
  if (const auto* quotient = std::get_if<ExpQuotient>(&value)) return enclose(*quotient, precision);
  return std::get<Real>(value).enclose(precision);
}

Real real_of(const Number& value) {
  if (const auto* rational = std::get_if<Rational>(&value)) return to_real(*rational);
  if (const auto* real = std::get_if<Real>(&value)) return *real;
  Real real;
  real.enclose = [value](Precision precision) { return enclose_number(value, precision); };
  return real;
}

std::int64_t significant_digits(const Literal& literal) {
  const std::size_t bound = mpz_sizeinbase(raw(literal.digits), 10);
  return static_cast<std::int64_t>(bound > 1 && abs(literal.digits) < power(10, bound - 1) ? bound - 1
                                                                                           : bound);
}

Interval times_power_of_ten(const Interval& value, std::int64_t exponent, Precision precision) {
  // In two steps, since the whole power may overflow where the result does not.
  Interval result = value;
  for (const std::int64_t part : {exponent / 2, exponent - exponent / 2}) {
    const Interval scale = pow(Interval(std::int64_t{10}, precision + 64), Integer(std::abs(part)));
    result = part < 0 ? result / scale : result * scale;
  }
  return result;
}

std::optional<bool> exactly_equal(const Number& left, const Number& right) {
  if (std::holds_alternative<Real>(left) || std::holds_alternative<Real>(right)) return std::nullopt;
  if (left.index() != right.index()) return false;
  if (const auto* rational = std::get_if<Rational>(&left)) return *rational == std::get<Rational>(right);
  const auto& first = std::get<ExpQuotient>(left);
  const auto& second = std::get<ExpQuotient>(right);
  return first.numerator * second.denominator == second.numerator * first.denominator;
}

}  // namespace safesquares
