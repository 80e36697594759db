// The whole points of a polytope that grows with n, counted for every n at once.
//
// With n as one more coordinate, all those polytopes are the sections of one polyhedron. A point of it is
// held as 1, n, and the value of each of its inequalities. So the polyhedron is a lattice, and its points are
// the members that start with 1 and have no negative entry.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/lattice.hpp"
#include "base/plan.hpp"
#include "census/torus_period.hpp"
#include "formulas/quasi_polynomial.hpp"

namespace safesquares::formulas {

using Vector = std::vector<std::int64_t>;
using WordLattice = Lattice<std::int64_t>;

/// Whether some member starts with 1.
inline bool has_points(const WordLattice& lattice) { return lattice.rank() > 0 && lattice.row(0)[0] == 1; }

/// Takes the members of a lattice whose first two coordinates are 1 and n, at which n is positive and no form
/// is negative. For each n, the forms must bound them.
WordLattice polyhedron_of(const WordLattice& points, const std::vector<Vector>& forms);

/// Lists the vertices, each times its denominator, and then its shortest whole step along each ray. So the
/// first entry is 0 just for a ray. An empty polyhedron has neither.
std::vector<Vector> corners_of(const WordLattice& polyhedron, const Context& context);

/// Widens the classes, so that they start past each vertex, and the step along each ray divides the period.
void cover_corners(PolynomialClasses& classes, const std::vector<Vector>& corners);

struct CountPlan : Plan<QuasiPolynomial> {
  /// This period of the count need not be the least.
  std::size_t period = 1;
};

/// Counts the points at each n.
CountPlan plan_point_count(const WordLattice& polyhedron, const Context& context);

}  // namespace safesquares::formulas
