// Counts tilings and their classes, and finds one; and counts rectangles.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/plan.hpp"
#include "board/region.hpp"
#include "safesquares/tilings.hpp"

namespace safesquares {

inline constexpr std::array<std::string_view, 3> tiling_methods{"frontier", "determinant", "definition"};

struct TilingWants {
  bool count = false;
  bool classes = false;
  bool witness = false;
};

/// Holds what was wanted.
struct TilingAnswer {
  Integer tilings = 0;
  Integer classes = 0;
  /// Tile by tile, the indices of the cells in the board's `Grid`. All ascend, and it has been checked.
  std::vector<std::vector<std::int64_t>> witness = {};
  /// Why there is no tiling; empty if there is one.
  std::string obstacle = {};
};

Plan<TilingAnswer> plan_tilings(const Region& region, const Tiles& tiles, TilingWants wants,
                                const Context& context);

Plan<RectangleCount> plan_rectangles(const Board& board, const Context& context);

}  // namespace safesquares
