// Functions of n that are a polynomial on each residue class, from some n on.
#pragma once

#include <boost/math/tools/polynomial.hpp>
#include <cstddef>
#include <span>
#include <vector>

#include "safesquares/context.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares::formulas {

using Polynomial = boost::math::tools::polynomial<Rational>;

/// A formula has a row for each class.
inline constexpr std::size_t most_classes = 200'000;

/// Throws `TooLargeError` past `most_classes`.
std::size_t checked_period(const Integer& period);

/// n^degree.
Polynomial monomial(int degree);

class QuasiPolynomial {
 public:
  /// Zero.
  QuasiPolynomial() = default;
  explicit QuasiPolynomial(Polynomial everywhere);
  /// One polynomial for each residue, from 0 on. Keeps only the least period.
  QuasiPolynomial(std::vector<Polynomial> classes, const Integer& from);

  /// The one that has these values at `first` and the numbers after it. There must be period x (degree + 1)
  /// of them; any more are checked, and throw `InternalError` if they differ.
  static QuasiPolynomial through(std::span<const Integer> values, const Integer& first, std::size_t period,
                                 int degree, const Context& context);

  const std::vector<Polynomial>& classes() const { return classes_; }
  /// It stands for its function at every n from this one on, which is at least 1.
  const Integer& from() const { return from_; }
  QuasiPolynomial starting_no_sooner_than(const Integer& n) const;
  Rational at(const Integer& n) const;

  friend QuasiPolynomial operator+(const QuasiPolynomial& left, const QuasiPolynomial& right);
  friend QuasiPolynomial operator*(const QuasiPolynomial& left, const QuasiPolynomial& right);
  friend QuasiPolynomial operator*(const QuasiPolynomial& left, const Polynomial& right);
  friend QuasiPolynomial operator*(const QuasiPolynomial& left, const Rational& right);
  /// The division must leave no remainder.
  friend QuasiPolynomial operator/(const QuasiPolynomial& left, const Polynomial& right);

 private:
  std::vector<Polynomial> classes_ = std::vector<Polynomial>(1);
  Integer from_ = 1;
};

/// A quasi-polynomial over the product of the divisors, none of which is 0 from `top.from()` on.
struct Quotient {
  QuasiPolynomial top;
  std::vector<Polynomial> divisors = {};
};

}  // namespace safesquares::formulas
