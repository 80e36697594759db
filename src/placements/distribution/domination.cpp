// Chooses how to find the signed counts, holds the short methods, and takes the cover time from them.
//
// By inclusion and exclusion over the cells that stay safe, the signed counts are the coefficients of
// D(y - 1), where D counts the dominating sets by size. In the same way the cover time is a signed sum of the
// times until a piece first lands among a = N - f given cells.
#include "placements/distribution/domination.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <set>
#include <utility>

#include "base/integers.hpp"
#include "base/polynomial.hpp"
#include "base/unit_costs.hpp"
#include "board/board.hpp"
#include "board/methods.hpp"
#include "census/census_plan.hpp"
#include "placements/count/schedule.hpp"
#include "placements/distribution/methods.hpp"
#include "placements/judge.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

SignedPlan plan_frontier_signed_sets(const Problem& problem, const Context& context) {
  if (!can_schedule(problem, context)) return std::nullopt;
  const Symmetry identity = Symmetry::identity(static_cast<std::size_t>(problem.board.dimension()));
  const std::optional<Schedule> schedule = make_schedule(SearchGoal::dominating, problem, identity, context);
  if (!schedule) return std::nullopt;
  const Weights weights{true, schedule->cells + 1};
  const auto run = [=](const Context& running) {
    const PathCounts paths =
        count_by_degree(SearchGoal::dominating, *schedule, DegreeOf::pieces, weights, running);
    SignedSetCounts counts(weights.terms);
    for (std::size_t p = 0; p < counts.size(); ++p) counts[p] = paths.at(p);
    substitute_x_less_one(counts, running);
    return counts;
  };
  const auto cells = static_cast<double>(schedule->cells);
  const Cost substituting{cells * cells * (10 + cells / 128) * seconds_per::word_operation,
                          cells * (100 + cells / 2)};
  return Plan<SignedSetCounts>{
      {}, schedule_cost(*schedule, {weights, schedule->cells, cells}) + substituting, run};
}

/// No sets cancel within the first pick's orbit, so a component may do better without its symmetry.
struct SignedWalks {
  SignedWalks(const Problem& problem, const Context& context)
      : parts(components_of(attack_graph(problem, context), context)) {
    for (AttackGraph& part : parts) {
      const double with_orbits = signed_walk_seconds(part, context);
      std::vector<Orbit> orbits = std::exchange(part.orbits, {});
      for (std::size_t vertex = 0; vertex < part.size(); ++vertex)
        part.orbits.push_back({vertex, vertex + 1});
      const double without = signed_walk_seconds(part, context);
      if (with_orbits < without) part.orbits = std::move(orbits);
      seconds += std::min(with_orbits, without);
    }
  }

  std::vector<AttackGraph> parts;
  double seconds = 0;
};

SignedPlan plan_subset_signed_sets(const Problem& problem, const Context& context) {
  if (!has_graph(problem.board)) return std::nullopt;
  const double cells = approximate(problem.board.cell_count());
  std::shared_ptr<const SignedWalks> planned;
  if (graph_is_quick(problem, context)) planned = std::make_shared<SignedWalks>(problem, context);
  const double walking = planned ? planned->seconds : count_from_bits(cells) * seconds_per_tick;
  const auto run = [=](const Context& running) {
    const auto walks = planned ? planned : std::make_shared<SignedWalks>(problem, running);
    WorkCounter work(running, walks->seconds);
    SignedSetCounts counts{1};
    for (const AttackGraph& part : walks->parts)
      counts = series_product(walk_signed_sets(part, work), counts, counts.size() + part.size(), &running);
    return counts;
  };
  const Cost joining{cells * cells * (10 + cells / 128) * seconds_per::word_operation,
                     context.threads() * (2e4 + 5e3 * cells)};
  return Plan<SignedSetCounts>{{}, attack_graph_cost(problem) + joining + Cost{walking}, run};
}

SignedPlan plan_signed_sets_by_definition(const Problem& problem, const Context& /*context*/) {
  const auto run = [=](const Context& running) {
    const AttackTable table(problem.board, problem.moves, problem.model.own_cell(), running);
    SignedSetCounts counts(static_cast<std::size_t>(problem.board.cell_count()) + 1);
    for (std::size_t p = 0; p < counts.size(); ++p) {
      for_each_placement(table.grid(), p, true,
                         [&](const CellList& /*cells*/, const std::vector<Point>& pieces) {
                           if (count_safe_cells(table, pieces, running) == 0) ++counts[p];
                         });
    }
    substitute_x_less_one(counts, running);
    return counts;
  };
  const double cells = std::min(approximate(problem.board.cell_count()), 1e50);
  return Plan<SignedSetCounts>{{}, listing_cost(problem, cells / 2, cells), run};
}

constexpr std::array<Method<SignedPlan(const Problem&, const Context&)>, 5> domination_table{{
    {"planes", plane_support, plan_plane_signed_sets},
    {"occupied-lines", line_support, plan_line_signed_sets},
    {"frontier", schedule_support, plan_frontier_signed_sets},
    {"subsets", any_distribution, plan_subset_signed_sets},
    {"definition", any_distribution, plan_signed_sets_by_definition},
}};

/// The sum of counts[f] term(f) over first <= f < last. Halving keeps most of the fractions short.
template <typename Term>
Rational signed_sum(const SignedSetCounts& counts, std::size_t first, std::size_t last, const Term& term,
                    const Context& context) {
  if (last == first + 1) return counts[first].is_zero() ? Rational() : counts[first] * term(first);
  context.throw_if_stopped();
  const std::size_t middle = (first + last) / 2;
  return signed_sum(counts, first, middle, term, context) + signed_sum(counts, middle, last, term, context);
}

/// The time T until a piece lands among a cells has E T = N/a and E T(T+1) = 2 (N/a)^2 for independent
/// pieces. On distinct cells these are (N+1)/(a+1) and 2 (N+1)(N+2)/((a+1)(a+2)).
CoverTime cover_time_from(const SignedSetCounts& counts, bool independent, const Context& context) {
  const std::size_t cells = counts.size() - 1;
  const auto ratio = [&](std::size_t free, std::size_t more) {
    const std::size_t top = cells + (independent ? 0 : more);
    return fraction(top, top - free);
  };
  const auto first = [&](std::size_t free) { return ratio(free, 1); };
  const auto second = [&](std::size_t free) -> Rational { return 2 * ratio(free, 1) * ratio(free, 2); };
  const Rational mean = -signed_sum(counts, 0, cells, first, context);
  return {mean, -signed_sum(counts, 0, cells, second, context) - mean - fraction_power(mean, 2)};
}

/// Tries at most so many cells, from the middle on. On each axis they lie within `radius` of an end, the
/// middle or a hole, since that is where attackers run out.
std::optional<Cell> find_unattacked(const Board& board, const AttackerMap& attackers, std::int64_t radius,
                                    std::int64_t tries, const Context& context) {
  std::vector<std::set<Integer>> axes;
  Cell middle;
  for (const Integer& side : board.sides()) {
    std::set<Integer> anchors{1, middle.emplace_back((side + 1) / 2), side};
    for (const Cell& hole : board.holes()) anchors.insert(hole[axes.size()]);
    std::set<Integer>& near = axes.emplace_back();
    Integer x = 1;
    for (const Integer& anchor : anchors) {
      for (x = std::max<Integer>(x, anchor - radius); x <= side && x <= anchor + radius; ++x) near.insert(x);
    }
  }
  for (Cell cell = middle; tries-- > 0;) {
    context.throw_if_stopped();
    if (!std::ranges::binary_search(board.holes(), cell) && attackers(cell).is_zero()) return cell;
    std::size_t axis = axes.size();
    for (; axis > 0; --axis) {
      Integer& x = cell[axis - 1];
      x = x == board.sides()[axis - 1] ? 1 : *axes[axis - 1].upper_bound(x);
      if (x != middle[axis - 1]) break;
    }
    if (axis == 0) break;
  }
  return std::nullopt;
}

}  // namespace

std::span<const std::string_view> domination_methods() {
  static const std::vector<std::string_view> names = method_names(domination_table);
  return names;
}

Plan<SignedSetCounts> plan_signed_sets(const Problem& problem, const Context& context) {
  const Features features = problem.features();
  check_supported(features, any_distribution, "the cover time");
  const Problem empty = problem.with_p(0);
  const auto wanted = forced_method(context, domination_methods());
  const double planning_seconds = std::min(1.0, 1e-4 * approximate(problem.board.cell_count()));
  std::vector<Plan<SignedSetCounts>> plans;
  for (const auto& method : domination_table) {
    // The table ascends by the time that planning takes, which a quick plan makes needless.
    if (!wanted && !plans.empty() && plans.back().cost.seconds < planning_seconds) break;
    if (SignedPlan plan = method.offer(features, empty, context)) plans.push_back(*std::move(plan));
  }
  return choose(std::move(plans), domination_methods(), context);
}

void check_coverable(const Problem& problem, const Context& context) {
  const Problem empty = problem.with_p(0);
  if (attacks_own_cell(problem.model.own_cell()) || census_bounds(empty, context).least > 0) return;
  const Context automatic = context.with_method("auto").with_progress({});
  constexpr std::string_view job = "looking for a cell without attackers";
  const auto look = [&](std::int64_t radius, std::int64_t tries) {
    const AttackerMap attackers =
        execute(plan_attacker_map(empty, automatic, static_cast<double>(tries)), automatic, job);
    const std::optional<Cell> cell = find_unattacked(problem.board, attackers, radius, tries, context);
    if (cell) throw InputError(describe_cell(*cell) + " has no attacker, so the board is never covered");
  };
  // This first look spares the census, which may be out of reach.
  look(0, 100);
  // Each cell has as much room as the middle one, in one sense of each axis.
  if ((support::symmetric_pieces | support::whole_board).includes(problem.features())) return;
  const auto census = execute<Histogram>(plan_census(empty, automatic), automatic, job);
  if (census.attackers[0] > 0) return;
  for (std::int64_t radius = 1; radius <= 1024; radius *= 4) look(radius, 250'000);
  throw InputError(fmt::format("the board is never covered, since {} of its cells cannot be attacked",
                               brief(census.weights[0])));
}

Plan<CoverTime> plan_cover_time(const Problem& problem, const Context& context) {
  check_coverable(problem, context);
  const Plan<SignedSetCounts> counts = plan_signed_sets(problem, context);
  if (counts.method != "planes") refuse_without_lines(problem, false, counts.cost, context);
  // The variance's denominator divides the square of lcm(1 .. N + 2), which has about 3N bits.
  const double cells = std::min(approximate(problem.board.cell_count()), 1e50);
  const Cost summing{cells * 2 * seconds_per::fraction_operation + 100 * seconds_per::product_tree(3 * cells),
                     20 * cells};
  return {counts.method, counts.cost + summing, [=](const Context& running) {
            return cover_time_from(counts.run(running), problem.independent(), running);
          }};
}

}  // namespace safesquares
