// Chooses how to find a distribution, and holds the short methods: by a census, along the frontier,
// by the definition, and by the walk over an army's placements.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "base/integers.hpp"
#include "base/polynomial.hpp"
#include "base/unit_costs.hpp"
#include "board/methods.hpp"
#include "census/pairs/pair_plan.hpp"
#include "placements/attack_graph.hpp"
#include "placements/changed_moves.hpp"
#include "placements/count/schedule.hpp"
#include "placements/distribution/distribution_plan.hpp"
#include "placements/distribution/methods.hpp"
#include "placements/judge.hpp"
#include "placements/search/army_walk.hpp"
#include "safesquares/distribution.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

PlacementCounts counts_from(const CensusPlan& census, const Integer& cells, const Context& context) {
  const Histogram histogram = census.run(context);
  PlacementCounts counts;
  for (std::size_t index = 0; index < histogram.size(); ++index) {
    context.throw_if_stopped();
    counts.emplace(cells - histogram.attackers[index], histogram.weights[index]);
  }
  return counts;
}

/// The census of pairs is ordered and pairs a cell with itself too, as independent pieces do.
PlacementCounts counts_of_two(const Problem& problem, const CensusPlan& singles, const CensusPlan& pairs,
                              const Context& context) {
  const Integer& cells = problem.board.cell_count();
  PlacementCounts counts = counts_from(pairs, cells, context);
  if (problem.independent()) return counts;
  for (const auto& [safe, on_one_cell] : counts_from(singles, cells, context)) counts[safe] -= on_one_cell;
  for (auto& [safe, ordered] : counts) ordered /= 2;
  return counts;
}

/// With every move turned round, a census counts the cells that are attacked: one piece leaves N - a cells
/// safe if its cell has a attackers there, and two leave N - u if their cells have u between them. Zero
/// pieces leave every cell safe, and no cell is safe from more pieces than would fit outside its attackers.
/// For any other number of pieces there is no plan.
std::optional<CountsPlan> plan_census_distribution(const Problem& problem, const Context& context) {
  const Integer& cells = problem.board.cell_count();
  const auto one_row = [&](const Integer& safe) {
    const auto run = [=](const Context& /*running*/) {
      return PlacementCounts{{safe, problem.placements()}};
    };
    return CountsPlan{{{}, {}, run}, 1};
  };
  if (problem.p.is_zero()) return one_row(cells);
  if (problem.p > 2 && (problem.independent() || problem.p * 2 < cells)) return std::nullopt;

  const bool turns = problem.p <= 2 && problem.features().has(Feature::one_sided_attack);
  const Problem counted = (turns ? with_moves(problem, reversed(problem.moves)) : problem).with_p(0);
  const CensusPlan singles = plan_census(counted, context);
  if (problem.p == 1) {
    const auto run = [=](const Context& running) { return counts_from(singles, cells, running); };
    return CountsPlan{{{}, singles.cost, run}, singles.bounds.entries};
  }
  if (problem.p == 2) {
    const CensusPlan pairs = plan_pair_census(counted, context);
    const auto run = [=](const Context& running) { return counts_of_two(problem, singles, pairs, running); };
    return CountsPlan{{{}, singles.cost + pairs.cost, run}, pairs.bounds.entries};
  }
  return problem.p + singles.bounds.least > cells ? std::optional(one_row(0)) : std::nullopt;
}

/// A state of the transfer matrix holds the attacked cells of the frontier and the pieces so far. Its weight
/// counts placements by the cells behind the frontier that are not safe. There is no plan where the frontier
/// is too wide.
std::optional<CountsPlan> plan_frontier_distribution(const Problem& problem, const Context& context) {
  if (!can_schedule(problem, context)) return std::nullopt;
  const auto most = static_cast<std::uint64_t>(problem.max_occupied());
  const std::uint64_t least = problem.independent() ? 0 : most;
  const auto k = static_cast<std::size_t>(problem.board.dimension());
  const std::optional<Schedule> schedule =
      make_schedule(SearchGoal::safest, problem, Symmetry::identity(k), context);
  if (!schedule) return std::nullopt;

  const std::uint64_t cells = schedule->cells;
  int max_attacked = 0;
  for (const ScheduleStep& step : schedule->steps)
    max_attacked = std::max(max_attacked, std::popcount(step.attacks));
  const Weights weights{true, std::min(cells, most * static_cast<std::uint64_t>(max_attacked)) + 1};
  const double counted = static_cast<double>(std::min(most, cells - least));
  const double bits =
      binomial_bits(static_cast<double>(cells), std::min(counted, static_cast<double>(cells) / 2));
  const auto run = [=](const Context& running) {
    SubsetTable table(most + 1);
    for (const auto& [pieces, paths] : count_by_unsafe_cells(*schedule, least, most, weights, running)) {
      for (std::size_t term = 0; term < paths.counts.size(); ++term)
        table[pieces][cells - paths.lowest - term] = paths.counts[term];
    }
    return counts_from_table(table, problem, running);
  };
  return CountsPlan{{{}, schedule_cost(*schedule, {weights, most, bits, 1 + counted / 2}), run},
                    static_cast<double>(weights.terms) + (problem.independent() ? counted : 0)};
}

std::optional<CountsPlan> plan_distribution_by_definition(const Problem& problem,
                                                          const Context& /*context*/) {
  const auto run = [=](const Context& running) {
    const AttackTable table(problem.board, problem.moves, problem.model.own_cell(), running);
    PlacementCounts counts;
    for_each_placement(table.grid(), problem.p, !problem.independent(),
                       [&](const CellList& /*cells*/, const std::vector<Point>& pieces) {
                         ++counts[count_safe_cells(table, pieces, running)];
                       });
    return counts;
  };
  return CountsPlan{{{}, listing_cost(problem, approximate(problem.p), problem.placement_bits()), run}};
}

/// If there is an `only_cell`, no other is counted as safe.
Plan<PlacementCounts> plan_army_counts(const Problem& army, const std::optional<Cell>& only_cell,
                                       const Context& context) {
  const Cost cost = army_walk_cost(army, SearchGoal::safest, context);
  return {"listing", cost, [=](const Context& running) {
            ArmyWalk walk{SearchGoal::safest};
            if (only_cell) walk.only_cell = cell_numbers(army.board, std::span(&*only_cell, 1)).front();
            ArmyFindings findings;
            WorkCounter work(running, cost.seconds);
            walk_army(army, walk, findings, work);
            PlacementCounts counts;
            for (std::size_t safe = 0; safe < findings.size(); ++safe)
              counts.emplace(safe, findings[safe].count);
            return counts;
          }};
}

/// The cost of holding, reducing and printing so many rows.
Cost rows_cost(const Problem& problem, double rows) {
  const double limbs = std::min(problem.placement_bits(), 1e100) / 64 + 1;
  // Each row takes a gcd and three conversions to decimal.
  const double seconds =
      (2 + limbs * std::pow(std::log2(limbs + 1), 2) / 10) * seconds_per::fraction_operation;
  return {std::min(rows, 1e100) * seconds, (std::min(rows, 1e100) + 4) * (400 + 96 * limbs)};
}

using DistributionMethod = Method<std::optional<CountsPlan>(const Problem&, const Context&)>;
constexpr std::array<DistributionMethod, 7> distribution_table{{
    {"census", any_distribution, plan_census_distribution},
    {"planes", plane_support, plan_plane_distribution},
    {"occupied-lines", line_support, plan_line_distribution},
    {"frontier", schedule_support, plan_frontier_distribution},
    {"subsets", any_distribution, plan_subset_distribution},
    {"portable", any_distribution, plan_subset_distribution},
    {"definition", any_distribution, plan_distribution_by_definition},
}};

Plan<PlacementCounts> plan_counts(const Problem& problem, const Context& context) {
  const auto& [census, planes, lines, frontier, subsets, portable, definition] = distribution_table;
  const Features features = problem.features();
  // The army's walk serves what no other method supports, whichever is forced.
  check_supported(features, any_distribution | support::armies, "the distribution");
  if (!any_distribution.includes(features)) return plan_army_counts(problem, std::nullopt, context);

  std::vector<Plan<PlacementCounts>> plans;
  const auto consider = [&](const DistributionMethod& method) {
    std::optional<CountsPlan> plan = method.offer(features, problem, context);
    if (plan && plan->rows > 0) plan->cost = plan->cost + rows_cost(problem, plan->rows);
    if (plan) plans.push_back({plan->method, plan->cost, std::move(plan->run)});
    return plan.has_value();
  };
  if (by_definition(context) && consider(definition)) return plans.front();
  const auto wanted = forced_method(context, distribution_methods());
  if (!wanted || wanted == census.name) consider(census);
  consider(planes);
  consider(lines);
  // Planning a frontier or a walk takes about so long, which a quicker method makes needless.
  const double frontier_planning_seconds =
      std::clamp(1e-5 * approximate(problem.board.cell_count()), 0.002, 1.0);
  const double walk_planning_seconds =
      std::clamp(count_from_bits(problem.placement_bits()) * seconds_per_tick / 10, 0.002, 0.1) +
      4 * attack_graph_cost(problem).seconds;
  const auto all_take = [&](double seconds) {
    return std::ranges::all_of(plans, [&](const auto& plan) { return plan.cost.seconds > seconds; });
  };
  const bool follows_frontier =
      (wanted ? wanted == frontier.name : all_take(frontier_planning_seconds)) && consider(frontier);
  if (plans.empty() || wanted == subsets.name || wanted == portable.name ||
      (has_graph(problem.board) && all_take(walk_planning_seconds)))
    consider(wanted == portable.name ? portable : subsets);
  if (!follows_frontier) {
    const auto quickest =
        std::ranges::min_element(plans, {}, [](const auto& plan) { return plan.cost.seconds; });
    if (quickest->method == subsets.name) refuse_without_lines(problem, true, quickest->cost, context);
    refuse_without_frontier(SearchGoal::safest, problem, quickest->cost, context);
  }
  consider(definition);
  return choose(std::move(plans), distribution_methods(), context);
}

Distribution to_rows(const PlacementCounts& counts, const Integer& total, const Context& context) {
  Distribution rows;
  Integer sum = 0;
  for (const auto& [safe, placements] : counts) {
    context.throw_if_stopped();
    if (placements > 0) rows.push_back({safe, placements, fraction(placements, total)});
    sum += abs(placements);
  }
  if (sum != total) throw InternalError("the distribution does not add up to the number of placements");
  return rows;
}

}  // namespace

Integer placements_on(const Integer& cells, const Problem& problem) {
  if (!problem.independent()) return binomial(cells, problem.p);
  if (cells <= 1) return problem.p.is_zero() ? 1 : cells;
  return power(cells, static_cast<std::uint64_t>(to_int64(problem.p)));
}

PlacementCounts counts_from_table(const SubsetTable& table, const Problem& problem, const Context& context) {
  if (!problem.independent()) return {table.back().begin(), table.back().end()};
  // Independent pieces occupy a given set of j cells in as many ways as the j-th difference of x^p at 0.
  std::vector<Integer> differences;
  while (differences.size() < table.size()) {
    context.throw_if_stopped();
    differences.push_back(placements_on(differences.size(), problem));
  }
  to_forward_differences(differences, &context);
  PlacementCounts counts;
  for (std::size_t size = 0; size < table.size(); ++size) {
    for (const auto& [safe, sets] : table[size]) {
      context.throw_if_stopped();
      counts[safe] += sets * differences[size];
    }
  }
  return counts;
}

void substitute_x_less_one(std::vector<Integer>& terms, const Context& context) {
  for (std::size_t done = 0; done < terms.size(); ++done) {
    context.throw_if_stopped();
    for (std::size_t index = terms.size() - 1; index > done; --index) terms[index - 1] -= terms[index];
  }
}

std::span<const std::string_view> distribution_methods() {
  static const std::vector<std::string_view> names = method_names(distribution_table);
  return names;
}

Plan<Distribution> plan_distribution(const Problem& problem, const Context& context) {
  const Plan<PlacementCounts> counts = plan_counts(problem, context);
  return {counts.method, counts.cost, [=](const Context& running) {
            return to_rows(counts.run(running), problem.placements(), running);
          }};
}

Plan<Rational> plan_chance_by_listing(const Problem& army, const Cell& cell, const Context& context) {
  return then(plan_army_counts(army, cell, context),
              [army](const PlacementCounts& counts) { return fraction(counts.at(1), army.placements()); });
}

Distribution distribution(const Board& board, const Piece& piece, const Integer& p, const Model& model,
                          const Context& context) {
  return execute(plan_distribution(Problem(board, piece, p, model), context), context, "the distribution");
}

}  // namespace safesquares
