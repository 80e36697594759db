// Piecewise linear functions, and the convex cells on which they are linear.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "base/plan.hpp"
#include "polytopes/polytope.hpp"

namespace safesquares::polytopes {

/// The coefficient times the least of the forms. With one form it is linear.
struct Minimum {
  Rational coefficient;
  std::vector<AffineForm> forms;
};

/// The sum of its terms.
using PiecewiseLinear = std::vector<Minimum>;

Rational value_at(const Minimum& term, const Point& point);
Rational value_at(const PiecewiseLinear& function, const Point& point);

/// The same function, with equal terms joined, and without the forms that are nowhere least on the region.
/// Its linear terms become one.
PiecewiseLinear simplified(const PiecewiseLinear& function, const Polytope& region);

/// Tiles the region with cells on which every term is linear. `visit` is also told which of
/// `context.threads()` workers calls it. With one thread, the order of the cells is fixed.
void for_each_cell(const Polytope& region, const PiecewiseLinear& function, const Context& context,
                   const std::function<void(const Polytope& cell, std::size_t worker)>& visit);

/// What `for_each_cell` would find. Either number may be infinite.
struct CellEstimate {
  /// For the cutting, and for one evaluation of the function at each corner of each cell.
  double seconds = 0;
  double simplices = 0;
  /// Empty when they are infinite.
  std::vector<Polytope> sample = {};
  double cells_for_each = 1;
};

/// Follows a random sample of the cells through the cuts, always the same one.
CellEstimate estimate_cells(const Polytope& region, const PiecewiseLinear& function,
                            std::size_t sample_size = 40);

}  // namespace safesquares::polytopes
