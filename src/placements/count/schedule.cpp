#include "placements/count/schedule.hpp"

#include <algorithm>
#include <bit>
#include <boost/pending/disjoint_sets.hpp>
#include <numeric>
#include <string>

#include "base/integers.hpp"
#include "board/board.hpp"
#include "board/lines.hpp"
#include "board/move_set.hpp"
#include "placements/attack_graph.hpp"
#include "placements/count/classes.hpp"

namespace safesquares {
namespace {

using OrbitList = std::vector<std::size_t>;

/// For each orbit, lists in ascending order those that its pieces attack. For peace, `moves` has both senses,
/// and an orbit that attacks itself is marked as not peaceful and left out.
std::vector<OrbitList> attacked_orbits(bool peace, bool own_cell, const MoveSet& moves, CellOrbits& cells) {
  std::vector<OrbitList> attacked(cells.orbits.size());
  for (std::size_t orbit = 0; orbit < attacked.size(); ++orbit) {
    OrbitList& list = attacked[orbit];
    moves.for_each_attacked(cells.orbits[orbit].first, [&](std::int64_t cell) {
      list.push_back(cells.of_cell[static_cast<std::size_t>(cell)]);
    });
    cells.orbits[orbit].peaceful = std::ranges::count(list, orbit) == 0;
    if (own_cell) list.push_back(orbit);
    std::ranges::sort(list);
    list.erase(std::unique(list.begin(), list.end()), list.end());
  }
  for (std::size_t orbit = 0; peace && orbit < attacked.size(); ++orbit) {
    std::erase_if(attacked[orbit], [&](std::size_t other) {
      return !cells.orbits[orbit].peaceful || !cells.orbits[other].peaceful;
    });
  }
  return attacked;
}

/// The orders of the axes that are worth a try, each from the slowest. The longest is not always the best: a
/// sweep along an axis that wraps must remember its first rows, and oriented moves may reach further along
/// it.
std::vector<std::vector<std::size_t>> sweeps_of(const Problem& problem, const Grid& grid) {
  std::vector<std::size_t> axes(grid.dimension());
  std::iota(axes.begin(), axes.end(), 0);
  std::ranges::stable_sort(axes, std::greater(), [&](std::size_t axis) { return grid.sides()[axis]; });
  std::vector<std::vector<std::size_t>> sweeps{axes};
  if ((support::short_steps | support::box_or_torus).includes(problem.features())) return sweeps;
  for (auto slowest = axes.begin() + 1; slowest != axes.end() && grid.sides()[*slowest] > 1; ++slowest) {
    std::iter_swap(axes.begin(), slowest);
    sweeps.push_back(axes);
  }
  return sweeps;
}

OrbitList order_of_steps(bool peace, const Grid& grid, std::span<const std::size_t> axes,
                         const CellOrbits& cells, const std::vector<OrbitList>& attacked) {
  std::vector<std::int64_t> place(attacked.size(), grid.size());
  Point point(grid.dimension());
  for (const std::size_t orbit : cells.of_cell) {
    std::int64_t rank = 0;
    for (const std::size_t axis : axes) rank = rank * grid.sides()[axis] + point[axis];
    if (orbit != CellOrbits::none) place[orbit] = std::min(place[orbit], rank);
    grid.advance(point);
  }
  boost::disjoint_sets_with_storage<> parts(attacked.size());
  for (const OrbitList& list : attacked) {
    for (const std::size_t orbit : list) parts.union_set(list.front(), orbit);
  }
  OrbitList order;
  for (std::size_t orbit = 0; orbit < attacked.size(); ++orbit) {
    if (!peace || cells.orbits[orbit].peaceful) order.push_back(orbit);
  }
  std::ranges::sort(order, {},
                    [&](std::size_t orbit) { return std::pair(parts.find_set(orbit), place[orbit]); });
  return order;
}

/// Splits the cells greedily into groups that all attack each other, and so hold one peaceful piece at most.
std::uint64_t count_cliques(const OrbitList& order, const std::vector<OrbitList>& attacked) {
  std::vector<bool> used(attacked.size());
  std::uint64_t cliques = 0;
  for (const std::size_t first : order) {
    if (used[first]) continue;
    ++cliques;
    used[first] = true;
    OrbitList clique;
    for (const std::size_t next : attacked[first]) {
      const auto meets = [&](std::size_t member) {
        return std::ranges::binary_search(attacked[next], member);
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
std::vector<std::uint32_t> needs_of_far_apart(const OrbitList& order, const std::vector<OrbitList>& attackers,
                                              const CellOrbits& cells) {
  std::vector<bool> used(attackers.size());
  std::vector<std::uint32_t> needs(attackers.size());
  for (const std::size_t orbit : order) {
    if (std::ranges::any_of(attackers[orbit], [&](std::size_t attacker) { return used[attacker]; })) continue;
    for (const std::size_t attacker : attackers[orbit]) {
      used[attacker] = true;
      const std::uint32_t pieces = cells.orbits[attacker].size;
      if (needs[orbit] == 0 || pieces < needs[orbit]) needs[orbit] = pieces;
    }
  }
  return needs;
}

/// For each orbit, finds the step after which its bit no longer matters.
std::vector<std::size_t> closing_steps(bool peace, const OrbitList& order,
                                       const std::vector<OrbitList>& attacked) {
  std::vector<std::size_t> last(attacked.size());
  for (std::size_t index = 0; index < order.size(); ++index) {
    if (peace) {
      last[order[index]] = index;
    } else {
      for (const std::size_t orbit : attacked[order[index]]) last[orbit] = index;
    }
  }
  return last;
}

/// The most bits that are in use at once.
std::int64_t frontier_width(bool peace, const OrbitList& order, const std::vector<OrbitList>& attacked) {
  const std::vector<std::size_t> last = closing_steps(peace, order, attacked);
  std::vector<bool> opened(attacked.size());
  std::vector<std::int64_t> closing(order.size());
  std::int64_t open = 0;
  std::int64_t widest = 0;
  for (std::size_t index = 0; index < order.size(); open -= closing[index++]) {
    for (const std::size_t orbit : attacked[order[index]]) {
      if (opened[orbit] || last[orbit] <= index) continue;
      opened[orbit] = true;
      ++closing[last[orbit]];
      widest = std::max(widest, ++open);
    }
  }
  return widest;
}

OrbitList narrowest_order(bool peace, const Problem& problem, const Grid& grid, const CellOrbits& cells,
                          const std::vector<OrbitList>& attacked) {
  std::vector<OrbitList> orders;
  for (const auto& axes : sweeps_of(problem, grid))
    orders.push_back(order_of_steps(peace, grid, axes, cells, attacked));
  return std::move(*std::ranges::min_element(
      orders, {}, [&](const OrbitList& order) { return frontier_width(peace, order, attacked); }));
}

/// The parallel lines of a piece that has no other move never meet, so a frontier holds just one.
bool suits_schedule(const Problem& problem) {
  if (!schedule_support.includes(problem.features())) return false;
  return reach_of(problem.moves) || (problem.moves.without({PartKind::oriented_ray}).orbits().empty() &&
                                     ridden_lines(problem.moves, problem.board.dimension()).size() == 1);
}

}  // namespace

bool can_schedule(const Problem& problem, const Context& context) {
  // A schedule is made while planning, and listing more attacks than this would take too long.
  constexpr double max_attacks = 2e6;
  // Beyond this, even a piece that parts the board into 32 would need more bits than a state has.
  constexpr double widest_section = 2048;
  const double cells = approximate(box_cell_count(problem.board));
  return suits_schedule(problem) && cells <= max_attacks &&
         cells <= widest_section * approximate(std::ranges::max(problem.board.sides())) &&
         cells * (estimate_displacements(problem, context) + 8) <= max_attacks;
}

std::optional<Schedule> make_schedule(SearchGoal goal, const Problem& problem, const Symmetry& symmetry,
                                      const Context& context) {
  const bool peace = goal == SearchGoal::peaceful;
  const MoveSet moves(problem.board, peace ? in_both_senses(problem.moves) : problem.moves, context);
  CellOrbits cells(moves.grid(), symmetry, context);
  const std::vector<OrbitList> attacked =
      attacked_orbits(peace, attacks_own_cell(problem.model.own_cell()), moves, cells);
  const std::vector<OrbitList> attackers = transposed(attacked, attacked.size());
  const OrbitList order = narrowest_order(peace, problem, moves.grid(), cells, attacked);
  const std::vector<std::size_t> last = closing_steps(peace, order, attacked);
  const std::vector<std::uint32_t> needs = needs_of_far_apart(order, attackers, cells);

  const int max_width = goal == SearchGoal::safest
                            ? std::countl_zero(static_cast<std::uint64_t>(problem.max_occupied()) | 1U)
                            : 64;
  Schedule schedule;
  std::vector<std::uint64_t> bit_of(attacked.size());
  std::uint64_t in_use = 0;
  for (std::size_t index = 0; index < order.size(); ++index) {
    ScheduleStep& step = schedule.steps.emplace_back();
    step.first_cell = static_cast<std::size_t>(cells.orbits[order[index]].first);
    step.cells = cells.orbits[order[index]].size;
    if (peace) step.closes = step.forbidden_by = bit_of[order[index]];
    for (const std::size_t orbit : attacked[order[index]]) {
      if (peace && last[orbit] <= index) continue;
      if (bit_of[orbit] == 0) {
        const int free_bit = std::countr_one(in_use | step.opens);
        if (free_bit >= max_width) return std::nullopt;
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
  schedule.coverable = std::ranges::none_of(attackers, &OrbitList::empty);
  schedule.bound =
      peace ? count_cliques(order, attacked) : std::accumulate(needs.begin(), needs.end(), std::uint64_t{0});
  return schedule;
}

void refuse_without_frontier(SearchGoal goal, const Problem& problem, Cost otherwise,
                             const Context& context) {
  const bool forced = context.method() == "frontier";
  const bool hopeless =
      context.method() == "auto" && !context.force() && otherwise.seconds > hopeless_seconds;
  if (!has_graph(problem.board) || !suits_schedule(problem) || !(forced || hopeless)) return;
  std::string reason = "the board has too many cells and moves for a sweep of its frontier";
  if (can_schedule(problem, context)) {
    const Symmetry identity = Symmetry::identity(static_cast<std::size_t>(problem.board.dimension()));
    reason = make_schedule(goal, problem, identity, context)
                 ? "a sweep of the frontier reaches these placements, but not their classes"
                 : "the frontier of this board needs more than the 64 bits of a state";
  }
  if (forced) throw InputError("the method 'frontier' does not apply: " + reason);
  throw TooLargeError(reason + ", and the placements are too many to visit");
}

}  // namespace safesquares
