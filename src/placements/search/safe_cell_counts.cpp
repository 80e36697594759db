// Answers a search with what other commands count: the first or the last row of the distribution, or the
// signed counts, which hold the dominating placements of every size. For the classes, Burnside's lemma needs
// the placements that each symmetry fixes. Those are far fewer, and rooks and bishops need no tree for them.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <memory>
#include <numeric>
#include <span>
#include <tuple>

#include "base/integers.hpp"
#include "base/polynomial.hpp"
#include "base/unit_costs.hpp"
#include "placements/count/classes.hpp"
#include "placements/count/counting_plans.hpp"
#include "placements/distribution/distribution_plan.hpp"
#include "placements/distribution/domination.hpp"
#include "placements/distribution/methods.hpp"
#include "placements/judge.hpp"
#include "placements/search/bounds.hpp"
#include "placements/search/fixed_counts.hpp"
#include "placements/search/optimum_search.hpp"

namespace safesquares {
namespace {

/// Bounds the pieces of the placements that the task counts.
std::pair<Integer, Integer> counted_pieces(const SearchTask& task) {
  if (task.pieces == PieceCount::given) return {task.problem.p, task.problem.p};
  SearchOutcome bounds;
  add_plain_bounds(task, bounds);
  return {bounds.lower.value_or(0), bounds.upper.value_or(task.problem.board.cell_count())};
}

/// About how many words a count of up to so many pieces has.
double count_limbs(const SearchTask& task, const Integer& most) {
  const double cells = std::min(approximate(task.problem.board.cell_count()), 1e50);
  return binomial_bits(cells, std::min(approximate(most), cells / 2)) / word_bits + 1;
}

/// Counts the fixed placements on a box that has these sides along the symmetry's cycles of axes.
Integer fixed_on_box(const std::vector<AxisCycle>& cycles, const Point& sides,
                     const std::optional<Integer>& p) {
  std::size_t order = 1;
  for (const AxisCycle& cycle : cycles) order = std::lcm(order, cycle.length * (cycle.reverses ? 2 : 1));
  std::map<std::size_t, Integer> orbits;
  Integer all = 0;
  for (std::size_t length = 1; length <= order; ++length) {
    if (order % length != 0) continue;
    // This power of the symmetry splits each cycle into parts, and fixes the orbits whose length divides it.
    Integer cells = 1;
    for (std::size_t index = 0; index < cycles.size(); ++index) {
      const std::size_t parts = std::gcd(length, cycles[index].length);
      cells *=
          power(cycles[index].reverses && length / parts % 2 == 1 ? sides[index] % 2 : sides[index], parts);
    }
    for (const auto& [shorter, count] : orbits) cells -= length % shorter == 0 ? Integer(count * shorter) : 0;
    all += orbits[length] = cells / length;
  }
  return p ? count_orbit_choices(orbits, static_cast<std::size_t>(*p)) : Integer(1) << to_int64(all);
}

/// A fixed placement occupies whole orbits of planes, and those span a smaller box with the same symmetry. So
/// inclusion and exclusion over the orbits counts the placements that occupy just so many. Each cycle of axes
/// has two kinds of orbits: of one coordinate, and of two opposite ones.
FixedCount fixed_by_planes(const SearchTask& task, const Symmetry& symmetry) {
  const Integer most = counted_pieces(task).second;
  const std::vector<AxisCycle> cycles = axis_cycles(symmetry);
  std::vector<Integer> orbits;
  std::vector<Integer> extents;
  double entries = 1;
  double passes = 0;
  for (const AxisCycle& cycle : cycles) {
    const Integer& side = task.problem.board.sides()[cycle.first_axis];
    for (const Integer& count :
         cycle.reverses ? std::array<Integer, 2>{side % 2, side / 2} : std::array<Integer, 2>{side, 0}) {
      orbits.push_back(count);
      extents.emplace_back(std::min(count, most) + 1);
      entries = std::min(entries * approximate(extents.back()), 1e50);
      passes += std::min(approximate(extents.back()), 1e50) / 2;
    }
  }
  const auto run = [=](const SearchOutcome& counted, const Context& running) {
    const Grid grid(Board::box(extents));
    Point used(grid.dimension());
    Point sides(cycles.size());
    std::vector<Integer> ways;
    do {
      running.throw_if_stopped();
      for (std::size_t at = 0; at < sides.size(); ++at) sides[at] = used[2 * at] + 2 * used[2 * at + 1];
      ways.push_back(fixed_on_box(cycles, sides, task.pieces == PieceCount::given ? most : counted.p));
    } while (grid.advance(used));
    take_mixed_differences(ways, grid, running);
    Integer fixed = 0;
    for (Integer& placements : ways) {
      Integer safe = 1;
      for (std::size_t at = 0; at < cycles.size(); ++at)
        safe *= power(orbits[2 * at] - used[2 * at] + 2 * (orbits[2 * at + 1] - used[2 * at + 1]),
                      cycles[at].length);
      for (std::size_t at = 0; at < used.size() && safe == counted.safe; ++at)
        placements *= binomial(orbits[at], used[at]);
      if (safe == counted.safe) fixed += placements;
      grid.advance(used);
    }
    return fixed;
  };
  const double limbs = count_limbs(task, most) / 2;
  return {{entries * (passes + 100) * (20 + limbs) * seconds_per::word_operation, entries * (64 + 8 * limbs)},
          run};
}

/// Pieces within a smaller box leave safe the cells that share no plane with it, so a box that leaves enough
/// holds a witness. With no cell safe, the pieces fill the whole board along its shortest axis first.
std::vector<Cell> witness_by_planes(const Board& board, const Integer& p, const Integer& safe,
                                    const Context& context) {
  const std::vector<Integer>& sides = board.sides();
  Cell box = safe > 0 ? Cell(sides.size(), 1) : sides;
  const auto advance = [&](Cell& cell, const auto& end_of) {
    context.throw_if_stopped();
    auto axis = static_cast<std::size_t>(std::ranges::min_element(sides) - sides.begin());
    for (std::size_t left = sides.size(); left > 0 && ++cell[axis] > end_of(axis);
         --left, axis = (axis + 1) % sides.size())
      cell[axis] = 1;
  };
  const auto suits = [&] {
    Integer outside = 1;
    for (std::size_t axis = 0; axis < sides.size(); ++axis) outside *= sides[axis] - box[axis];
    return outside == safe && Board::box(box).cell_count() >= p;
  };
  while (!suits()) advance(box, [&](std::size_t axis) { return std::min(sides[axis], p); });
  std::vector<Cell> cells;
  for (Cell cell(sides.size(), 1); cells.size() < p;
       advance(cell, [&](std::size_t axis) { return box[axis]; }))
    cells.push_back(cell);
  std::ranges::sort(cells);
  return cells;
}

/// The estimate takes the best placement that the search knows to be optimal.
FixedCount fixed_by_tree(const SearchTask& task, const Symmetry& symmetry,
                         const std::shared_ptr<const OptimumSearch>& search, const Context& context) {
  const auto run = [=](const SearchOutcome& counted, const Context& running) {
    const Integer score =
        task.goal == SearchGoal::safest ? *counted.safe : counted.p.value_or(task.problem.p);
    SearchFindings fixed;
    WorkCounter work(running.with_progress({}), HUGE_VAL);
    run_branch_and_bound(task.goal, search->space().fixed_by(symmetry, running),
                         search->target_for(to_int64(score), SearchMode::count), fixed, work);
    return floor_of(fixed.placements);
  };
  const SearchTarget likely =
      search->target_for(search->given_score().value_or(search->best()), SearchMode::count);
  const SearchSpace space = search->space().fixed_by(symmetry, context);
  return {{search->is_solvable() ? estimate_branch_and_bound(task.goal, space, likely, context).seconds : 0,
           attack_graph_cost(task.problem).bytes},
          run};
}

/// Adds the classes, and for rooks the witness, to a plan whose outcome has `safe` and `placements`.
CountPlan with_other_columns(const SearchTask& task, Plan<SearchOutcome> plan, const Context& context) {
  const Problem& problem = task.problem;
  const std::vector<SymmetryClass> symmetries = symmetries_to_count(task);
  const bool by_planes = plane_support.includes(problem.features()) && attacks_only_axis_planes(problem) &&
                         attacks_own_cell(problem.model.own_cell());
  if (symmetries.empty()) return std::nullopt;
  constexpr int max_listed_pieces = 1'000'000;
  const bool lists = by_planes && task.wants.witness && problem.p <= max_listed_pieces;
  std::shared_ptr<OptimumSearch> search;
  std::vector<FixedCount> counts;
  for (const SymmetryClass& symmetry : std::span(symmetries).subspan(1)) {
    std::optional<FixedCount> fixed =
        by_planes ? fixed_by_planes(task, symmetry.member) : fixed_by_lines(task, symmetry.member, context);
    if (!fixed && !search) {
      if (!graph_is_quick(problem, context)) return std::nullopt;
      search = std::make_shared<OptimumSearch>(task, context);
      if (!search->given_score()) search->prepare(context);
    }
    counts.push_back(fixed ? *std::move(fixed) : fixed_by_tree(task, symmetry.member, search, context));
    plan.cost = one_after_another(plan.cost, counts.back().cost);
  }
  plan.run = [=, count = std::move(plan.run)](const Context& running) {
    SearchOutcome outcome = count(running);
    if (lists && outcome.placements > 0) {
      // The fewest that dominate are as many as the shortest side has cells.
      const Integer p =
          task.pieces == PieceCount::given ? problem.p : std::ranges::min(problem.board.sides());
      outcome.witness = witness_by_planes(problem.board, p, *outcome.safe, running);
    }
    outcome.classes = count_classes(symmetries, *outcome.placements, [&](std::size_t index) {
      return outcome.placements == 0 ? 0 : counts[index - 1].run(outcome, running);
    });
    return outcome;
  };
  return plan;
}

/// Sums entry f times C(f,p).
Integer dominating_from(const SignedSetCounts& counts, std::size_t p, const Context& context) {
  Integer sum = 0;
  Integer ways = 1;
  for (std::size_t free = p; free < counts.size(); ++free) {
    context.throw_if_stopped();
    sum += counts[free] * ways;
    ways *= free + 1;
    ways /= free + 1 - p;
  }
  return sum;
}

/// More pieces still dominate, so the fewest are found by doubling steps from a lower bound, and by
/// bisection.
SearchOutcome fewest_from(const SignedSetCounts& counts, std::size_t least, const Context& context) {
  SearchOutcome outcome{{}, 0, 0, {}, {}, {}, {}};
  for (std::size_t enough = counts.size(), step = 0; least < enough; step = std::min(2 * step + 1, enough)) {
    const std::size_t p = std::min(least + step, (least + enough) / 2);
    const Integer placements = dominating_from(counts, p, context);
    if (placements > 0) {
      outcome.p = enough = p;
      outcome.placements = placements;
    } else {
      least = p + 1;
    }
  }
  return outcome;
}

}  // namespace

CountPlan plan_distribution_count(const SearchTask& task, const Context& context) {
  if (task.goal == SearchGoal::peaceful || task.pieces != PieceCount::given) return std::nullopt;
  const auto end_row = [goal = task.goal](const Distribution& rows) {
    SearchOutcome outcome;
    outcome.safe = goal == SearchGoal::safest ? rows.back().safe : 0;
    const auto& row = goal == SearchGoal::safest ? rows.back() : rows.front();
    outcome.placements = row.safe == outcome.safe ? row.placements : 0;
    return outcome;
  };
  return with_other_columns(task, then(plan_distribution(task.problem, context), end_row), context);
}

CountPlan plan_signed_set_count(const SearchTask& task, const Context& context) {
  if (task.goal != SearchGoal::dominating) return std::nullopt;
  const Plan<SignedSetCounts> signed_sets = plan_signed_sets(task.problem, context);
  Integer least;
  Integer most;
  std::tie(least, most) = counted_pieces(task);
  const double cells = std::min(approximate(task.problem.board.cell_count()), 1e50);
  const double sums = task.pieces == PieceCount::optimum ? 2 : 1;
  const Cost summing{sums * cells * (100 + 6 * count_limbs(task, most)) * seconds_per::word_operation, 0};
  const auto run = [=](const Context& running) {
    const SignedSetCounts counts = signed_sets.run(running);
    if (task.pieces == PieceCount::optimum)
      return fewest_from(counts, static_cast<std::size_t>(least), running);
    const Integer placements = task.pieces == PieceCount::any
                                   ? horner(counts, Integer(2), Integer())
                                   : dominating_from(counts, static_cast<std::size_t>(most), running);
    return SearchOutcome{{}, 0, placements, {}, {}, {}, {}};
  };
  return with_other_columns(task, {{}, signed_sets.cost + summing, run}, context);
}

}  // namespace safesquares
