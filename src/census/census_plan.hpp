// Chooses how to count attackers. Every count here follows the model's own-cell rule.
#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "base/histogram.hpp"
#include "base/plan.hpp"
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
HistogramShape census_shape(const Board& board, const Piece& piece, const Model& model,
                            const Context& context);

CensusPlan plan_census(const Board& board, const Piece& piece, const Model& model, const Context& context);

Plan<std::vector<RingRow>> plan_census_by_ring(const Board& board, const Piece& piece, const Model& model,
                                               const Context& context);
/// How many rows the census by ring has.
Integer count_rings(const Board& board);

Plan<Integer> plan_attackers(const Board& board, const Piece& piece, const Cell& cell, const Model& model,
                             const Context& context);

/// For callers that will ask about most cells. The cost includes asking once about each.
Plan<AttackerMap> plan_attacker_map(const Board& board, const Piece& piece, const Model& model,
                                    const Context& context);

}  // namespace safesquares
