// The operations of the language: exact wherever they can be, and each charged to a `Budget` in advance.
#pragma once

#include <optional>
#include <string_view>
#include <variant>

#include "language/budget.hpp"
#include "language/cyclotomic.hpp"
#include "language/expression.hpp"

namespace safesquares::syntax {

/// factor x pi^pi_power, which is not a fraction.
struct RootsAndPi {
  Cyclotomic factor;
  Integer pi_power;
};

/// Only an `Interval`, which is at the working precision, can hide a fraction.
using Operand = std::variant<Rational, ExpQuotient, RootsAndPi, Interval>;

/// The working precision does not settle a floor, a comparison, or the sign of a divisor or base.
struct NeedsPrecision : Unsettled {};

class Arithmetic {
 public:
  /// Without `exact_roots`, square roots and pi are only enclosed.
  Arithmetic(Budget& budget, Precision precision, bool exact_roots = true)
      : budget_(budget), precision_(precision), exact_roots_(exact_roots), roots_(budget) {}

  Budget& budget() const { return budget_; }

  Operand literal(const Literal& literal);
  Operand copy(const Rational& value);
  Operand add(const Operand& left, const Operand& right);
  Operand multiply(const Operand& left, const Operand& right);
  Operand negate(const Operand& value) { return multiply(Rational(-1), value); }
  Operand reciprocal(const Operand& value);
  Operand power(const Operand& base, const Operand& exponent);
  Operand exp(const Operand& value);
  Operand floor(const Operand& value);
  Operand factorial(const Operand& value);
  Operand binomial(const Operand& top, const Operand& bottom);
  Operand subtract(const Operand& left, const Operand& right) { return add(left, negate(right)); }
  /// With the sign of the modulus.
  Operand mod(const Operand& value, const Operand& modulus);
  int sign(const Operand& value);
  bool is_zero(const Operand& value);

  // In arithmetic_roots.cpp.
  Operand pi();
  /// exp(2 pi i turn).
  Operand root_of_unity(const Rational& turn);
  Operand cos(const Operand& angle);
  Operand sin(const Operand& angle);

  /// `role` completes "needs a whole number as ...".
  Integer whole(const Operand& value, std::string_view role) const;
  Interval interval(const Operand& value);

 private:
  Operand whole_power(const Operand& base, const Integer& exponent);
  Integer integer_power(const Integer& base, const Integer& exponent);
  std::optional<Rational> exact_root(const Rational& value, const Integer& degree);
  ClosedForm form_sum(const ClosedForm& left, const ClosedForm& right);
  ClosedForm form_product(const ClosedForm& left, const ClosedForm& right);
  Operand quotient(ClosedForm numerator, ClosedForm denominator);
  Interval bounded(Interval value) const;
  static double transcendental_work(Precision precision);

  std::optional<Operand> square_root(const Rational& value);
  Operand add_inexact_or_roots(const Operand& left, const Operand& right);
  Operand multiply_inexact_or_roots(const Operand& left, const Operand& right);
  void check_real_beside_digits(const std::optional<RootsAndPi>& value);
  Interval enclose_roots(const RootsAndPi& value);
  /// The angle over 2 pi, if that is a fraction.
  static std::optional<Rational> turns(const Operand& angle);

  Budget& budget_;
  Precision precision_;
  bool exact_roots_;
  CyclotomicArithmetic roots_;
};

}  // namespace safesquares::syntax
