// Functions of the density d that are finite sums of terms c d^m exp(-r d), with c and r rational.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "safesquares/closed_form.hpp"
#include "safesquares/context.hpp"

namespace safesquares::polytopes {

/// The powers m may be negative, but every sum that an integral gives is an entire function of d.
class ExponentialSum {
 public:
  /// Each pair (r, m) maps to its coefficient c, which is not zero.
  using Terms = std::map<std::pair<Rational, int>, Rational>;

  /// Makes zero.
  ExponentialSum() = default;
  /// Makes the one term c d^m exp(-r d).
  ExponentialSum(const Rational& coefficient, int power, const Rational& rate);

  const Terms& terms() const { return terms_; }
  /// At d = 0, the poles must cancel.
  ClosedForm at(const Rational& d, const Context& context = {}) const;
  /// Returns the coefficient of z^j in this sum at d (1 - z), which is (-d)^j / j! times its j-th derivative.
  ExponentialSum thinned(int j, const Context& context) const;

  void add(const Rational& coefficient, int power, const Rational& rate);
  ExponentialSum& operator+=(const ExponentialSum& other);
  friend ExponentialSum operator*(const ExponentialSum& left, const ExponentialSum& right);
  friend bool operator==(const ExponentialSum&, const ExponentialSum&) = default;

 private:
  Terms terms_;
};

/// Adds up integrals of exp(-d a) over simplices of one dimension, for linear functions a whose values at the
/// corners are whole multiples of one unit.
class SimplexIntegrals {
 public:
  /// The values are in units. A simplex in m dimensions has m + 1 of them, and the weight m! x its volume.
  /// To multiply the integrand by a corner's barycentric coordinate, list that corner's value once more, and
  /// multiply the weight by the number of times that it was listed before.
  void add(const Rational& weight, std::vector<const Integer*> values, const Context& context);
  /// Adds the total of the integrals to the sum.
  void add_to(ExponentialSum& sum, const Rational& unit, const Context& context) const;

 private:
  /// For each value r, entry m is the coefficient of (-d)^-m exp(-r d).
  std::map<Integer, std::map<int, Rational>> terms_;
};

}  // namespace safesquares::polytopes
