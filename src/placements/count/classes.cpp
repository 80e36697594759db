#include "placements/count/classes.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "board/board.hpp"
#include "census/census_plan.hpp"

namespace safesquares {
namespace {

/// Returns a corner of the board that holds every displacement.
Board board_within_reach(const Board& board, const Moves& moves) {
  const std::optional<Integer> reach = reach_of(moves);
  if (!reach) return board;
  std::vector<Integer> sides = board.sides();
  for (std::size_t axis = 0; axis < sides.size(); ++axis) {
    if (!board.wraps()[axis]) sides[axis] = std::min<Integer>(sides[axis], *reach + 1);
  }
  return Board::box(sides).with_wrapping(board.wraps());
}

/// Chooses peaceful orbits whose sizes add up to p. All orbits but the largest are listed, and the choices
/// for that one are read from a running count.
class OrbitChooser {
 public:
  OrbitChooser(const Problem& problem, const AttackTable& conflicts, const Symmetry& symmetry,
               const Context& context)
      : context_(&context),
        differences_(conflicts.differences(context)),
        grid_(problem.board),
        cells_(grid_, symmetry, context,
               [&](const Point& first, const Point& other) { return in_conflict(conflicts, first, other); }),
        by_size_(static_cast<std::size_t>(problem.p) + 1),
        free_(by_size_.size()),
        blocked_(cells_.orbits.size()) {
    for (std::size_t orbit = 0; orbit < cells_.orbits.size(); ++orbit) {
      if (!usable(orbit)) continue;
      by_size_[cells_.orbits[orbit].size].push_back(orbit);
      ++free_[cells_.orbits[orbit].size];
    }
  }

  /// Sums over all ways to go on with ascending sizes that add up to so many pieces.
  Integer count(std::size_t pieces) {
    if (pieces == 0) {
      // The last orbit is chosen in any order, so a placement comes once for each of its orbits of that size.
      return choose(0, 0) / std::ranges::count(sizes_, sizes_.back());
    }
    Integer sum = 0;
    for (std::size_t size = sizes_.empty() ? 1 : sizes_.back(); size <= pieces; ++size) {
      if (by_size_[size].empty()) continue;
      sizes_.push_back(size);
      sum += count(pieces - size);
      sizes_.pop_back();
    }
    return sum;
  }

 private:
  /// The orbits that one orbit excludes, by their size.
  using Neighbours = std::vector<std::vector<std::size_t>>;

  static bool in_conflict(const AttackTable& conflicts, const Point& one, const Point& other) {
    for (std::size_t axis = 0; axis < one.size(); ++axis) {
      if (std::abs(one[axis] - other[axis]) >= conflicts.grid().sides()[axis]) return false;
    }
    return conflicts.attacks(one, other);
  }

  bool usable(std::size_t orbit) const {
    return cells_.orbits[orbit].peaceful && cells_.orbits[orbit].size < by_size_.size();
  }

  /// The orbit itself is among them, and some may come twice.
  Neighbours neighbours_of(std::size_t orbit) const {
    Neighbours found(by_size_.size());
    found[cells_.orbits[orbit].size].push_back(orbit);
    const Point from = grid_.point_at(cells_.orbits[orbit].first);
    const std::size_t k = from.size();
    for (std::size_t at = 0; at < differences_.size(); at += k) {
      std::int64_t cell = 0;
      std::size_t axis = 0;
      for (; axis < k; ++axis) {
        const std::int64_t coordinate = from[axis] + differences_[at + axis];
        if (coordinate < 0 || coordinate >= grid_.sides()[axis]) break;
        cell += coordinate * grid_.strides()[axis];
      }
      if (axis < k) continue;
      const std::size_t other = cells_.of_cell[static_cast<std::size_t>(cell)];
      if (other != CellOrbits::none && usable(other)) found[cells_.orbits[other].size].push_back(other);
    }
    return found;
  }

  void block(const Neighbours& neighbours, std::size_t position, int change) {
    for (std::size_t later = position + 1; later < sizes_.size(); ++later) {
      const std::size_t size = sizes_[later];
      if (later > position + 1 && size == sizes_[later - 1]) continue;
      for (const std::size_t orbit : neighbours[size]) {
        const bool was_free = blocked_[orbit] == 0;
        blocked_[orbit] += change;
        if (was_free || blocked_[orbit] == 0) free_[size] -= change;
      }
    }
  }

  Integer choose(std::size_t position, std::size_t first) {
    const std::size_t size = sizes_[position];
    if (position + 1 == sizes_.size()) return free_[size];
    Integer sum = 0;
    for (std::size_t index = first; index < by_size_[size].size(); ++index) {
      const std::size_t orbit = by_size_[size][index];
      if (blocked_[orbit] != 0) continue;
      context_->throw_if_stopped();
      // An orbit in the first position comes only once.
      Neighbours own;
      Neighbours& neighbours = position == 0 ? own : known_[orbit];
      if (neighbours.empty()) neighbours = neighbours_of(orbit);
      block(neighbours, position, 1);
      sum += choose(position + 1, sizes_[position + 1] == size ? index + 1 : 0);
      block(neighbours, position, -1);
    }
    return sum;
  }

  const Context* context_;
  std::vector<std::int64_t> differences_;
  Grid grid_;
  CellOrbits cells_;
  std::vector<std::vector<std::size_t>> by_size_;
  std::vector<std::int64_t> free_;
  std::vector<int> blocked_;
  std::vector<std::size_t> sizes_;
  std::unordered_map<std::size_t, Neighbours> known_;
};

Cost fixed_peaceful_cost(const Problem& problem, const Symmetry& symmetry, double displacements) {
  const double cells = std::min(approximate(box_cell_count(problem.board)), 1e30);
  const double fixed = std::min(approximate(count_fixed_cells(problem.board, symmetry)), 1e30);
  const double moves = std::min(displacements, 1e30);
  const auto p = static_cast<int>(problem.p);
  const auto sets = [](double among, int size) { return std::pow(among, size) / std::tgamma(size + 1); };
  double seconds = (50 * cells + 8 * (p > 3 ? cells / 2 : fixed) * moves) * seconds_per::word_operation;
  for (int pairs = 0; 2 * pairs <= p; ++pairs) {
    const double listed =
        pairs == 0 ? sets(fixed, p - 1) : sets(fixed, p - 2 * pairs) * sets(cells / 2, pairs - 1);
    seconds += listed * (60 + 2 * moves * (pairs == 0 ? fixed / cells : 1)) * seconds_per::word_operation;
  }
  return {seconds, 40 * cells + (p > 4 ? cells / 2 : fixed) * (300 + 8 * moves)};
}

}  // namespace

std::vector<SymmetryClass> symmetries_to_count(const SearchTask& task) {
  const int k = task.problem.board.dimension();
  if (!task.wants.classes) return {{Symmetry::identity(static_cast<std::size_t>(k)), 1}};
  if (k > max_burnside_dimension) return {};
  const Group group = task.problem.group();
  return group.is_quick() ? group.classes() : std::vector<SymmetryClass>();
}

CellOrbits::CellOrbits(const Grid& grid, const Symmetry& symmetry, const Context& context,
                       const Conflict& conflict)
    : of_cell(static_cast<std::size_t>(grid.size()), none) {
  Point first(grid.dimension());
  Point member;
  Point image = first;
  for (std::size_t cell = 0; cell < of_cell.size(); ++cell, grid.advance(first)) {
    if (cell % 4096 == 0) context.throw_if_stopped();
    if (of_cell[cell] != none || grid.is_hole(static_cast<std::int64_t>(cell))) continue;
    Orbit orbit{static_cast<std::int64_t>(cell)};
    member = first;
    do {
      of_cell[static_cast<std::size_t>(grid.index_of(member))] = orbits.size();
      if (++orbit.size > 1 && conflict && conflict(first, member)) orbit.peaceful = false;
      map_point(symmetry, grid, member, image);
      member.swap(image);
    } while (member != first);
    orbits.push_back(orbit);
  }
}

Integer count_orbit_choices(const std::map<std::size_t, Integer>& orbits, std::size_t cells) {
  Integer to_come = 0;
  for (const auto& [length, count] : orbits) to_come += count * length;
  std::map<std::size_t, Integer> ways{{0, 1}};
  for (const auto& [length, count] : orbits) {
    // A smaller union could not be completed by the longer orbits.
    to_come -= count * length;
    const std::size_t least = to_come < cells ? cells - static_cast<std::size_t>(to_come) : 0;
    std::map<std::size_t, Integer> more_ways;
    std::size_t taken = (least - std::min(least, ways.rbegin()->first)) / length;
    for (Integer choices = binomial(count, taken); choices > 0 && taken * length <= cells; ++taken) {
      const std::size_t added = taken * length;
      for (auto way = ways.lower_bound(least - std::min(least, added));
           way != ways.end() && way->first + added <= cells; ++way)
        more_ways[way->first + added] += way->second * choices;
      choices *= count - taken;
      choices /= taken + 1;
    }
    if (more_ways.empty()) return 0;
    ways = std::move(more_ways);
  }
  return ways[cells];
}

double estimate_displacements(const Problem& problem, const Context& context) {
  const double senses = problem.moves.features().has(Feature::one_sided_attack) ? 2 : 1;
  const double attackers = senses * approximate(census_bounds(problem.with_model({}), context).most);
  // A long move may start at one edge and end at the other, which is twice as far as the centre reaches.
  return problem.board.is_torus() || reach_of(problem.moves) ? attackers : 2 * attackers;
}

AttackTable conflict_table(const Board& board, const Moves& moves, const Context& context) {
  return {board_within_reach(board, moves), in_both_senses(moves), OwnCell::ignored, context};
}

Cost conflict_table_cost(const Board& board, const Moves& moves, double displacements) {
  const int k = board.dimension();
  const double signs = std::exp2(std::min<std::ptrdiff_t>(std::ranges::count(board.wraps(), true), 60));
  const double numbers = std::min(displacements, 1e100) * signs * k;
  return AttackTable::cost(board_within_reach(board, moves), moves) +
         Cost{numbers * seconds_per::allocation, 24 * numbers};
}

std::optional<Plan<SearchOutcome>> with_peaceful_classes(const SearchTask& task,
                                                         const Plan<Integer>& placements,
                                                         const Context& context) {
  const Problem& problem = task.problem;
  const std::vector<SymmetryClass> symmetries = symmetries_to_count(task);
  if (symmetries.empty()) return std::nullopt;
  const double displacements = symmetries.size() > 1 ? estimate_displacements(problem, context) : 0;
  Cost cost = placements.cost;
  for (std::size_t index = 1; index < symmetries.size(); ++index) {
    const Cost fixed = conflict_table_cost(problem.board, problem.moves, displacements) +
                       fixed_peaceful_cost(problem, symmetries[index].member, displacements);
    cost = one_after_another(cost, fixed);
  }
  const auto run = [task, symmetries, count = placements.run](const Context& running) {
    SearchOutcome outcome;
    outcome.placements = count(running);
    if (!task.wants.classes) return outcome;
    std::optional<AttackTable> conflicts;
    outcome.classes = count_classes(symmetries, *outcome.placements, [&](std::size_t index) {
      if (!conflicts) conflicts = conflict_table(task.problem.board, task.problem.moves, running);
      return OrbitChooser(task.problem, *conflicts, symmetries[index].member, running)
          .count(static_cast<std::size_t>(task.problem.p));
    });
    return outcome;
  };
  return Plan<SearchOutcome>{{}, cost, run};
}

}  // namespace safesquares
