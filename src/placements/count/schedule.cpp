#include "placements/count/schedule.hpp"

#include <algorithm>
#include <bit>
#include <boost/pending/disjoint_sets.hpp>
#include <numeric>
#include <string>

#include "base/integers.hpp"

namespace safesquares {
namespace {

using OrbitList = std::vector<std::size_t>;

/// For each orbit, those whose bits its pieces concern, ascending. The relation is symmetric.
std::vector<OrbitList> concerned_orbits(bool peace, bool own_cell, const Grid& grid, const Attacks& attacks,
                                        const CellOrbits& cells) {
  std::vector<OrbitList> concerned(cells.orbits.size());
  const auto counts = [&](std::size_t orbit) { return !peace || cells.orbits[orbit].peaceful; };
  for (std::size_t orbit = 0; orbit < concerned.size(); ++orbit) {
    if (!counts(orbit)) continue;
    OrbitList& list = concerned[orbit];
    if (own_cell) list.push_back(orbit);
    attacks.for_each_attacked(grid, grid.point_at(cells.orbits[orbit].first), [&](std::size_t cell) {
      if (counts(cells.of_cell[cell])) list.push_back(cells.of_cell[cell]);
    });
    std::ranges::sort(list);
    list.erase(std::unique(list.begin(), list.end()), list.end());
  }
  return concerned;
}

OrbitList sweep_order(bool peace, const Grid& grid, const CellOrbits& cells,
                      const std::vector<OrbitList>& concerned) {
  std::vector<std::size_t> axes(grid.dimension());
  std::iota(axes.begin(), axes.end(), 0);
  std::ranges::stable_sort(axes, std::greater(), [&](std::size_t axis) { return grid.sides()[axis]; });
  std::vector<std::int64_t> place(concerned.size(), grid.size());
  Point point(grid.dimension());
  for (const std::size_t orbit : cells.of_cell) {
    std::int64_t rank = 0;
    for (const std::size_t axis : axes) rank = rank * grid.sides()[axis] + point[axis];
    place[orbit] = std::min(place[orbit], rank);
    grid.advance(point);
  }
  boost::disjoint_sets_with_storage<> parts(concerned.size());
  for (const OrbitList& list : concerned) {
    for (const std::size_t orbit : list) parts.union_set(list.front(), orbit);
  }
  OrbitList order;
  for (std::size_t orbit = 0; orbit < concerned.size(); ++orbit) {
    if (!peace || cells.orbits[orbit].peaceful) order.push_back(orbit);
  }
  std::ranges::sort(order, {},
                    [&](std::size_t orbit) { return std::pair(parts.find_set(orbit), place[orbit]); });
  return order;
}

/// Splits the cells greedily into groups that all attack each other, and so hold one peaceful piece at most.
std::uint64_t count_cliques(const OrbitList& order, const std::vector<OrbitList>& concerned) {
  std::vector<bool> used(concerned.size());
  std::uint64_t cliques = 0;
  for (const std::size_t first : order) {
    if (used[first]) continue;
    ++cliques;
    used[first] = true;
    OrbitList clique;
    for (const std::size_t next : concerned[first]) {
      const auto meets = [&](std::size_t member) {
        return std::ranges::binary_search(concerned[next], member);
      };
      if (used[next] || !std::ranges::all_of(clique, meets)) continue;
      used[next] = true;
      clique.push_back(next);
    }
  }
  return cliques;
}

/// Greedily picks orbits without a common attacker. Gives the fewest pieces that each of those needs, and 0
/// for the others.
std::vector<std::uint32_t> needs_of_far_apart(const OrbitList& order, const std::vector<OrbitList>& concerned,
                                              const CellOrbits& cells) {
  std::vector<bool> used(concerned.size());
  std::vector<std::uint32_t> needs(concerned.size());
  for (const std::size_t orbit : order) {
    if (std::ranges::any_of(concerned[orbit], [&](std::size_t attacker) { return used[attacker]; })) continue;
    for (const std::size_t attacker : concerned[orbit]) {
      used[attacker] = true;
      const std::uint32_t pieces = cells.orbits[attacker].size;
      if (needs[orbit] == 0 || pieces < needs[orbit]) needs[orbit] = pieces;
    }
  }
  return needs;
}

/// For each orbit, the step after which its bit no longer matters.
std::vector<std::size_t> closing_steps(bool peace, const OrbitList& order,
                                       const std::vector<OrbitList>& concerned) {
  std::vector<std::size_t> last(concerned.size());
  for (std::size_t index = 0; index < order.size(); ++index) {
    if (peace) {
      last[order[index]] = index;
    } else {
      for (const std::size_t orbit : concerned[order[index]]) last[orbit] = index;
    }
  }
  return last;
}

}  // namespace

bool can_schedule(const Problem& problem, const Context& context) {
  constexpr double most_attacks = 2e6;
  // Beyond this, even a piece that parts the board into 32 would need more bits than a state has.
  constexpr double widest_section = 2048;
  const double cells = approximate(problem.board.cell_count());
  return reach_of(problem.moves) && cells <= most_attacks &&
         cells <= widest_section * approximate(std::ranges::max(problem.board.sides())) &&
         cells * (estimate_displacements(problem, context) + 8) <= most_attacks;
}

std::optional<Schedule> make_schedule(SearchGoal goal, const Problem& problem, const Attacks& attacks,
                                      const Symmetry& symmetry, int most_width, const Context& context) {
  const bool peace = goal == SearchGoal::peaceful;
  const Grid grid(problem.board);
  const CellOrbits cells(grid, symmetry, attacks, context);
  const std::vector<OrbitList> concerned =
      concerned_orbits(peace, attacks_own_cell(problem.model.own_cell()), grid, attacks, cells);
  const OrbitList order = sweep_order(peace, grid, cells, concerned);
  const std::vector<std::size_t> last = closing_steps(peace, order, concerned);
  const std::vector<std::uint32_t> needs = needs_of_far_apart(order, concerned, cells);

  Schedule schedule;
  std::vector<std::uint64_t> bit_of(concerned.size());
  std::uint64_t in_use = 0;
  for (std::size_t index = 0; index < order.size(); ++index) {
    SweepStep& step = schedule.steps.emplace_back();
    step.first_cell = static_cast<std::size_t>(cells.orbits[order[index]].first);
    step.cells = cells.orbits[order[index]].size;
    if (peace) step.closes = step.forbidden_by = bit_of[order[index]];
    for (const std::size_t orbit : concerned[order[index]]) {
      if (peace && last[orbit] <= index) continue;
      if (bit_of[orbit] == 0) {
        const int free_bit = std::countr_one(in_use | step.opens);
        if (free_bit >= most_width) return std::nullopt;
        schedule.width = std::max(schedule.width, free_bit + 1);
        step.opens |= bit_of[orbit] = std::uint64_t{1} << free_bit;
      }
      step.attacks |= bit_of[orbit];
      if (needs[orbit] != 0) {
        step.far_apart = bit_of[orbit];
        step.needed = needs[orbit];
      }
      if (last[orbit] != index) continue;
      step.closes |= bit_of[orbit];
      step.closing_cells.emplace_back(bit_of[orbit], cells.orbits[orbit].size);
    }
    in_use = (in_use | step.opens) & ~step.closes;
  }
  for (auto step = schedule.steps.rbegin(); step != schedule.steps.rend(); ++step) {
    step->cells_after = schedule.cells;
    schedule.cells += step->cells;
  }
  schedule.coverable = std::ranges::none_of(concerned, &OrbitList::empty);
  schedule.bound =
      peace ? count_cliques(order, concerned) : std::accumulate(needs.begin(), needs.end(), std::uint64_t{0});
  return schedule;
}

void refuse_without_frontier(SearchGoal goal, const Problem& problem, int most_width, Cost otherwise,
                             const Context& context) {
  const bool forced = context.method() == "frontier";
  const bool hopeless =
      context.method() == "auto" && !context.force() && otherwise.seconds > hopeless_seconds;
  if (!reach_of(problem.moves) || !(forced || hopeless)) return;
  std::string reason = "the board has too many cells and moves for a sweep of its frontier";
  if (can_schedule(problem, context)) {
    const Symmetry identity = Symmetry::identity(static_cast<std::size_t>(problem.board.dimension()));
    const Attacks attacks(problem.board, problem.moves, context);
    reason = make_schedule(goal, problem, attacks, identity, most_width, context)
                 ? "a sweep of the frontier reaches these placements, but not their classes"
                 : "the frontier of this board needs more than the 64 bits of a state";
  }
  if (forced) throw InputError("the method 'frontier' does not apply: " + reason);
  throw TooLargeError(reason + ", and the placements are too many to visit");
}

}  // namespace safesquares
