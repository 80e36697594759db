// Gauss-Jacobi rules for the mean under the density a t^(a-1) on [0, 1], with proven nodes and weights; and
// how many points a rule needs, from its remainder and a majorant of the Taylor series.
#pragma once

#include <vector>

#include "base/interval.hpp"
#include "safesquares/context.hpp"

namespace safesquares::cubature {

struct GaussRule {
  /// The nodes ascend.
  std::vector<Interval> nodes;
  /// The weights are positive, and add up to 1.
  std::vector<Interval> weights;
};

/// The rule is exact for polynomials of degree below 2 x points. Each enclosure is far narrower than 2^-bits.
GaussRule gauss_rule(int a, int points, Precision bits, const Context& context);

struct AxisChoice {
  int points = 0;
  /// Its upper end bounds what the axis adds to the error of the mean.
  Interval error;
};

/// Finds the fewest points that bring the error below the tolerance's upper end, for the mean of exp(x) over
/// a k-simplex, where x <= 0 and taylor[j-1] bounds x's j-th Taylor coefficient as in `ExponentBounds`.
AxisChoice choose_points(int k, int axis, const std::vector<Interval>& taylor, const Interval& tolerance,
                         const Context& context);

}  // namespace safesquares::cubature
