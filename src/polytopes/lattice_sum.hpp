// Sums of q^f(y) over the whole points y of polytopes, at a cost that does not grow with their size.
#pragma once

#include <vector>

#include "polytopes/cells.hpp"
#include "polytopes/generating_function.hpp"

namespace safesquares::polytopes {

/// The weight times the sum of q^f(y) over the whole points of the region, its boundary included. f is the
/// constant, plus multiples[i] x floor(terms[i]) for each i. The terms' coefficients are 1 over a whole
/// number.
struct LatticeSum {
  Polytope region;
  Integer weight;
  Integer constant;
  PiecewiseLinear terms;
  std::vector<Integer> multiples;
};

void add_lattice_sum(const LatticeSum& lattice_sum, GeneratingFunction& function, const Context& context);

/// What `add_lattice_sum` would take and make. Any number may be infinite.
struct LatticeEstimate {
  double seconds = 0;
  /// The working memory, beside that of the generating function.
  double bytes = 0;
  FunctionSize size;
};

/// Judges by a sample of the cells.
LatticeEstimate estimate_lattice_sum(const LatticeSum& lattice_sum);

}  // namespace safesquares::polytopes
