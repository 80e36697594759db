// The mean on huge cubes, at a cost that grows with log n.
#pragma once

#include <optional>

#include "board/moves.hpp"
#include "core/plan.hpp"
#include "numbers/real.hpp"
#include "safesquares/board.hpp"
#include "safesquares/model.hpp"

namespace safesquares {

/// The method "moments", for rooks and line pieces on a cube or its torus. Empty for anything else, and when
/// the pieces crowd the board. The caller has checked p, and supplies `Real::exact`.
std::optional<Plan<Real>> plan_mean_by_moments(const Board& board, const Moves& moves, const Integer& p,
                                               int digits, const Model& model);

}  // namespace safesquares
