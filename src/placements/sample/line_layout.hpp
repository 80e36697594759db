// Gives each line or plane of each kind of piece one bit, so that the lines through the cells of a row are
// consecutive bits. A row runs along the board's last axis.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "base/plan.hpp"
#include "board/problem.hpp"

namespace safesquares {

/// For each row, the bit that stands for its first cell. The next cell has the next bit.
using RowStarts = std::vector<std::size_t>;

/// Parallel lines or planes, with one through each cell.
struct LineFamily {
  RowStarts starts;
  /// If the period is not 0, the bits lie in strips of `width` from `first` on, and within a strip those
  /// `period` apart stand for one line. That serves a line that meets a row several times, or that wraps
  /// round a torus.
  std::size_t period = 0;
  std::size_t first = 0;
  std::size_t width = 0;
};

/// The bits of one kind of piece.
struct KindLines {
  bool has_lines() const { return !crossing.empty() || !along.empty(); }

  /// The lines that cross rows.
  std::vector<LineFamily> crossing;
  /// The lines that hold whole rows: all cells of a row have its one bit.
  std::vector<RowStarts> along;
  /// For a piece that leaps or has no lines, each cell is a line of its own.
  std::optional<LineFamily> occupied;
  /// For each leap, where the bits of `occupied` start that lie one leap away from a row.
  std::vector<RowStarts> leaps;
};

struct LineLayout {
  LineLayout(const Problem& problem, const Context& context);

  std::size_t row_length;
  std::size_t rows;
  std::size_t bits = 0;
  bool attacks_own_cell;
  std::vector<KindLines> kinds;
};

/// What a plan knows of one kind's layout before it is made.
struct LayoutEstimate {
  /// The cost of building the layout.
  Cost cost;
  double families = 0;
  double leaps = 0;
  double bits = 0;
};

LayoutEstimate estimate_layout(const Board& board, const Moves& moves);

}  // namespace safesquares
