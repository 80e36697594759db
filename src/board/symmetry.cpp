#include "board/symmetry.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "base/integers.hpp"

namespace safesquares {
namespace {

using AxisGroups = std::vector<std::vector<std::size_t>>;

AxisGroups axes_by_side(const Grid& grid) {
  std::map<std::int64_t, std::vector<std::size_t>> by_side;
  for (std::size_t axis = 0; axis < grid.dimension(); ++axis) {
    if (grid.sides()[axis] > 1) by_side[grid.sides()[axis]].push_back(axis);
  }
  AxisGroups groups;
  for (auto& [side, axes] : by_side) groups.push_back(std::move(axes));
  return groups;
}

Symmetry identity_on(const Grid& grid) {
  Symmetry identity{std::vector<std::size_t>(grid.dimension()), std::vector<bool>(grid.dimension())};
  std::iota(identity.source.begin(), identity.source.end(), 0);
  return identity;
}

void vary_axis_groups(std::span<const std::vector<std::size_t>> groups, Symmetry& symmetry,
                      const std::function<void(const Symmetry&)>& visit) {
  if (groups.empty()) {
    visit(symmetry);
    return;
  }
  const std::vector<std::size_t>& axes = groups.front();
  std::vector<std::size_t> order = axes;
  do {
    for (std::uint64_t signs = 0; signs >> axes.size() == 0; ++signs) {
      for (std::size_t index = 0; index < axes.size(); ++index) {
        symmetry.source[axes[index]] = order[index];
        symmetry.reversed[axes[index]] = (signs >> index & 1U) != 0;
      }
      vary_axis_groups(groups.subspan(1), symmetry, visit);
    }
  } while (std::next_permutation(order.begin(), order.end()));
}

/// Splits the axes into cycles in every way. A cycle's kind is twice its length, plus one if it reverses an
/// axis; kinds ascend, and the last came `repeats` times. With m cycles of a kind and length l, the
/// centraliser gains a factor (2l)^m m!, by which the class's size is divided.
void split_into_cycles(std::span<const std::size_t> axes, std::size_t last_kind, std::size_t repeats,
                       const SymmetryClass& so_far, std::vector<SymmetryClass>& classes) {
  if (axes.empty()) classes.push_back(so_far);
  for (std::size_t kind = last_kind; kind / 2 <= axes.size(); ++kind) {
    const std::size_t length = kind / 2;
    const std::size_t count = kind == last_kind ? repeats + 1 : 1;
    SymmetryClass next = so_far;
    for (std::size_t index = 0; index < length; ++index) {
      next.member.source[axes[index]] = axes[(index + 1) % length];
    }
    next.member.reversed[axes.front()] = kind % 2 == 1;
    next.size /= 2 * length * count;
    split_into_cycles(axes.subspan(length), kind, count, next, classes);
  }
}

}  // namespace

Board with_ascending_sides(const Board& board) {
  std::vector<Integer> sides = board.sides();
  std::sort(sides.begin(), sides.end());
  const Board box = Board::box(std::move(sides));
  return board.is_torus() ? box.as_torus() : box;
}

std::vector<std::int64_t> images_under(const Symmetry& symmetry, const Grid& grid) {
  std::vector<std::int64_t> images;
  images.reserve(static_cast<std::size_t>(grid.size()));
  Point point(grid.dimension());
  Point image(grid.dimension());
  do {
    for (std::size_t axis = 0; axis < point.size(); ++axis) {
      const std::int64_t coordinate = point[symmetry.source[axis]];
      image[axis] = symmetry.reversed[axis] ? grid.sides()[axis] - 1 - coordinate : coordinate;
    }
    images.push_back(grid.index_of(image));
  } while (grid.advance(point));
  return images;
}

Integer count_symmetries(const Grid& grid) {
  Integer count = 1;
  for (const auto& axes : axes_by_side(grid)) count *= factorial(axes.size()) << axes.size();
  return count;
}

void for_each_symmetry(const Grid& grid, const std::function<void(const Symmetry&)>& visit) {
  Symmetry symmetry = identity_on(grid);
  vary_axis_groups(axes_by_side(grid), symmetry, visit);
}

std::vector<SymmetryClass> symmetry_classes(const Grid& grid) {
  std::vector<SymmetryClass> classes{{identity_on(grid), count_symmetries(grid)}};
  for (const auto& axes : axes_by_side(grid)) {
    std::vector<SymmetryClass> refined;
    for (const SymmetryClass& coarse : classes) split_into_cycles(axes, 2, 0, coarse, refined);
    classes = std::move(refined);
  }
  return classes;
}

std::vector<std::vector<std::int64_t>> cell_orbits(const Grid& grid) {
  const AxisGroups groups = axes_by_side(grid);
  std::map<Point, std::vector<std::int64_t>> by_depths;
  Point point(grid.dimension());
  for (std::int64_t cell = 0; cell < grid.size(); ++cell, grid.advance(point)) {
    Point depths;
    for (const auto& axes : groups) {
      for (const std::size_t axis : axes) {
        depths.push_back(grid.is_torus() ? 0 : std::min(point[axis], grid.sides()[axis] - 1 - point[axis]));
      }
      std::sort(depths.end() - std::ssize(axes), depths.end());
    }
    by_depths[depths].push_back(cell);
  }
  std::vector<std::vector<std::int64_t>> orbits;
  orbits.reserve(by_depths.size());
  for (auto& [depths, cells] : by_depths) orbits.push_back(std::move(cells));
  return orbits;
}

}  // namespace safesquares
