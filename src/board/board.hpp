// A board is its sides, a wrap flag for each axis, and its removed cells. These functions make such boards,
// and check the cells and numbers that a question about one names.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/plan.hpp"
#include "board/features.hpp"
#include "board/model_rules.hpp"
#include "safesquares/board.hpp"
#include "safesquares/model.hpp"

namespace safesquares {

inline constexpr int largest_dimension = 10'000;

class Condition;

/// The removed cells, which copies of a board and their grids share.
struct Holes {
  /// These ascend.
  std::vector<Cell> cells;
  /// Their numbers in a `Grid`, if the box has one.
  std::vector<std::int64_t> indices = {};
  /// Whether each cell of the box is removed. This is empty where a huge box has few holes.
  std::vector<bool> flags = {};
};

struct BoardAccess {
  static Board make(std::vector<Integer> sides, std::vector<bool> wraps, std::vector<Cell> holes);
  static const Holes& holes(const Board& board);
};

/// This is `Board::where` for a parsed condition. Throws `TooLargeError` for a box too large to list.
Board board_where(const Board& board, const Condition& condition, const Context& context);
/// Estimates that from a sample of the cells. Throws `TooLargeError` from 2^62 cells on.
Cost cost_of_board_where(const Board& board, const Condition& condition, const Context& context);

/// The same sides and wrapping, with no cell removed.
inline Board without_holes(const Board& board) { return BoardAccess::make(board.sides(), board.wraps(), {}); }

/// The same board with its axes ordered by side, for methods to which no axis differs from another.
Board with_ascending_sides(const Board& board);

/// Returns one of `box`, `torus` and `cylinder`.
Features features_of(const std::vector<bool>& wraps);
/// Returns perhaps `holes` too.
Features features_of(const Board& board);

/// The cells of the box, removed ones included.
inline Integer box_cell_count(const Board& board) { return board.cell_count() + board.holes().size(); }

/// Axes that have one side and wrap alike, so that a symmetry may permute them.
struct AxisGroup {
  Integer side;
  bool wraps = false;
  /// The indices ascend.
  std::vector<std::size_t> axes;
};

/// The groups ascend by side.
std::vector<AxisGroup> axis_groups(const Board& board);

/// Returns k as an int. Throws `InputError` below 2, and `TooLargeError` above the largest dimension.
int checked_dimension(const Integer& k);
/// Throws `InputError` unless there is a flag for each axis.
void check_wrap_flags(const std::vector<bool>& wraps, int k);
/// Throws `InputError` unless the coordinates lie within the sides.
void check_in_box(const Board& board, const Cell& cell);
/// Throws `InputError` also for a removed cell.
void check_cell(const Board& board, const Cell& cell);
/// Names a cell for a message, as "the cell 2 3".
std::string describe_cell(const Cell& cell);
/// Throws `InputError` unless the board is a whole box.
void check_has_rings(const Board& board);
/// Throws `InputError` unless p pieces can be placed.
void check_piece_count(const Board& board, const Integer& p, const Model& model);

/// The cell of a ring class that is nearest the first corner. Throws `InputError` if there is no such ring.
Cell cell_in_ring(const Board& board, const Ring& ring);

}  // namespace safesquares
