// Gives each line or plane of a piece one bit, so that the lines through the cells of a row are consecutive
// bits. A row runs along the board's last axis.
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
  /// If not 0, the bits lie in strips of `width` from `first` on, and within a strip those `period` apart
  /// stand for one line. That serves a line that meets a row several times, or that wraps round a torus.
  std::size_t period = 0;
  std::size_t first = 0;
  std::size_t width = 0;
};

struct LineLayout {
  LineLayout(const Problem& problem, const Context& context);

  std::size_t row_length;
  std::size_t rows;
  std::size_t bits = 0;
  bool attacks_own_cell;
  /// The lines that cross rows.
  std::vector<LineFamily> crossing;
  /// The lines that hold whole rows: all cells of a row have its one bit.
  std::vector<RowStarts> along;
  /// Each cell as a line of its own, for a piece that leaps or has no lines.
  std::optional<LineFamily> occupied;
  /// For each leap, where the bits of `occupied` start that lie one leap away from a row.
  std::vector<RowStarts> leaps;
};

/// What a plan knows of a layout before it is made.
struct LayoutEstimate {
  /// Of making it.
  Cost cost;
  double families = 0;
  double leaps = 0;
  double bits = 0;
};

LayoutEstimate estimate_layout(const Problem& problem);

}  // namespace safesquares
