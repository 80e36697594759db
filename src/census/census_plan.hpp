// Chooses how to count attackers. Every count here follows the model's own-cell rule.
#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "base/histogram.hpp"
#include "base/plan.hpp"
#include "board/problem.hpp"
#include "safesquares/census.hpp"

namespace safesquares {

struct CensusPlan : Plan<Histogram> {
  HistogramShape shape;
};

/// The attackers of any cell of the board, quickly. Safe to call from several threads.
using AttackerMap = std::function<Integer(const Cell&)>;

/// The names that `Context::with_method` can force here.
std::span<const std::string_view> census_methods();

/// Bounds on the census, which no method changes.
HistogramShape census_shape(const Problem& problem, const Context& context);

CensusPlan plan_census(const Problem& problem, const Context& context);

Plan<std::vector<RingRow>> plan_census_by_ring(const Problem& problem, const Context& context);
/// How many rows the census by ring has.
Integer count_rings(const Board& board);

Plan<Integer> plan_attackers(const Problem& problem, const Cell& cell, const Context& context);

/// For callers that will ask about most cells. The cost includes asking once about each.
Plan<AttackerMap> plan_attacker_map(const Problem& problem, const Context& context);

}  // namespace safesquares
