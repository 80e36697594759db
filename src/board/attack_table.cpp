#include "board/attack_table.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "board/board.hpp"
#include "board/flats.hpp"
#include "board/model_rules.hpp"
#include "board/ray.hpp"

namespace safesquares {
namespace {

std::int64_t reach_when_wrapped(const PartOrbit& predicate) {
  if (predicate.reach) return *predicate.reach;
  throw InputError(
      "moves wind round a torus, so a predicate needs a reach there: the most cells that it moves along one "
      "axis; give it to Predicate in Python, or to Piece::from_predicate in C++");
}

/// Calls `mark` with each displacement along a ray. Coordinates that wrap are reduced to residues.
void for_each_displacement(const Displacement& direction, bool repeats, const Grid& grid,
                           const std::function<void(const Point&)>& mark) {
  const std::optional<Ray> ray = ray_along(direction, repeats, grid);
  if (!ray) return;
  // The ray is longest from this corner.
  Point corner(grid.dimension());
  for (const auto& [axis, length] : ray->legs) {
    if (length < 0 && !grid.wraps(axis)) corner[axis] = grid.sides()[axis] - 1;
  }
  walk_ray(grid, *ray, corner, grid.index_of(corner), 1, [&](std::int64_t cell) {
    Point displacement = grid.point_at(cell);
    for (const auto& leg : ray->legs) displacement[leg.first] -= corner[leg.first];
    mark(displacement);
    return true;
  });
}

/// Sets the entries whose lengths pass a test that the board's symmetries keep. It asks once for each orbit,
/// at the entry that comes first.
template <typename Test>
void mark_where(const Grid& grid, std::vector<std::uint8_t>& reached, const Context& context, Test test) {
  const std::vector<AxisGroup> groups = axis_groups(grid.board());
  Point lengths(grid.dimension());
  Point first(grid.dimension());
  for (std::size_t index = 1; grid.advance(lengths); ++index) {
    if (index % 4096 == 0) context.throw_if_stopped();
    for (const AxisGroup& group : groups) {
      for (std::size_t at = 0; at < group.axes.size(); ++at) {
        const std::size_t axis = group.axes[at];
        first[axis] =
            group.wraps ? std::min(lengths[axis], grid.sides()[axis] - lengths[axis]) : lengths[axis];
        for (std::size_t i = at; i > 0 && first[group.axes[i - 1]] > first[group.axes[i]]; --i)
          std::swap(first[group.axes[i - 1]], first[group.axes[i]]);
      }
    }
    const auto earlier = static_cast<std::size_t>(grid.index_of(first));
    if (reached[index] == 0 && (earlier < index ? reached[earlier] != 0 : test(lengths))) reached[index] = 1;
  }
}

/// The absolute displacements of a board on which some axis wraps, so that moves wind round it.
class WrappedMoves {
 public:
  WrappedMoves(const Moves& moves, const Grid& grid, std::vector<std::uint8_t>& reached,
               const Context& context)
      : grid_(grid), reached_(reached), context_(context) {
    for (std::size_t axis = 0; axis < grid.dimension(); ++axis)
      turns_.push_back(grid.wraps(axis) ? grid.sides()[axis] : 0);
    for (const PartOrbit& orbit : moves.orbits()) add(orbit);
  }

 private:
  void add(const PartOrbit& orbit) {
    switch (orbit.kind) {
      case PartKind::king:
        return mark_where(grid_, reached_, context_,
                          [&](const Point& lengths) { return is_neighbour(lengths); });
      case PartKind::axis_planes:
      case PartKind::diagonal_planes:
      case PartKind::flat:
        return mark_where(grid_, reached_, context_,
                          [&, flat = *as_flat_orbit(orbit, grid_.board().dimension())](const Point& lengths) {
                            return wraps_into_flat(flat, lengths, turns_);
                          });
      case PartKind::rider:
      case PartKind::leaper:
        return add_step(orbit.step, orbit.kind == PartKind::rider);
      case PartKind::predicate:
        return add_predicate(orbit);
      case PartKind::oriented_ray:
      case PartKind::oriented_step:
        return;
    }
  }

  bool is_neighbour(const Point& lengths) const {
    for (std::size_t axis = 0; axis < lengths.size(); ++axis) {
      const bool across_edge = grid_.wraps(axis) && lengths[axis] == grid_.sides()[axis] - 1;
      if (lengths[axis] > 1 && !across_edge) return false;
    }
    return true;
  }

  void add_step(const Step& step, bool repeats) {
    for (const Displacement& direction : directions_of(step, grid_.board().dimension())) {
      context_.throw_if_stopped();
      // A negative coordinate is covered by the direction that mirrors it.
      for_each_displacement(direction, repeats, grid_, [&](const Point& at) {
        if (std::ranges::min(at) >= 0) reached_[static_cast<std::size_t>(grid_.index_of(at))] = 1;
      });
    }
  }

  /// Asks once about each list of ascending lengths within the reach.
  void add_predicate(const PartOrbit& predicate) {
    const std::int64_t reach = reach_when_wrapped(predicate);
    for (Point lengths(grid_.dimension()); lengths.front() < reach;) {
      const auto raised = std::ranges::lower_bound(lengths, reach) - 1;
      std::fill(raised, lengths.end(), *raised + 1);
      context_.throw_if_stopped();
      if (!predicate.reaches(lengths)) continue;
      // The last permutation is followed by the ascending one again.
      do {
        context_.throw_if_stopped();
        mark_both_ways(lengths, 0, 0);
      } while (std::next_permutation(lengths.begin(), lengths.end()));
    }
  }

  /// Marks where a move ends under each choice of signs from `axis` on. The earlier axes lead to `index`.
  void mark_both_ways(const Point& lengths, std::size_t axis, std::int64_t index) {
    if (axis == lengths.size()) {
      reached_[static_cast<std::size_t>(index)] = 1;
      return;
    }
    const std::int64_t side = grid_.sides()[axis];
    if (!grid_.wraps(axis) && lengths[axis] >= side) return;
    const std::int64_t forward = lengths[axis] % side;
    const std::int64_t backward = (side - forward) % side;
    mark_both_ways(lengths, axis + 1, index + forward * grid_.strides()[axis]);
    if (grid_.wraps(axis) && backward != forward)
      mark_both_ways(lengths, axis + 1, index + backward * grid_.strides()[axis]);
  }

  const Grid& grid_;
  std::vector<std::uint8_t>& reached_;
  const Context& context_;
  Point turns_;
};

}  // namespace

Board box_of_differences(const Board& board) {
  std::vector<Integer> sides = board.sides();
  for (Integer& side : sides) side = 2 * side - 1;
  return Board::box(std::move(sides));
}

AttackTable::AttackTable(const Board& board, const Moves& moves, OwnCell own_cell, const Context& context)
    : grid_(board), entries_(grid_), reached_(static_cast<std::size_t>(grid_.size())) {
  if (features_of(board).has(Feature::box)) {
    Point sorted;
    mark_where(grid_, reached_, context, [&](const Point& lengths) {
      sorted = lengths;
      std::ranges::sort(sorted);
      return contains_displacement(moves, sorted);
    });
  } else {
    WrappedMoves(moves, grid_, reached_, context);
  }
  reached_[0] = attacks_own_cell(own_cell) ? 1 : 0;
  if (moves.features().has(Feature::oriented_moves)) add_oriented_moves(moves, context);
}

void AttackTable::add_oriented_moves(const Moves& moves, const Context& context) {
  const Point& sides = grid_.sides();
  Grid entries(box_of_differences(grid_.board()));
  std::vector<std::uint8_t> reached(static_cast<std::size_t>(entries.size()));
  const Point corner = grid_.point_at(grid_.size() - 1);
  Point shifted(sides.size());
  for (std::size_t index = 0; index < reached.size(); ++index, entries.advance(shifted)) {
    if (index % 4096 == 0) context.throw_if_stopped();
    reached[index] = attacks(corner, shifted) ? 1 : 0;
  }
  signed_ = true;
  entries_ = std::move(entries);
  reached_ = std::move(reached);

  // A residue r on an axis that wraps is the difference r, and also r - n.
  const std::function<void(const Point&, std::size_t, std::int64_t)> mark =
      [&](const Point& at, std::size_t axis, std::int64_t entry) {
        if (axis == at.size()) {
          reached_[static_cast<std::size_t>(entry)] = 1;
          return;
        }
        mark(at, axis + 1, entry + entry_along(axis, at[axis]));
        if (grid_.wraps(axis) && at[axis] > 0)
          mark(at, axis + 1, entry + entry_along(axis, at[axis] - sides[axis]));
      };
  for (const PartKind kind : {PartKind::oriented_ray, PartKind::oriented_step}) {
    for (const Displacement& step : moves.steps(kind))
      for_each_displacement(step, kind == PartKind::oriented_ray, grid_,
                            [&](const Point& at) { mark(at, 0, 0); });
  }
}

Cost AttackTable::cost(const Board& board, const Moves& moves) {
  const double cells = approximate(box_cell_count(board));
  const int k = board.dimension();
  const bool is_box = features_of(board).has(Feature::box);
  const auto steps = static_cast<double>(moves.riders().size() + moves.leapers().size());
  double each_test = 0;
  for (const FlatOrbit& flat : flat_orbits(moves, k)) {
    // A box needs only the axes along which a displacement moves.
    const double tried = 2 * approximate(count_flats(flat, is_box ? flat.dimension + 1 : k));
    each_test += 100;
    if (!flat.is_rook()) each_test += is_box && flat.is_bishop() ? std::min(cells, tried) : 50 * tried;
  }
  double tests = 1;
  for (const AxisGroup& group : axis_groups(board)) {
    const double values = approximate(group.wraps ? Integer(group.side / 2 + 1) : group.side);
    for (std::size_t at = 0; at < group.axes.size(); ++at)
      tests = std::min(cells, tests * (values + static_cast<double>(at)) / static_cast<double>(at + 1));
  }
  Cost cost{(cells * (8 * k + 10 * steps) + tests * each_test) * seconds_per::word_operation, cells};
  if (moves.features().has(Feature::oriented_moves)) {
    const double entries = std::min(cells * std::ldexp(1.0, std::min(k, 60)), 1e100);
    cost = cost + Cost{entries * k * 3 * seconds_per::word_operation, entries};
  }
  if (is_box) return cost;
  Integer period = 1;
  for (const AxisGroup& group : axis_groups(board)) period = group.wraps ? lcm(period, group.side) : period;
  period = std::max(period, *std::ranges::max_element(board.sides()));
  for (const PartOrbit& orbit : moves.orbits()) {
    if (orbit.kind == PartKind::predicate) {
      // The predicate may accept every move within its reach.
      const double across = 2 * static_cast<double>(reach_when_wrapped(orbit)) + 1;
      cost.seconds += std::pow(across, k) * seconds_per::random_access;
    } else if (orbit.kind == PartKind::rider || orbit.kind == PartKind::leaper) {
      const double coordinates = approximate(count_directions(orbit.step, k)) * k;
      const double length = orbit.kind == PartKind::rider ? approximate(period) : 1;
      cost = cost + Cost{coordinates * (seconds_per::allocation + 3 * length * seconds_per::random_access),
                         coordinates * 48};
    }
  }
  return cost;
}

std::vector<std::int64_t> AttackTable::related_to(std::int64_t cell, int sense) const {
  const Point centre = grid_.point_at(cell);
  const std::size_t last = centre.size() - 1;
  const std::int64_t length = grid_.sides()[last];
  std::vector<std::int64_t> related;
  Point other(centre.size());
  // The last axis has the stride 1. These copies spare the inner loop from reading members.
  const std::int64_t middle = centre[last];
  const bool is_signed = signed_;
  for (std::int64_t row = 0; row < grid_.size(); row += length) {
    std::int64_t entry = 0;
    for (std::size_t axis = 0; axis < last; ++axis)
      entry += entry_along(axis, sense * (other[axis] - centre[axis]));
    const std::uint8_t* reached = &reached_[static_cast<std::size_t>(entry)];
    for (std::int64_t x = 0; x < length; ++x) {
      const std::int64_t along = is_signed ? sense * (x - middle) + length - 1 : std::abs(x - middle);
      if (reached[along] != 0 && !grid_.is_hole(row + x)) related.push_back(row + x);
    }
    other[last] = length - 1;
    grid_.advance(other);
  }
  return related;
}

std::vector<std::int64_t> AttackTable::differences(const Context& context) const {
  std::vector<Point> found;
  Point entry(grid_.dimension());
  for (std::int64_t index = 0; index < entries_.size(); ++index, entries_.advance(entry)) {
    if (!reaches(index)) continue;
    context.throw_if_stopped();
    const std::size_t first = found.size();
    found.push_back(entry);
    for (std::size_t axis = 0; axis < entry.size(); ++axis) {
      if (signed_) found.back()[axis] -= grid_.sides()[axis] - 1;
      for (std::size_t copy = found.size(); !signed_ && entry[axis] != 0 && copy-- > first;) {
        found.push_back(found[copy]);
        found.back()[axis] *= -1;
      }
    }
  }
  std::ranges::sort(found);
  std::vector<std::int64_t> coordinates;
  for (const Point& difference : found)
    coordinates.insert(coordinates.end(), difference.begin(), difference.end());
  return coordinates;
}

double AttackTable::count_differences(const Context& context) const {
  double count = 0;
  Point entry(grid_.dimension());
  for (std::int64_t index = 0; index < entries_.size(); ++index, entries_.advance(entry)) {
    if (index % 4096 == 0) context.throw_if_stopped();
    if (reaches(index)) count += signed_ ? 1 : std::exp2(std::ssize(entry) - std::ranges::count(entry, 0));
  }
  return count;
}

}  // namespace safesquares
