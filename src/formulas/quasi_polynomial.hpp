// Functions of n that are a polynomial on each residue class, from some n on.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/polynomial.hpp"
#include "safesquares/context.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares::formulas {

using RationalPolynomial = Polynomial<Rational>;

/// A formula has a row for each class, so more classes than this could not be read or kept.
inline constexpr std::size_t max_classes = 200'000;

/// Throws `TooLargeError` past `max_classes`.
std::size_t checked_period(const Integer& period);

class QuasiPolynomial {
 public:
  /// Makes zero.
  QuasiPolynomial() = default;
  explicit QuasiPolynomial(RationalPolynomial everywhere);
  /// Takes one polynomial for each residue, from 0 on, and keeps only the least period.
  QuasiPolynomial(std::vector<RationalPolynomial> classes, const Integer& from);

  /// Finds the one that has these values at `first` and the numbers after it. There must be
  /// period x (degree + 1) of them; any more are checked, and throw `InternalError` if they differ.
  static QuasiPolynomial through(std::span<const Integer> values, const Integer& first, std::size_t period,
                                 int degree, const Context& context);

  const std::vector<RationalPolynomial>& classes() const { return classes_; }
  /// It stands for its function at every n from this one on, which is at least 1.
  const Integer& from() const { return from_; }
  QuasiPolynomial starting_no_sooner_than(const Integer& n) const;
  Rational at(const Integer& n) const;

  friend QuasiPolynomial operator+(const QuasiPolynomial& left, const QuasiPolynomial& right);
  friend QuasiPolynomial operator-(const QuasiPolynomial& left, const QuasiPolynomial& right);
  friend QuasiPolynomial operator*(const QuasiPolynomial& left, const QuasiPolynomial& right);
  friend QuasiPolynomial operator*(const QuasiPolynomial& left, const RationalPolynomial& right);
  friend QuasiPolynomial operator*(const QuasiPolynomial& left, const Rational& right);
  /// The division must leave no remainder.
  friend QuasiPolynomial operator/(const QuasiPolynomial& left, const RationalPolynomial& right);

 private:
  std::vector<RationalPolynomial> classes_ = std::vector<RationalPolynomial>(1);
  Integer from_ = 1;
};

/// A quasi-polynomial over the product of the divisors, none of which is 0 from `top.from()` on.
struct Quotient {
  QuasiPolynomial top;
  std::vector<RationalPolynomial> divisors = {};
};

}  // namespace safesquares::formulas
