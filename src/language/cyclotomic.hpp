// Exact arithmetic in the cyclotomic fields, which hold i, the square roots of fractions, and the cosines and
// sines of rational multiples of pi.
//
// A number is a sum of terms c sqrt(s) exp(2 pi i t), with c and t rational and s squarefree. The terms are
// kept linearly independent over the rationals, so a number is rational exactly when it is written as one.
#pragma once

#include <map>
#include <optional>
#include <utility>

#include "base/interval.hpp"
#include "language/budget.hpp"

namespace safesquares::syntax {

struct Cyclotomic {
  /// From s and t, with 0 <= t < 1, to c, which is not zero.
  using Terms = std::map<std::pair<Integer, Rational>, Rational>;
  Terms terms;

  static Cyclotomic of(const Rational& value);
  std::optional<Rational> rational() const;
  /// The least common denominator of the t.
  Integer order() const;
  /// Of the longest coefficient.
  double bits() const;
  /// Of the real part.
  Interval enclose(Precision precision) const;
};

/// Exact arithmetic would take long, and enclosures should be tried instead.
struct TooManyRoots : Unsettled {};

/// Each operation may throw `TooManyRoots`.
class CyclotomicArithmetic {
 public:
  explicit CyclotomicArithmetic(Budget& budget) : budget_(budget) {}

  /// exp(2 pi i turn).
  Cyclotomic root_of_unity(const Rational& turn);
  /// Of a positive fraction. Empty if finding its square factors would take long.
  std::optional<Cyclotomic> square_root(const Rational& value);
  Cyclotomic add(const Cyclotomic& left, const Cyclotomic& right);
  Cyclotomic multiply(const Cyclotomic& left, const Cyclotomic& right);
  /// The value must not be zero.
  Cyclotomic reciprocal(const Cyclotomic& value);
  bool is_real(const Cyclotomic& value);
  void spend(double nanoseconds);

 private:
  void add_term(Cyclotomic& sum, const Integer& radicand, const Rational& turn, const Rational& coefficient);
  Cyclotomic without_square_root(const Cyclotomic& value, unsigned long prime);
  Cyclotomic independent(Cyclotomic value);
  Cyclotomic conjugate(const Cyclotomic& value, const Integer& power);

  Budget& budget_;
  double work_ = 0;
};

}  // namespace safesquares::syntax
