// The census: how many cells have each number of attackers. A cell's attackers are the cells from which a
// piece would make it unsafe; under a one-sided piece they are not the cells that it attacks.
//
// Every count follows the model's own-cell rule. It is for the union of the problem's kinds, and ignores
// their numbers, blocking and a coin.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/histogram.hpp"
#include "base/plan.hpp"
#include "board/problem.hpp"
#include "census/census_job.hpp"
#include "safesquares/census.hpp"

namespace safesquares {

struct CensusPlan : Plan<Histogram> {
  HistogramBounds bounds;
};

/// The names that `Context::with_method` can force here.
std::span<const std::string_view> census_methods();

/// Bounds on the census, which no method changes.
HistogramBounds census_bounds(const Problem& problem, const Context& context);

CensusPlan plan_census(const Problem& problem, const Context& context);

Plan<std::vector<RingRow>> plan_census_by_ring(const Problem& problem, const Context& context);
/// How many rows the census by ring has.
Integer count_rings(const Board& board);

Plan<Integer> plan_attackers(const Problem& problem, const Cell& cell, const Context& context);

/// A map serves callers that will ask about most cells. The cost includes so many questions, or else one
/// about each cell.
Plan<AttackerMap> plan_attacker_map(const Problem& problem, const Context& context,
                                    std::optional<double> questions = {});

}  // namespace safesquares
