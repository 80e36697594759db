// Closed counts of the paper's pieces. Those named "attackers" include the cell itself.
#pragma once

#include "board/moves.hpp"
#include "safesquares/board.hpp"

namespace safesquares {

/// The other cells on a cell's k axis lines.
inline Integer line_rook_reach(const Board& board) {
  Integer reach;
  for (const Integer& side : board.sides()) reach += side - 1;
  return reach;
}

/// All cells but those that differ in every coordinate.
inline Integer hyper_rook_attackers(const Board& board) {
  if (board.is_cube())
    return board.cell_count() - pow(board.sides().front() - 1, static_cast<unsigned>(board.dimension()));
  Integer missed = 1;
  for (const Integer& side : board.sides()) missed *= side - 1;
  return board.cell_count() - missed;
}

/// C(k,2).
inline std::size_t axis_pairs(std::size_t k) { return k * (k - 1) / 2; }

/// For a line-bishop or line-queen on a cube; no cell has fewer. Moving the i-th nearest of the k coordinates
/// one cell away from its edge adds 2 (k - i).
inline Integer line_corner_attackers(const Board& cube, QueenParts parts) {
  const Integer diagonals = axis_pairs(cube.sides().size()) * (cube.sides().front() - 1);
  return 1 + diagonals + (parts.rook ? line_rook_reach(cube) : Integer());
}

/// No cell has more.
inline Integer line_centre_attackers(const Board& cube, QueenParts parts) {
  return line_corner_attackers(cube, parts) +
         2 * axis_pairs(cube.sides().size()) * ((cube.sides().front() - 1) / 2);
}

}  // namespace safesquares
