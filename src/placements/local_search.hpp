// Good placements, found quickly and without proof. They give a search its first bound, its estimate, and
// something to report if it is stopped early. All randomness is seeded.
#pragma once

#include <vector>

#include "placements/attack_graph.hpp"

namespace safesquares {

using Vertices = std::vector<std::size_t>;

struct ScoredPlacement {
  Vertices pieces;
  std::size_t safe = 0;
};

/// A placement that leaves nothing safe; empty if there is none.
Vertices greedy_cover(const AttackGraph& graph, const Context& context);

enum class Wanted { most_safe, fewest_safe };

/// The best that simulated annealing meets in about so many ticks, which may be the start itself.
ScoredPlacement anneal(const AttackGraph& graph, const Vertices& start, Wanted wanted, double ticks,
                       const Context& context);

}  // namespace safesquares
