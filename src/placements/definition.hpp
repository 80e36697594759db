// The brute-force twins: every placement is listed, and every cell is tested against every piece.
#pragma once

#include <span>

#include "board/attack_table.hpp"
#include "placements/distribution_plan.hpp"
#include "placements/search_plan.hpp"

namespace safesquares {

std::int64_t count_safe_cells(const AttackTable& table, std::span<const Point> pieces,
                              const Context& context);
/// The time for that.
double safe_cells_seconds(const Board& board, double pieces);

Plan<PlacementCounts> plan_distribution_by_definition(const PlacementProblem& problem);

Plan<SearchResult> plan_search_by_definition(SearchGoal goal, const PlacementProblem& problem,
                                             const Context& context);

}  // namespace safesquares
