#include "census/pairs/orbits.hpp"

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

double count_representatives(const Board& board) {
  const std::vector<Integer>& sides = board.sides();
  double count = 1;
  int earlier = 0;
  for (std::size_t axis = 0; axis < sides.size(); ++axis) {
    earlier = axis > 0 && sides[axis - 1] == sides[axis] ? earlier + 1 : 0;
    const double lengths = approximate(board.is_torus() ? sides[axis] / 2 + 1 : sides[axis]);
    count *= (lengths + earlier) / (earlier + 1);
  }
  return count;
}

double count_displacements(const Board& board) {
  double count = 1;
  for (const Integer& side : board.sides()) count *= 2 * approximate(side) - 1;
  return count;
}

}  // namespace safesquares::pairs
