// A tiling as an exact cover: a choice among options, each a set of items, that holds every item once.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "board/region.hpp"
#include "placements/frontier/lists.hpp"
#include "safesquares/context.hpp"
#include "safesquares/tilings.hpp"

namespace safesquares {

/// The first items are cells. Each of the others is a shape that is used once.
struct ExactCover {
  int cells = 0;
  int items = 0;
  /// Each ascends, and they stand in the order of their first items.
  NumberLists options = {};
  /// How many times each option counts; empty if all count once.
  std::vector<int> weights = {};

  std::span<const int> cells_of(int option) const {
    const std::span<const int> all = options[option];
    return all.first(all.size() - (items > cells ? 1 : 0));
  }
};

/// The image of each cell.
using CellMap = std::vector<int>;

/// An option for each way to lay a tile.
ExactCover cover_by(const Tiles& tiles, const CellOrder& order, const Context& context);

/// The box's symmetries that map the holes to holes, the identity first.
std::vector<CellMap> symmetries_of(const CellOrder& order, const Context& context);

/// The covers that a symmetry maps to themselves. Its cells and options are the orbits of the given ones.
ExactCover symmetric_covers(const ExactCover& cover, const CellMap& symmetry, const Context& context);

/// As many covers, by weight, but found sooner: one shape keeps only the first of each orbit of its options.
ExactCover with_one_shape_pinned(const ExactCover& cover, std::span<const CellMap> symmetries);

}  // namespace safesquares
