// Clusters are the sets of cells that attacks connect. Each is listed once, with its least cell at the origin
// (Redelmeier's method), and stands for all its translates on the board.
#pragma once

#include <cstdint>
#include <map>
#include <utility>

#include "placements/count/attacks.hpp"

namespace safesquares {

inline constexpr int most_cluster_cells = 8;

/// A number of cells, and who attacks whom: cell i has i bits, for the cells before it, from bit i(i-1)/2 on.
using ClusterGraph = std::pair<std::size_t, std::uint32_t>;

/// For the clusters of 2 to p cells. On a box, how many have each graph; on a torus, how many of those that
/// hold one given cell.
std::map<ClusterGraph, Integer> tally_clusters(const Problem& problem, const Context& context);

/// Empty if a cluster's surroundings have too many cells to number.
std::optional<Cost> cluster_tally_cost(const Problem& problem, double displacements, const Context& context);

}  // namespace safesquares
