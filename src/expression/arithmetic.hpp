// The operations of the language: exact wherever they can be, and each paid for before it is done.
#pragma once

#include <exception>
#include <variant>

#include "expression/budget.hpp"
#include "expression/expression.hpp"

namespace safesquares::syntax {

/// A `Number`, whose enclosure is at the working precision.
using Operand = std::variant<Rational, ExpQuotient, Interval>;

/// The working precision does not settle a floor, or the sign of a divisor or base.
struct NeedsPrecision : std::exception {};

class Arithmetic {
 public:
  Arithmetic(Budget& budget, Precision precision) : budget_(budget), precision_(precision) {}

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
  double transcendental_work() const;

  Budget& budget_;
  Precision precision_;
};

}  // namespace safesquares::syntax
