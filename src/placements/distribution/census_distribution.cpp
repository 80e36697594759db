#include "placements/distribution/census_distribution.hpp"

#include "census/pairs/pair_plan.hpp"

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

Plan<PlacementCounts> plan_one_row(const Problem& problem, const Integer& safe) {
  return {"census", placement_counts_cost(problem, 1), [=](const Context& /*running*/) {
            return PlacementCounts{{safe, problem.placements()}};
          }};
}

Plan<PlacementCounts> plan_one_piece(const Problem& problem, const CensusPlan& singles) {
  return {"census", singles.cost + placement_counts_cost(problem, singles.shape.entries),
          [=](const Context& running) { return counts_from(singles, problem.board.cell_count(), running); }};
}

/// The census of pairs is ordered and pairs a cell with itself too, as independent pieces do.
Plan<PlacementCounts> plan_two_pieces(const Problem& problem, const CensusPlan& singles,
                                      const CensusPlan& pairs) {
  return {"census", singles.cost + pairs.cost + placement_counts_cost(problem, pairs.shape.entries),
          [=](const Context& running) {
            const Integer& cells = problem.board.cell_count();
            PlacementCounts counts = counts_from(pairs, cells, running);
            if (problem.independent()) return counts;
            for (const auto& [safe, on_one_cell] : counts_from(singles, cells, running))
              counts[safe] -= on_one_cell;
            for (auto& [safe, ordered] : counts) ordered /= 2;
            return counts;
          }};
}

}  // namespace

std::optional<Plan<PlacementCounts>> plan_census_distribution(const Problem& problem, const Piece& piece,
                                                              const Context& context) {
  const Integer& cells = problem.board.cell_count();
  if (problem.p.is_zero()) return plan_one_row(problem, cells);
  if (problem.p > 2 && (problem.independent() || problem.p * 2 < cells)) return std::nullopt;

  const CensusPlan singles = plan_census({problem.board, piece, problem.model}, context);
  if (problem.p == 1) return plan_one_piece(problem, singles);
  if (problem.p == 2) {
    return plan_two_pieces(problem, singles,
                           plan_pair_census({problem.board, piece, problem.model}, context));
  }
  return problem.p + singles.shape.least > cells ? std::optional(plan_one_row(problem, 0)) : std::nullopt;
}

}  // namespace safesquares
