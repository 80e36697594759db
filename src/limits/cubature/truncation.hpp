// How many Gauss points an axis needs, from the rule's remainder and a majorant of the Taylor series.
#pragma once

#include <vector>

#include "base/interval.hpp"
#include "safesquares/context.hpp"

namespace safesquares::cubature {

struct AxisChoice {
  int points = 0;
  /// Its upper end bounds what the axis adds to the error of the mean.
  Interval error;
};

/// The fewest points that bring the error below the tolerance's upper end, for the mean of exp(x) over a
/// k-simplex, where x <= 0 and taylor[j-1] bounds x's j-th Taylor coefficient as in `ExponentBounds`.
AxisChoice choose_points(int k, int axis, const std::vector<Interval>& taylor, const Interval& tolerance,
                         const Context& context);

}  // namespace safesquares::cubature
