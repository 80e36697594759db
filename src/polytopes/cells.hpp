// Piecewise linear functions, and the convex cells on which they are linear.
#pragma once

#include <functional>
#include <vector>

#include "base/plan.hpp"
#include "polytopes/polytope.hpp"

namespace safesquares::polytopes {

/// The coefficient times the least of the forms. With one form it is linear.
struct Minimum {
  Rational coefficient;
  std::vector<AffineForm> forms;
};

/// A piecewise linear function is the sum of its terms.
using PiecewiseLinear = std::vector<Minimum>;

/// Returns 1 over the common denominator of the fractions, and appends them in that unit to `whole`.
Rational in_whole_units(const std::vector<Rational>& fractions, std::vector<Integer>& whole);

Rational value_at(const Minimum& term, const Point& point);
Rational value_at(const PiecewiseLinear& function, const Point& point);

/// The same function, with equal terms joined, and without the forms that are nowhere least on the region.
/// Its linear terms become one.
PiecewiseLinear simplified(const PiecewiseLinear& function, const Polytope& region);

/// Tiles the region with cells on which every term is linear. `visit` is also told which of
/// `context.threads()` workers calls it. With one thread, the order of the cells is fixed.
void for_each_cell(const Polytope& region, const PiecewiseLinear& function, const Context& context,
                   const std::function<void(const Polytope& cell, std::size_t worker)>& visit);

/// What `for_each_cell` would find. The seconds and the simplices may be infinite.
struct CellEstimate {
  /// The time to cut the cells, and to evaluate the function once at each corner of each.
  double seconds = 0;
  double simplices = 0;
  /// Each cell of the sample stands for `cells_for_each` cells. An infinite estimate has no sample.
  std::vector<Polytope> sample = {};
  double cells_for_each = 1;
};

/// Follows a random sample of the cells through the cuts, always the same one.
CellEstimate estimate_cells(const Polytope& region, const PiecewiseLinear& function,
                            std::size_t sample_size = 40);

}  // namespace safesquares::polytopes
