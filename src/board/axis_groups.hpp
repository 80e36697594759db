// Axes of equal length, which the board's symmetries may permute.
#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "safesquares/board.hpp"

namespace safesquares {

struct AxisGroup {
  Integer side;
  /// Ascending.
  std::vector<std::size_t> axes;
};

/// By ascending side.
inline std::vector<AxisGroup> axis_groups(const Board& board) {
  std::map<Integer, std::vector<std::size_t>> by_side;
  for (std::size_t axis = 0; axis < board.sides().size(); ++axis)
    by_side[board.sides()[axis]].push_back(axis);
  std::vector<AxisGroup> groups;
  groups.reserve(by_side.size());
  for (auto& [side, axes] : by_side) groups.push_back({side, std::move(axes)});
  return groups;
}

}  // namespace safesquares
