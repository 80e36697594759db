// Gauss-Jacobi rules for the mean under the density a t^(a-1) on [0, 1], with proven nodes and weights.
#pragma once

#include <vector>

#include "base/interval.hpp"
#include "safesquares/context.hpp"

namespace safesquares::cubature {

struct GaussRule {
  /// Ascending.
  std::vector<Interval> nodes;
  /// Positive, with sum 1.
  std::vector<Interval> weights;
};

/// Exact for polynomials of degree below 2 x points. Each enclosure is far narrower than 2^-bits.
GaussRule gauss_rule(int a, int points, Precision bits, const Context& context);

}  // namespace safesquares::cubature
