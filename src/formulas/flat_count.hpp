// How many tuples of a flat there are on the board, as a function of n.
#pragma once

#include <cstddef>

#include "base/plan.hpp"
#include "formulas/lattice.hpp"
#include "formulas/quasi_polynomial.hpp"

namespace safesquares::formulas {

struct BoxCountPlan : Plan<QuasiPolynomial> {
  /// It need not be the least.
  std::size_t period = 1;
};

/// The flat must outlive the plan. Planning finds the bounds on the formula, which is not always quick.
BoxCountPlan plan_box_count(const Lattice& flat, std::size_t k, const Context& context);

QuasiPolynomial torus_count(const Lattice& equations);

}  // namespace safesquares::formulas
