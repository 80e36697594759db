// A board is its sides, a wrap flag for each axis, and its removed cells. These make and describe such
// boards.
#pragma once

#include <cstddef>
#include <vector>

#include "board/features.hpp"
#include "safesquares/board.hpp"

namespace safesquares {

struct BoardAccess {
  static Board make(std::vector<Integer> sides, std::vector<bool> wraps, std::vector<Cell> holes);
};

/// `wraps` has a flag for each axis.
Board with_wrapping(const Board& board, std::vector<bool> wraps);
/// The board without these cells too. Throws `InputError` for a cell that is off the board.
Board without_cells(const Board& board, std::vector<Cell> cells);
/// The same board with its axes ordered by side, for methods to which no axis differs from another.
Board with_ascending_sides(const Board& board);

/// One of `box`, `torus` and `cylinder`, and perhaps `holes`.
Features features_of(const Board& board);

/// Axes that have one side and wrap alike, so that a symmetry may permute them.
struct AxisGroup {
  Integer side;
  bool wraps = false;
  /// The indices ascend.
  std::vector<std::size_t> axes;
};

/// The groups ascend by side.
std::vector<AxisGroup> axis_groups(const Board& board);

}  // namespace safesquares
