#include "safesquares/distribution.hpp"

#include <array>
#include <cmath>

#include "base/integers.hpp"
#include "placements/attack_graph.hpp"
#include "placements/count/piece_sweeps.hpp"
#include "placements/count/schedule.hpp"
#include "placements/definition.hpp"
#include "placements/distribution/census_distribution.hpp"
#include "placements/distribution/frontier_distribution.hpp"
#include "placements/distribution/plane_distribution.hpp"
#include "placements/distribution/subset_distribution.hpp"
#include "placements/search/army_walk.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// The twin: every placement is listed.
Plan<PlacementCounts> plan_distribution_by_definition(const Problem& problem) {
  const Cost cost = listing_cost(problem, approximate(problem.p), problem.placement_bits());
  return {"definition", cost, [=](const Context& running) {
            const AttackTable table(problem.board, problem.moves, problem.model.own_cell(), running);
            PlacementCounts counts;
            for_each_placement(table.grid(), problem.p, !problem.independent(),
                               [&](const CellList& /*cells*/, const std::vector<Point>& pieces) {
                                 ++counts[count_safe_cells(table, pieces, running)];
                               });
            return counts;
          }};
}

Plan<PlacementCounts> plan_counts(const Problem& problem, const Piece& piece, const Context& context) {
  if (by_definition(context)) return plan_distribution_by_definition(problem);
  std::vector<Plan<PlacementCounts>> plans;
  const auto wanted = forced_method(context, distribution_methods());
  if (!wanted || wanted == "census") {
    if (auto plan = plan_census_distribution(problem, piece, context)) plans.push_back(std::move(*plan));
  }
  if (attacks_only_axis_planes(problem)) plans.push_back(plan_plane_distribution(problem));
  // Planning a sweep or a walk takes a moment, which a quick method makes needless.
  const auto all_take = [&](double seconds) {
    return std::ranges::all_of(plans, [&](const auto& plan) { return plan.cost.seconds > seconds; });
  };
  if (wanted ? wanted == "frontier" : all_take(1)) {
    if (auto plan = plan_frontier_distribution(problem, context)) plans.push_back(std::move(*plan));
  }
  const bool slow = all_take(0.1 + 4 * attack_graph_cost(problem).seconds);
  if (plans.empty() || wanted == "subsets" || portable_code(context) ||
      (slow && problem.board.cell_count() <= most_graph_cells)) {
    plans.push_back(plan_subset_distribution(problem, context));
    if (portable_code(context)) plans.back().method = *wanted;
  }
  if (std::ranges::count(plans, "frontier", &Plan<PlacementCounts>::method) == 0 &&
      problem.board.cell_count() <= most_graph_cells) {
    const auto quickest =
        std::ranges::min_element(plans, {}, [](const auto& plan) { return plan.cost.seconds; });
    const int width = width_beside_count(static_cast<std::uint64_t>(problem.max_occupied()));
    refuse_without_frontier(SearchGoal::safest, problem, width, quickest->cost, context);
  }
  plans.push_back(plan_distribution_by_definition(problem));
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

Cost placement_counts_cost(const Problem& problem, double rows) {
  const double limbs = std::min(problem.placement_bits(), 1e100) / 64 + 1;
  // A gcd and three conversions to decimal for each row.
  const double seconds = 2e-6 + 4e-7 * limbs * std::pow(std::log2(limbs + 1), 2) / 4;
  return {std::min(rows, 1e100) * seconds, (std::min(rows, 1e100) + 4) * (400 + 96 * limbs)};
}

std::span<const std::string_view> distribution_methods() {
  static constexpr std::array<std::string_view, 6> methods{"census",  "planes",   "frontier",
                                                           "subsets", "portable", "definition"};
  return methods;
}

Plan<Distribution> plan_distribution(const Problem& problem, const Context& context) {
  if (problem.has_several_kinds()) return plan_army_distribution(problem, context);
  const Plan<PlacementCounts> counts = plan_counts(problem, problem.kinds.front().piece, context);
  return {counts.method, counts.cost, [=](const Context& running) {
            return to_rows(counts.run(running), problem.placements(), running);
          }};
}

Distribution distribution(const Board& board, const Piece& piece, const Integer& p, const Model& model,
                          const Context& context) {
  return execute(plan_distribution(Problem(board, piece, p, model), context), context, "the distribution");
}

}  // namespace safesquares
