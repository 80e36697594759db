// Gives each line or flat of each kind of piece one bit, so that the lines through the cells of a row are
// consecutive bits. A row runs along the board's last axis.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/plan.hpp"
#include "board/problem.hpp"
#include "placements/bits.hpp"

namespace safesquares {

/// For each row, the bit that stands for its first cell. The next cell has the next bit.
using RowStarts = std::vector<std::size_t>;

/// Parallel lines or flats, with one through each cell.
struct LineFamily {
  RowStarts starts;
  /// If the period is not 0, the bits lie in strips of `width` from `first` on, and within a strip those
  /// `period` apart stand for one line. That serves a line that meets a row several times, or that wraps
  /// round the board.
  std::size_t period = 0;
  std::size_t first = 0;
  std::size_t width = 0;
};

/// A ray that leads one way only has a bit for each cell: whether a piece stands there, or behind it.
struct Shadow {
  /// The bits of a row, which start at a whole word, gain those that start at `from`.
  struct Spill {
    std::size_t to;
    std::size_t from;
  };

  RowStarts starts;
  /// The step of a ray that stays in its row. A piece then marks its shadow itself.
  std::int64_t step_in_row = 0;
  /// Otherwise a piece marks its own cell, and these are made in turn, `laps` times over.
  std::vector<Spill> spills = {};
  std::size_t laps = 1;
};

/// The bits of one kind of piece.
struct KindLines {
  bool has_lines() const { return !crossing.empty() || !along.empty(); }

  /// The lines that cross rows.
  std::vector<LineFamily> crossing;
  /// The lines that hold whole rows: all cells of a row have its one bit.
  std::vector<RowStarts> along;
  std::vector<Shadow> shadows;
  /// For a piece that leaps, or has neither lines nor shadows, each cell is a line of its own.
  std::optional<LineFamily> occupied;
  /// For each leap or shadow, where the bits start that attack a row.
  std::vector<RowStarts> leaps;
};

struct LineLayout {
  LineLayout(const Problem& problem, const Context& context);

  std::size_t row_length;
  std::size_t rows;
  std::size_t bits = 0;
  bool attacks_own_cell;
  std::vector<KindLines> kinds;
  /// The bits of a row are counted in whole vectors, which have so many words.
  std::size_t row_words;
  /// The bits that are never safe: those past a row's end, and removed cells. Without holes one row stands
  /// for all.
  Bits never_safe;
};

/// What a plan knows of one kind's layout before it is made.
struct LayoutEstimate {
  /// The cost of building the layout.
  Cost cost;
  double families = 0;
  double leaps = 0;
  /// How often each row is spilt onto the next.
  double spills = 0;
  double bits = 0;
};

LayoutEstimate estimate_layout(const Board& board, const Moves& moves);

}  // namespace safesquares
