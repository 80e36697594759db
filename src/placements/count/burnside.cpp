#include "placements/count/burnside.hpp"

#include <limits>
#include <numeric>

#include "board/axis_groups.hpp"

namespace safesquares {

std::vector<SymmetryClass> symmetries_of(const Board& board) {
  // Only which sides are 1, and which are equal, matters.
  std::vector<Integer> sides = board.sides();
  Integer stand_in = 1;
  for (const AxisGroup& group : axis_groups(board)) {
    if (group.side > 1) ++stand_in;
    for (const std::size_t axis : group.axes) sides[axis] = stand_in;
  }
  return symmetry_classes(Grid(Board::box(sides)));
}

Symmetry identity_symmetry(std::size_t k) {
  Symmetry identity{std::vector<std::size_t>(k), std::vector<bool>(k)};
  std::iota(identity.source.begin(), identity.source.end(), 0);
  return identity;
}

Integer count_classes(std::span<const SymmetryClass> symmetries, const Integer& placements,
                      const std::function<Integer(std::size_t)>& fixed) {
  if (placements.is_zero()) return 0;
  Integer sum = placements;
  Integer order = 1;
  for (std::size_t index = 1; index < symmetries.size(); ++index) {
    sum += symmetries[index].size * fixed(index);
    order += symmetries[index].size;
  }
  if (sum % order != 0) throw InternalError("the fixed placements are no multiple of the symmetries");
  return sum / order;
}

std::vector<AxisCycle> axis_cycles(const Symmetry& symmetry) {
  std::vector<AxisCycle> cycles;
  std::vector<bool> seen(symmetry.source.size());
  for (std::size_t first = 0; first < seen.size(); ++first) {
    AxisCycle cycle{first, 0, false};
    for (std::size_t axis = first; !seen[axis]; axis = symmetry.source[axis], ++cycle.length) {
      seen[axis] = true;
      cycle.reverses = cycle.reverses != symmetry.reversed[axis];
    }
    if (cycle.length > 0) cycles.push_back(cycle);
  }
  return cycles;
}

Integer count_fixed_cells(const Board& board, const Symmetry& symmetry) {
  Integer cells = 1;
  for (const AxisCycle& cycle : axis_cycles(symmetry)) {
    const Integer& side = board.sides()[cycle.first_axis];
    cells *= cycle.reverses ? Integer(side % 2) : side;
  }
  return cells;
}

CellOrbits::CellOrbits(const Grid& grid, const Symmetry& symmetry, const Attacks& attacks,
                       const Context& context) {
  constexpr std::size_t unseen = std::numeric_limits<std::size_t>::max();
  of_cell.assign(static_cast<std::size_t>(grid.size()), unseen);
  Point first(grid.dimension());
  Point member;
  Point image = first;
  for (std::size_t cell = 0; cell < of_cell.size(); ++cell, grid.advance(first)) {
    if (cell % 4096 == 0) context.throw_if_stopped();
    if (of_cell[cell] != unseen) continue;
    Orbit orbit{static_cast<std::int64_t>(cell)};
    member = first;
    do {
      of_cell[static_cast<std::size_t>(grid.index_of(member))] = orbits.size();
      if (++orbit.size > 1 && attacks.between(first, member)) orbit.peaceful = false;
      for (std::size_t axis = 0; axis < image.size(); ++axis) {
        const std::int64_t coordinate = member[symmetry.source[axis]];
        image[axis] = symmetry.reversed[axis] ? grid.sides()[axis] - 1 - coordinate : coordinate;
      }
      member.swap(image);
    } while (member != first);
    orbits.push_back(orbit);
  }
}

}  // namespace safesquares
