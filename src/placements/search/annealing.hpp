// Simulated annealing for placements that leave many cells safe. It proves nothing, and is seeded.
#pragma once

#include "placements/attack_graph.hpp"

namespace safesquares {

struct ScoredPlacement {
  Vertices pieces;
  std::size_t safe = 0;
};

/// The best that is met in about so many ticks, or until a stop request. It may be the start itself.
ScoredPlacement anneal(const AttackGraph& graph, const Vertices& start, double ticks, const Context& context);

}  // namespace safesquares
