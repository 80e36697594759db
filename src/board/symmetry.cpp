#include "board/symmetry.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "base/integers.hpp"
#include "board/board.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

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

/// Whether the ascending `vectors` are permuted when a reversed coordinate x on an axis becomes mirror(x,
/// axis).
template <typename Mirror>
bool maps_onto_itself(const std::vector<std::vector<Integer>>& vectors, const Symmetry& symmetry,
                      Mirror mirror) {
  return std::ranges::all_of(vectors, [&](const std::vector<Integer>& vector) {
    std::vector<Integer> image;
    for (std::size_t axis = 0; axis < vector.size(); ++axis) {
      const Integer& x = vector[symmetry.source[axis]];
      image.push_back(symmetry.reversed[axis] ? mirror(x, axis) : x);
    }
    return std::binary_search(vectors.begin(), vectors.end(), image);
  });
}

}  // namespace

Symmetry Symmetry::identity(std::size_t k) {
  Symmetry identity{std::vector<std::size_t>(k), std::vector<bool>(k)};
  std::iota(identity.source.begin(), identity.source.end(), 0);
  return identity;
}

Group::Group(Board board, std::span<const Moves> pieces) : board_(std::move(board)) {
  for (AxisGroup& group : axis_groups(board_)) {
    if (group.side > 1) axes_.push_back(std::move(group.axes));
  }
  for (const Moves& moves : pieces) {
    for (const PartKind kind : {PartKind::oriented_ray, PartKind::oriented_step}) {
      std::vector<Displacement> steps = moves.steps(kind);
      std::sort(steps.begin(), steps.end());
      if (!steps.empty()) oriented_.push_back(std::move(steps));
    }
  }
}

bool Group::keeps(const Symmetry& symmetry) const {
  const auto negated = [](const Integer& x, std::size_t /*axis*/) { return Integer(-x); };
  const auto from_far_end = [&](const Integer& x, std::size_t axis) {
    return Integer(board_.sides()[axis] + 1 - x);
  };
  return std::ranges::all_of(oriented_,
                             [&](const auto& steps) { return maps_onto_itself(steps, symmetry, negated); }) &&
         maps_onto_itself(board_.holes(), symmetry, from_far_end);
}

Integer Group::max_order() const {
  Integer count = 1;
  for (const auto& axes : axes_) count *= factorial(axes.size()) << axes.size();
  return count;
}

Integer Group::order() const { return may_break_symmetries() ? classes().size() : max_order(); }

void Group::for_each(const std::function<void(const Symmetry&)>& visit) const {
  if (bit_length(max_order()) > 62) throw TooLargeError("the board has too many symmetries to list");
  Symmetry symmetry = Symmetry::identity(board_.sides().size());
  vary_axis_groups(axes_, symmetry, [&](const Symmetry& candidate) {
    if (keeps(candidate)) visit(candidate);
  });
}

std::vector<SymmetryClass> Group::classes() const {
  std::vector<SymmetryClass> classes;
  if (may_break_symmetries()) {
    for_each([&](const Symmetry& symmetry) { classes.push_back({symmetry, 1}); });
    return classes;
  }
  classes.push_back({Symmetry::identity(board_.sides().size()), max_order()});
  for (const auto& axes : axes_) {
    std::vector<SymmetryClass> refined;
    for (const SymmetryClass& coarse : classes) split_into_cycles(axes, 2, 0, coarse, refined);
    classes = std::move(refined);
  }
  return classes;
}

std::vector<std::vector<std::int64_t>> Group::cell_orbits() const {
  const Grid grid(board_);
  const auto shifts = [&](std::size_t axis) { return grid.wraps(axis) && board_.holes().empty(); };
  const auto depths_of = [&](const Point& point) {
    Point depths;
    for (const auto& axes : axes_) {
      for (const std::size_t axis : axes)
        depths.push_back(shifts(axis) ? 0 : std::min(point[axis], grid.sides()[axis] - 1 - point[axis]));
      std::sort(depths.end() - std::ssize(axes), depths.end());
    }
    return depths;
  };
  const std::vector<SymmetryClass> members =
      may_break_symmetries() ? classes() : std::vector<SymmetryClass>();
  const auto least_image_of = [&](const Point& point) {
    Point least = point;
    Point image = point;
    for (const SymmetryClass& symmetry : members) {
      map_point(symmetry.member, grid, point, image);
      for (std::size_t axis = 0; axis < image.size(); ++axis) image[axis] *= shifts(axis) ? 0 : 1;
      least = std::min(least, image);
    }
    return least;
  };

  std::map<Point, std::vector<std::int64_t>> by_invariant;
  Point point(grid.dimension());
  for (std::int64_t cell = 0; cell < grid.size(); ++cell, grid.advance(point)) {
    if (!grid.is_hole(cell))
      by_invariant[members.empty() ? depths_of(point) : least_image_of(point)].push_back(cell);
  }
  std::vector<std::vector<std::int64_t>> orbits;
  orbits.reserve(by_invariant.size());
  for (auto& [invariant, cells] : by_invariant) orbits.push_back(std::move(cells));
  return orbits;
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

void map_point(const Symmetry& symmetry, const Grid& grid, const Point& point, Point& image) {
  for (std::size_t axis = 0; axis < point.size(); ++axis) {
    const std::int64_t coordinate = point[symmetry.source[axis]];
    image[axis] = symmetry.reversed[axis] ? grid.sides()[axis] - 1 - coordinate : coordinate;
  }
}

std::vector<std::int64_t> images_under(const Symmetry& symmetry, const Grid& grid) {
  std::vector<std::int64_t> images;
  images.reserve(static_cast<std::size_t>(grid.size()));
  Point point(grid.dimension());
  Point image(grid.dimension());
  do {
    map_point(symmetry, grid, point, image);
    images.push_back(grid.index_of(image));
  } while (grid.advance(point));
  return images;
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

}  // namespace safesquares
