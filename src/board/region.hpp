// A box without some of its cells, for tours and tilings.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "board/grid.hpp"

namespace safesquares {

/// Whether the cell has the colour of the first corner, as a1 is dark.
bool is_dark(const Cell& cell);

/// Of any size, since nothing here lists the cells.
class Region {
 public:
  /// Throws `InputError` for a torus, and for a hole that is not on the board.
  Region(Board board, std::vector<Cell> holes);

  const Board& board() const { return board_; }
  /// Ascending, each once.
  const std::vector<Cell>& holes() const { return holes_; }
  Integer size() const { return board_.cell_count() - holes_.size(); }
  /// The dark cells less the light ones.
  Integer dark_surplus() const;
  /// As "30 dark and 32 light cells".
  std::string colours() const;

 private:
  Board board_;
  std::vector<Cell> holes_;
};

/// Numbers a region's cells from 0 with the longest axis varying slowest, which keeps a frontier narrow.
class CellOrder {
 public:
  static constexpr int no_cell = -1;
  /// The box may have this many cells, which leaves an `int` room for a few more numbers.
  static constexpr int most_cells = 2'000'000'000;

  /// Throws `TooLargeError` for a larger box.
  explicit CellOrder(const Region& region);

  const Grid& grid() const { return grid_; }
  int size() const { return static_cast<int>(indices_.size()); }
  /// In the grid.
  std::int64_t index_of(int number) const { return indices_[static_cast<std::size_t>(number)]; }
  /// `no_cell` for a hole.
  int number_at(std::int64_t index) const { return numbers_[static_cast<std::size_t>(index)]; }
  int number_of(const Cell& cell) const;
  /// `no_cell` for a hole, and off the board.
  int number_at(std::span<const std::int64_t> point, std::span<const std::int64_t> shift) const;

 private:
  Grid grid_;
  std::vector<std::int64_t> indices_;
  std::vector<int> numbers_;
};

}  // namespace safesquares
