// A tour or a tiling as a picture, in plain text or for `--plot`.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "app/plots/gnuplot.hpp"
#include "app/queries/record.hpp"
#include "board/grid.hpp"

namespace safesquares {

/// Cells by their indices in the grid, as "1 1;2 3" with the separator ';'.
std::string cells_text(const Grid& grid, std::span<const std::int64_t> cells, char separator);

/// A board, cut into numbered parts: the stops of a tour, or tiles.
struct PuzzleBoard {
  static constexpr int hole = -1;

  /// From a record of `tours` or `tilings` that has a witness.
  explicit PuzzleBoard(const Record& record);

  /// One of so many colours for each part, such that parts that touch differ while the colours last.
  std::vector<int> colours(int count) const;
  /// The cell in a slice, which is numbered by the coordinates after the first two. All count from 0.
  std::int64_t cell_at(std::int64_t x, std::int64_t y, std::int64_t slice) const {
    return x * grid.strides()[0] + y * grid.strides()[1] + slice;
  }
  std::int64_t slices() const { return grid.strides()[1]; }
  /// As "(*,*,2)".
  std::string slice_name(std::int64_t slice) const;

  Grid grid;
  std::string title;
  bool is_tour;
  bool is_closed;
  /// The cells of each part.
  std::vector<std::vector<std::int64_t>> parts;
  /// By cell.
  std::vector<int> part_of;
};

/// As a chess diagram: a tour's cells hold their numbers, and a tile's cells one letter.
std::string draw_puzzle(const PuzzleBoard& board);

Figure puzzle_figure(std::span<const PuzzleBoard> boards);

}  // namespace safesquares
