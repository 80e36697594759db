// The exact mean of a few pieces on a huge board, from the first moments of its census.
#pragma once

#include <optional>

#include "base/plan.hpp"
#include "expectation/miss_sum.hpp"
#include "safesquares/board.hpp"
#include "safesquares/model.hpp"
#include "safesquares/piece.hpp"

namespace safesquares {

/// The method "polynomial", for a small p. It takes line pieces on cubes, and any census whose generating
/// function could beat a rival with this time.
std::optional<Plan<Rational>> plan_polynomial_mean(const Board& board, const Piece& piece, const Draw& draw,
                                                   const Model& model, double seconds_to_beat,
                                                   const Context& context);

}  // namespace safesquares
