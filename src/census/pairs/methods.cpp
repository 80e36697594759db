// Lists the orbits of displacements between two cells, and shares them out among tasks.
#include "census/pairs/methods.hpp"

#include "base/integers.hpp"

namespace safesquares::pairs {

std::vector<std::int64_t> representatives(const Grid& grid, const Context& context) {
  const Point& sides = grid.sides();
  Point point(sides.size());
  const auto longest = [&](std::size_t axis) {
    if (axis > 0 && sides[axis - 1] == sides[axis]) return point[axis - 1];
    return grid.is_torus() ? sides[axis] / 2 : sides[axis] - 1;
  };
  std::vector<std::int64_t> indices;
  while (true) {
    if (indices.size() % 65536 == 0) context.throw_if_stopped();
    indices.push_back(grid.index_of(point));
    std::size_t axis = sides.size();
    for (; axis > 0 && point[axis - 1] == longest(axis - 1); --axis) point[axis - 1] = 0;
    if (axis == 0) return indices;
    ++point[axis - 1];
  }
}

double count_representatives(const CensusJob& job) {
  return job.count_orbits(
      [](const AxisGroup& group) { return group.wraps ? Integer(group.side / 2 + 1) : group.side; });
}

double count_displacements(const Board& board) {
  double count = 1;
  for (const Integer& side : board.sides()) count *= 2 * approximate(side) - 1;
  return count;
}

bool fits_machine_words(const Board& board) { return bit_length(board.cell_count()) <= 30; }

void fold_axes(std::vector<PairAxis>& axes, const Point& sides, const Point& d) {
  axes.clear();
  bool swapped = false;
  for (std::size_t axis = 0; axis < sides.size(); ++axis) {
    const std::int64_t extent = sides[axis] - d[axis];
    const bool folded = axis + 1 < sides.size() && (d[axis] == 0 || !swapped);
    swapped = swapped || d[axis] != 0;
    axes.push_back({folded ? (extent + 1) / 2 : extent, extent % 2 == 1 ? extent / 2 : -1, folded});
  }
}

std::size_t count_tasks(std::size_t items, double seconds) {
  // A shorter job is over before a thread has started, and a shorter task is not worth handing out.
  constexpr double seconds_worth_a_thread = 2e-3;
  constexpr double task_seconds = 1e-4;
  if (seconds < seconds_worth_a_thread || items == 0) return 1;
  return static_cast<std::size_t>(std::min(seconds / task_seconds, static_cast<double>(items)));
}

}  // namespace safesquares::pairs
