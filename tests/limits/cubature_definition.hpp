// The exponent g from its definition, sharing nothing with the cubature.
#pragma once

#include <vector>

#include "base/integers.hpp"

namespace safesquares::testing {

/// The density of a sum of k uniforms on [-1/2, 1/2], by the recurrence of B-splines.
template <typename Number>
Number spline_density(int k, const Number& x) {
  const Number half = Number(1) / 2;
  if (k == 1) return -half <= x && x < half ? 1 : 0;
  return ((half * k + x) * spline_density<Number>(k - 1, x + half) +
          (half * k - x) * spline_density<Number>(k - 1, x - half)) /
         (k - 1);
}

/// s.u for every sign vector s whose first sign is +.
template <typename Number>
std::vector<Number> signed_sums(const std::vector<Number>& u) {
  std::vector<Number> sums{u[0]};
  for (std::size_t axis = 1; axis < u.size(); ++axis) {
    for (std::size_t i = sums.size(); i-- > 0;) {
      sums.push_back(sums[i] - u[axis]);
      sums[i] += u[axis];
    }
  }
  return sums;
}

inline Rational exponent_by_definition(const std::vector<Rational>& u) {
  Rational g;
  for (const Rational& x : signed_sums(u)) g += spline_density(static_cast<int>(u.size()), x);
  return g;
}

}  // namespace safesquares::testing
