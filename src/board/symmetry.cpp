#include "board/symmetry.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <map>
#include <numeric>
#include <set>
#include <tuple>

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

/// Whether the ascending `vectors` are permuted when a reversed coordinate x on axis i becomes ends[i] - x.
/// It starts at `suspect`, and leaves that at a vector that fails, as the next symmetry may fail there too.
bool maps_onto_itself(const std::vector<std::vector<Integer>>& vectors, const Symmetry& symmetry,
                      const std::vector<Integer>& ends, std::size_t& suspect) {
  std::vector<Integer> image(ends.size());
  for (std::size_t left = vectors.size(); left > 0; --left, suspect = (suspect + 1) % vectors.size()) {
    for (std::size_t axis = 0; axis < image.size(); ++axis) {
      image[axis] = vectors[suspect][symmetry.source[axis]];
      if (symmetry.reversed[axis]) image[axis] = ends[axis] - image[axis];
    }
    if (!std::binary_search(vectors.begin(), vectors.end(), image)) return false;
  }
  return true;
}

/// The first axis that a symmetry changes, or else the last, with what it puts there. One member of a group
/// for each of these is enough to generate it.
using FirstChange = std::tuple<std::size_t, std::size_t, bool>;

FirstChange first_change(const Symmetry& symmetry) {
  std::size_t axis = 0;
  while (axis + 1 < symmetry.source.size() && symmetry.source[axis] == axis && !symmetry.reversed[axis])
    ++axis;
  return {axis, symmetry.source[axis], symmetry.reversed[axis]};
}

/// Tells which symmetries of the box keep its holes. To confirm one takes a look at many cells, so those
/// that are confirmed are divided out of the later ones (Sims's sifting), and about k^2 need such a look.
class HoleTest {
 public:
  explicit HoleTest(const Board& board) : ends_(board.sides()) {
    for (Integer& end : ends_) ++end;
    if (board.holes().size() <= board.cell_count()) {
      cells_ = board.holes();
      return;
    }
    const Grid grid(board);
    for (const std::int64_t cell : grid.cells()) cells_.push_back(grid.cell_at(cell));
  }

  bool accepts(Symmetry symmetry) {
    if (cells_.empty()) return true;
    const FirstChange none{ends_.size() - 1, ends_.size() - 1, false};
    for (FirstChange change = first_change(symmetry); change != none; change = first_change(symmetry)) {
      if (!confirmed_.contains(change) && !maps_onto_itself(cells_, symmetry, ends_, suspect_)) return false;
      const Symmetry& known = confirmed_.try_emplace(change, symmetry).first->second;
      for (std::size_t axis = 0; axis < ends_.size(); ++axis) {
        std::size_t& source = symmetry.source[axis];
        source = static_cast<std::size_t>(std::ranges::find(known.source, source) - known.source.begin());
        symmetry.reversed[axis] = symmetry.reversed[axis] != known.reversed[source];
      }
    }
    return true;
  }

 private:
  std::vector<Integer> ends_;
  /// The removed cells, or the others if those are fewer.
  std::vector<Cell> cells_;
  std::size_t suspect_ = 0;
  std::map<FirstChange, Symmetry> confirmed_;
};

Integer signed_permutations(std::span<const std::vector<std::size_t>> groups) {
  Integer count = 1;
  for (const auto& axes : groups) count *= factorial(axes.size()) << axes.size();
  return count;
}

/// These are the symmetries of a cube with k = 5, and with k = 7.
constexpr int max_quick_tries = 3840;
constexpr int max_tries = 645'120;

}  // namespace

Symmetry Symmetry::identity(std::size_t k) {
  Symmetry identity{std::vector<std::size_t>(k), std::vector<bool>(k)};
  std::iota(identity.source.begin(), identity.source.end(), 0);
  return identity;
}

Group::Group(Board board, std::span<const Moves> pieces) : board_(std::move(board)) {
  for (const Moves& moves : pieces) {
    for (const PartKind kind : {PartKind::oriented_ray, PartKind::oriented_step}) {
      std::vector<Displacement> steps = moves.steps(kind);
      std::sort(steps.begin(), steps.end());
      if (!steps.empty()) oriented_.push_back(std::move(steps));
    }
  }
  const auto is_idle = [&](std::size_t axis) {
    return std::ranges::all_of(oriented_, [&](const std::vector<Displacement>& steps) {
      return std::ranges::all_of(steps, [&](const Displacement& step) { return step[axis].is_zero(); });
    });
  };
  for (AxisGroup& group : axis_groups(board_)) {
    if (group.side == 1) std::erase_if(group.axes, is_idle);
    if (!group.axes.empty()) (group.side > 1 ? axes_ : thin_axes_).push_back(std::move(group.axes));
  }
}

bool Group::keeps(const Symmetry& symmetry) const {
  const std::vector<Integer> zeros(symmetry.source.size());
  // A semi-queen on one row has the half turn, though not the mirror that moves the cells in the same way.
  bool keeps_moves = false;
  Symmetry completed = symmetry;
  vary_axis_groups(thin_axes_, completed, [&](const Symmetry& whole) {
    keeps_moves = keeps_moves || std::ranges::all_of(oriented_, [&](const std::vector<Displacement>& steps) {
                    std::size_t first = 0;
                    return maps_onto_itself(steps, whole, zeros, first);
                  });
  });
  return keeps_moves;
}

Integer Group::max_order() const { return signed_permutations(axes_); }

Integer Group::tries() const { return max_order() * signed_permutations(thin_axes_); }

bool Group::is_quick() const { return !may_break_symmetries() || tries() <= max_quick_tries; }

Integer Group::order() const { return may_break_symmetries() ? classes().size() : max_order(); }

/// Where the group is not quick, these are its mirrors, which may give only a part of it.
std::vector<Symmetry> Group::generators() const {
  std::vector<Symmetry> found;
  if (is_quick()) {
    std::set<FirstChange> changes;
    for_each([&](const Symmetry& symmetry) {
      if (changes.insert(first_change(symmetry)).second) found.push_back(symmetry);
    });
    return found;
  }
  if (signed_permutations(thin_axes_) > max_quick_tries) return found;
  HoleTest holes(board_);
  for (const auto& axes : axes_) {
    for (auto one = axes.begin(); one != axes.end(); ++one) {
      for (auto other = one; other != axes.end(); ++other) {
        Symmetry mirror = Symmetry::identity(board_.sides().size());
        std::swap(mirror.source[*one], mirror.source[*other]);
        mirror.reversed[*one] = one == other;
        if (keeps(mirror) && holes.accepts(mirror)) found.push_back(std::move(mirror));
      }
    }
  }
  return found;
}

void Group::for_each(const std::function<void(const Symmetry&)>& visit) const {
  if (bit_length(max_order()) > 62) throw TooLargeError("the board has too many symmetries to list");
  if (may_break_symmetries() && tries() > max_tries)
    throw TooLargeError(
        "classes need the symmetries that the board and the pieces share, and too many would have to be "
        "tried");
  Symmetry symmetry = Symmetry::identity(board_.sides().size());
  HoleTest holes(board_);
  vary_axis_groups(axes_, symmetry, [&](const Symmetry& candidate) {
    if ((oriented_.empty() || keeps(candidate)) && holes.accepts(candidate)) visit(candidate);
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
  // Where symmetries are broken, cells that differ by shifts are joined through the one that comes first.
  const auto first_shift_of = [&](Point point) {
    for (std::size_t axis = 0; axis < point.size(); ++axis) point[axis] *= shifts(axis) ? 0 : 1;
    return static_cast<std::size_t>(grid.index_of(point));
  };
  Point point(grid.dimension());
  Point image = point;
  boost::disjoint_sets_with_storage<> joined(may_break_symmetries() ? static_cast<std::size_t>(grid.size())
                                                                    : 0);
  for (const Symmetry& symmetry : may_break_symmetries() ? generators() : std::vector<Symmetry>()) {
    do {
      map_point(symmetry, grid, point, image);
      joined.union_set(first_shift_of(point), first_shift_of(image));
    } while (grid.advance(point));
  }
  const auto invariant_of = [&](const Point& at) {
    if (!may_break_symmetries()) return depths_of(at);
    return Point{static_cast<std::int64_t>(joined.find_set(first_shift_of(at)))};
  };

  std::map<Point, std::vector<std::int64_t>> by_invariant;
  for (std::int64_t cell = 0; cell < grid.size(); ++cell, grid.advance(point)) {
    if (!grid.is_hole(cell)) by_invariant[invariant_of(point)].push_back(cell);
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
  for (const Cell& hole : board.holes()) {
    std::size_t axis = 0;
    for (; axis < hole.size(); ++axis) {
      const Integer& x = hole[symmetry.source[axis]];
      if (symmetry.reversed[axis] ? x + hole[axis] != board.sides()[axis] + 1 : x != hole[axis]) break;
    }
    if (axis == hole.size()) --cells;
  }
  return cells;
}

}  // namespace safesquares
