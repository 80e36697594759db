// Checks and labels shared by every question about a finite board.
#pragma once

#include <string>

#include "board/model_rules.hpp"
#include "safesquares/board.hpp"
#include "safesquares/model.hpp"

namespace safesquares {

/// k as an int. Throws `InputError` below 2, and `TooLargeError` above the largest dimension.
int checked_dimension(const Integer& k);
/// Throws `InputError` unless the coordinates lie within the sides.
void check_in_box(const Board& board, const Cell& cell);
/// Throws `InputError` also for a removed cell.
void check_cell(const Board& board, const Cell& cell);
/// Throws `InputError` unless the board is a whole box.
void check_has_rings(const Board& board);
/// Throws `InputError` unless p pieces can be placed.
void check_piece_count(const Board& board, const Integer& p, const Model& model);

/// The cell of a ring class that is nearest the first corner. Throws `InputError` if there is no such ring.
Cell cell_in_ring(const Board& board, const Ring& ring);

}  // namespace safesquares
