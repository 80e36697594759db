// First placements, made in one pass over the cells in the grid's order. For kings they are optimal.
#pragma once

#include "placements/attack_graph.hpp"

namespace safesquares {

/// A placement that leaves nothing safe; empty if there is none.
Vertices greedy_cover(const AttackGraph& graph, const Context& context);
/// A peaceful placement to which no piece can be added.
Vertices greedy_peaceful(const AttackGraph& graph);

}  // namespace safesquares
