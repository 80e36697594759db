#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "safesquares/board.hpp"
#include "safesquares/context.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares {

/// The free polyominoes of one size. They may be turned over, and lie in the plane of any two axes.
struct Tiles {
  /// Reads "domino", "tetrominoes", "pentominoes", "polyominoes:6" and the like, and a final "+repeat".
  static Tiles parse(std::string_view text);
  /// In a form that `parse` reads.
  std::string name() const;

  /// Of each tile: from 1 to 10.
  int cells = 2;
  /// Any number of each may be used, instead of each once. Dominoes are {2, true}.
  bool repeat = false;
  friend bool operator==(const Tiles&, const Tiles&) = default;
};

/// The cells of each tile. Both lists ascend.
using Tiling = std::vector<std::vector<Cell>>;

/// One of each shape, up to rotations and reflections.
std::vector<std::vector<Cell>> free_polyominoes(int cells);

// The cells in `without` are removed from the board. A tile may cross an edge that wraps, but
// not overlap itself.

Integer count_tilings(const Board& board, const Tiles& tiles, const std::vector<Cell>& without = {},
                      const Context& context = {});

/// Up to those rotations and reflections of the board that map its holes to holes.
Integer count_tiling_classes(const Board& board, const Tiles& tiles, const std::vector<Cell>& without = {},
                             const Context& context = {});

/// Empty if there is none. Throws `TooLargeError` if it can neither find one nor prove that.
std::optional<Tiling> find_tiling(const Board& board, const Tiles& tiles,
                                  const std::vector<Cell>& without = {}, const Context& context = {});

/// Those made of whole cells: cubes and boxes, in more than two dimensions.
struct RectangleCount {
  Integer squares;
  /// The squares are among them.
  Integer rectangles;
  friend bool operator==(const RectangleCount&, const RectangleCount&) = default;
};

RectangleCount count_rectangles(const Board& board, const Context& context = {});

}  // namespace safesquares
