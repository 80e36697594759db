#include "safesquares/distribution.hpp"

#include <array>
#include <cmath>

#include "numbers/integers.hpp"
#include "placements/attack_graph.hpp"
#include "placements/census_distribution.hpp"
#include "placements/definition.hpp"
#include "placements/plane_distribution.hpp"
#include "placements/subset_distribution.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

Plan<PlacementCounts> plan_counts(const PlacementProblem& problem, const Piece& piece,
                                  const Context& context) {
  const std::string& wanted = context.method();
  if (wanted == "definition") return plan_distribution_by_definition(problem);
  std::vector<Plan<PlacementCounts>> plans;
  if (auto plan = plan_census_distribution(problem, piece, context)) plans.push_back(std::move(*plan));
  if (attacks_only_axis_planes(problem)) plans.push_back(plan_plane_distribution(problem));
  // Planning a walk takes a moment, which a quick formula makes needless.
  const bool slow = std::ranges::all_of(plans, [](const auto& plan) { return plan.cost.seconds > 1; });
  if (plans.empty() || wanted == "subsets" || wanted == "portable" ||
      (slow && problem.board.cell_count() <= most_graph_cells)) {
    plans.push_back(plan_subset_distribution(problem, context));
    if (wanted == "portable") plans.back().method = wanted;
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

Cost placement_counts_cost(const PlacementProblem& problem, double rows) {
  const double limbs = std::min(problem.placement_bits(), 1e100) / 64 + 1;
  // A gcd and three conversions to decimal for each row.
  const double seconds = 2e-6 + 4e-7 * limbs * std::pow(std::log2(limbs + 1), 2) / 4;
  return {std::min(rows, 1e100) * seconds, (std::min(rows, 1e100) + 4) * (400 + 96 * limbs)};
}

std::span<const std::string_view> distribution_methods() {
  static constexpr std::array<std::string_view, 5> methods{"census", "planes", "subsets", "portable",
                                                           "definition"};
  return methods;
}

Plan<Distribution> plan_distribution(const Board& board, const Piece& piece, const Integer& p,
                                     const Model& model, const Context& context) {
  const PlacementProblem problem(board, piece, p, model);
  const Plan<PlacementCounts> counts = plan_counts(problem, piece, context);
  return {counts.method, counts.cost, [=](const Context& running) {
            return to_rows(counts.run(running), problem.placements(), running);
          }};
}

Distribution distribution(const Board& board, const Piece& piece, const Integer& p, const Model& model,
                          const Context& context) {
  return execute(plan_distribution(board, piece, p, model, context), context, "the distribution",
                 try_simulating);
}

}  // namespace safesquares
