// A question about one piece can often be answered by another: peace does not ask who attacks whom, and the
// cells that a piece attacks are the attackers of the piece with its moves turned round.
#pragma once

#include <utility>

#include "board/moves.hpp"
#include "board/problem.hpp"

namespace safesquares {

/// The problem of a single kind, for a piece of the same name that has these moves instead.
inline Problem with_moves(const Problem& problem, Moves moves) {
  const Piece piece = PieceAccess::make({problem.kinds.front().piece.name(), std::move(moves)});
  const Problem changed(problem.board, piece, problem.p, problem.model);
  return problem.coin ? changed.with_coin(*problem.coin) : changed;
}

/// It has the same peaceful placements, and perhaps more symmetries: a pawn becomes a ferz.
inline Problem with_mutual_attack(const Problem& problem) {
  if (!problem.features().has(Feature::one_sided_attack)) return problem;
  return with_moves(problem, in_both_senses(problem.moves));
}

}  // namespace safesquares
