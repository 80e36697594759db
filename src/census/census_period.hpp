// The classes of n on which the moments of a census are polynomials. docs/cones.md has the proof.
#pragma once

#include <optional>

#include "base/plan.hpp"
#include "board/family.hpp"

namespace safesquares {

/// For every m, the sum over the cells of attackers^m is a polynomial in n within each class modulo the
/// result, which need not be the least such number. For riders, rays and hyper-rooks that holds from n = 1
/// on; with leaps or a king, from some n on. A flat-rook alone has a period too, and so has a hyper piece on
/// the cylinder of a cube at k = 3. There is no plan for any other piece, nor for a torus.
std::optional<Plan<Integer>> plan_census_period(const Family& family, const Context& context);

}  // namespace safesquares
