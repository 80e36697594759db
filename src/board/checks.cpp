#include "board/checks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/integers.hpp"
#include "board/board_shape.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

constexpr int largest_dimension = 10'000;

void check_length(const Board& board, const std::vector<Integer>& coordinates, std::string_view what) {
  if (coordinates.size() == board.sides().size()) return;
  throw InputError(fmt::format("the {} has {} coordinates, but k is {}; give one for each axis", what,
                               coordinates.size(), board.dimension()));
}

}  // namespace

int checked_dimension(const Integer& k) {
  if (k < 2) throw InputError(fmt::format("k is {}; a board has 2 or more dimensions", brief(k)));
  if (k > largest_dimension) {
    throw TooLargeError(fmt::format("k is {}; use at most {} dimensions", brief(k), largest_dimension));
  }
  return static_cast<int>(to_int64(k));
}

void check_in_box(const Board& board, const Cell& cell) {
  check_length(board, cell, "cell");
  for (std::size_t axis = 0; axis < cell.size(); ++axis) {
    if (cell[axis] >= 1 && cell[axis] <= board.sides()[axis]) continue;
    throw InputError(fmt::format("the cell is off the board: coordinate {} is {}, and must be from 1 to {}",
                                 axis + 1, brief(cell[axis]), brief(board.sides()[axis])));
  }
}

void check_cell(const Board& board, const Cell& cell) {
  check_in_box(board, cell);
  if (std::binary_search(board.holes().begin(), board.holes().end(), cell))
    throw InputError("the cell has been removed from the board");
}

void check_has_rings(const Board& board) {
  if (board.is_torus())
    throw InputError("a torus has no rings, as all its cells are alike; ask about a cell");
  check_supported(features_of(board), Feature::box, "a ring");
}

void check_piece_count(const Board& board, const Integer& p, const Model& model) {
  if (p < 0) throw InputError(fmt::format("p is {}; it must be 0 or more", brief(p)));
  if (!shares_cells(model.placement()) && p > board.cell_count()) {
    throw InputError(
        fmt::format("p is {}, but the board has only N = {} cells; use a smaller p, or independent placement",
                    brief(p), brief(board.cell_count())));
  }
}

Cell cell_in_ring(const Board& board, const Ring& ring) {
  check_has_rings(board);
  check_length(board, ring, "ring");
  Cell cell = board.centre();
  for (std::size_t axis = 0; axis < ring.size(); ++axis) {
    if (ring[axis] < 0 || ring[axis] >= cell[axis]) {
      throw InputError(fmt::format("there is no such ring: distance {} is {}, and must be from 0 to {}",
                                   axis + 1, brief(ring[axis]), brief(cell[axis] - 1)));
    }
    cell[axis] -= ring[axis];
  }
  return cell;
}

}  // namespace safesquares
