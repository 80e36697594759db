#include "placements/distribution/frontier_distribution.hpp"

#include <algorithm>

#include "base/integers.hpp"
#include "placements/count/piece_sweeps.hpp"
#include "placements/count/sweep_cost.hpp"
#include "placements/distribution/subset_distribution.hpp"

namespace safesquares {

std::optional<Plan<PlacementCounts>> plan_frontier_distribution(const Problem& problem,
                                                                const Context& context) {
  if (!can_schedule(problem, context)) return std::nullopt;
  const auto most = static_cast<std::uint64_t>(problem.max_occupied());
  const std::uint64_t least = problem.independent() ? 0 : most;
  const auto k = static_cast<std::size_t>(problem.board.dimension());
  const std::optional<Schedule> schedule =
      make_schedule(SearchGoal::safest, problem, Attacks(problem.board, problem.moves, context),
                    Symmetry::identity(k), width_beside_count(most), context);
  if (!schedule) return std::nullopt;

  const std::uint64_t cells = schedule->cells;
  int most_attacked = 0;
  for (const SweepStep& step : schedule->steps)
    most_attacked = std::max(most_attacked, std::popcount(step.attacks));
  const Weights weights{true, std::min(cells, most * static_cast<std::uint64_t>(most_attacked)) + 1};
  const auto rows = static_cast<double>(weights.terms);
  const double counted = static_cast<double>(std::min(most, cells - least));
  const double bits =
      binomial_bits(static_cast<double>(cells), std::min(counted, static_cast<double>(cells) / 2));
  const Cost cost = sweep_cost(*schedule, {weights, most, bits, 1 + counted / 2}) +
                    placement_counts_cost(problem, problem.independent() ? rows + counted : rows);
  return Plan<PlacementCounts>{
      "frontier", cost, [=](const Context& running) {
        SubsetTable table(most + 1);
        for (const auto& [pieces, paths] : sweep_unsafe_cells(*schedule, least, most, weights, running)) {
          for (std::size_t term = 0; term < paths.counts.size(); ++term)
            table[pieces][cells - paths.lowest - term] = paths.counts[term];
        }
        if (problem.independent()) return weigh_by_surjections(table, problem.p, running);
        return PlacementCounts(table.back().begin(), table.back().end());
      }};
}

}  // namespace safesquares
