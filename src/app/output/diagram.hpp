// A board with what stands on it, as the text format, `--plot` and notebooks all draw it. As in a chess
// diagram, the first coordinate runs across and the second upward. Any further ones number the slices.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "board/grid.hpp"

namespace safesquares {

/// Text and notebooks draw no larger board.
inline constexpr int max_diagram_cells = 10'000;

struct Diagram {
  enum class Kind : std::uint8_t { heat_map, placement, open_tour, closed_tour, tiling };
  /// Cells go by their numbers in the grid.
  using Parts = std::vector<std::vector<std::int64_t>>;

  /// These two stand in `labels()` for cells that belong to no part.
  static constexpr int vacant = -1;
  static constexpr int removed = -2;

  bool is_tour() const { return kind == Kind::open_tour || kind == Kind::closed_tour; }
  bool is_puzzle() const { return is_tour() || kind == Kind::tiling; }

  std::int64_t files() const { return grid.sides()[0]; }
  std::int64_t ranks() const { return grid.sides()[1]; }
  std::int64_t slices() const { return grid.strides()[1]; }
  /// Files and ranks count from 1, and slices from 0.
  std::int64_t cell_at(std::int64_t x, std::int64_t y, std::int64_t slice) const {
    return (x - 1) * grid.strides()[0] + (y - 1) * grid.strides()[1] + slice;
  }
  /// A picture sets so many slices side by side.
  std::int64_t slices_in_a_row() const;

  /// Gives each cell the index of its part, or in a tour that of its stop. A puzzle covers the board, so a
  /// cell that it misses counts as removed.
  std::vector<int> labels() const;
  /// Explains an army's letters, as "R line-rook, N knight".
  std::string legend() const;

  Kind kind;
  Grid grid;
  /// A placement has a part for each kind of piece, and a tiling for each tile. A tour is one part, in order.
  Parts parts = {};
  /// A placement says for each cell whether it is safe.
  std::vector<bool> safe = {};
  /// An army of several kinds has a name for each.
  std::vector<std::string> names = {};
  /// A tour on a board that wraps has the piece's moves across and upward, the shortest first. They say which
  /// way round a move went.
  std::vector<Point> steps = {};
};

/// What a picture draws over the cells of one slice. The centre of a cell is at its file and its rank.
struct Overlay {
  struct Segment {
    double x1, y1, x2, y2;
  };
  /// A badge is a disc, a text, or a text on a disc.
  struct Badge {
    std::int64_t x, y;
    std::string_view disc_colour;
    std::string text;
  };

  /// The borders of tiles and of removed cells. They leave an edge open where the board goes on across it.
  std::vector<Segment> outlines;
  /// The moves of a tour. Those between slices would hide the rest, so only the numbers show them. One that
  /// crosses a wrapped edge is a line to that edge, and another from the opposite one.
  std::vector<Segment> moves;
  std::vector<Badge> badges;
};

/// A diagram as colours and shapes, which gnuplot and SVG only have to spell.
struct Sketch {
  static constexpr std::string_view outline_colour = "#333333";
  static constexpr std::string_view move_colour = "#0072b2";
  /// A placement has this shade on unsafe cells. Its light and dark safe cells have 0 and 1.
  static constexpr int unsafe_shade = 2;

  /// A tour's stops get their numbers only if it is `numbered`.
  Sketch(const Diagram& diagram, bool numbered);

  std::span<const std::string_view> palette;
  /// Each cell has its place in the palette, or `Diagram::removed`.
  std::vector<int> shades;
  /// Each slice has one.
  std::vector<Overlay> overlays;
};

/// A tour's cells hold their numbers, and a tile's cells one letter. A placement's signs are explained below
/// it.
std::string diagram_text(const Diagram& diagram);
/// Notebooks show this picture, which needs no gnuplot.
std::string diagram_svg(const Diagram& diagram);

}  // namespace safesquares
