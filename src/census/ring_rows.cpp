#include "census/ring_rows.hpp"

#include "base/integers.hpp"
#include "board/board_shape.hpp"

namespace safesquares {
namespace {

Integer cells_in_ring(const std::vector<AxisGroup>& groups, const Ring& ring) {
  Integer cells = 1;
  for (const auto& [side, wraps, axes] : groups) {
    const bool has_middle = side % 2 == 1;
    std::size_t run = 0;
    for (std::size_t index = 0; index < axes.size(); ++index) {
      const Integer& distance = ring[axes[index]];
      run = index > 0 && distance == ring[axes[index - 1]] ? run + 1 : 1;
      cells *= (index + 1) * (has_middle && distance.is_zero() ? 1 : 2);
      cells /= run;
    }
  }
  return cells;
}

}  // namespace

Integer count_rings(const Board& board) {
  Integer rings = 1;
  for (const auto& [side, wraps, axes] : axis_groups(board))
    rings *= binomial((side - 1) / 2 + axes.size(), axes.size());
  return rings;
}

std::vector<RingRow> list_rings(const Board& board, const AttackerMap& attackers, const Context& context) {
  const std::vector<AxisGroup> groups = axis_groups(board);
  const Cell centre = board.centre();
  const std::size_t k = centre.size();
  // A distance is at least that on the previous axis of the same length; k stands for none.
  std::vector<std::size_t> previous(k, k);
  for (const AxisGroup& group : groups) {
    for (std::size_t index = 1; index < group.axes.size(); ++index)
      previous[group.axes[index]] = group.axes[index - 1];
  }
  std::vector<RingRow> rows;
  rows.reserve(static_cast<std::size_t>(to_int64(count_rings(board))));
  Ring ring(k);
  Cell cell = centre;
  while (true) {
    context.throw_if_stopped();
    rows.push_back({ring, attackers(cell), cells_in_ring(groups, ring)});
    std::size_t raised = k;
    while (raised > 0 && cell[raised - 1] == 1) --raised;
    if (raised-- == 0) return rows;
    ++ring[raised];
    for (std::size_t axis = raised; axis < k; ++axis) {
      if (axis > raised) ring[axis] = previous[axis] == k ? Integer() : ring[previous[axis]];
      cell[axis] = centre[axis] - ring[axis];
    }
  }
}

}  // namespace safesquares
