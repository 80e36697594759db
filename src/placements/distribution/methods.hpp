// The methods of a distribution that have files of their own, and the tables that they pass around.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "placements/attack_graph.hpp"
#include "placements/backtracking.hpp"

namespace safesquares {

/// The placements for each number of safe cells. Entries may be zero.
using PlacementCounts = std::map<Integer, Integer>;
/// The cost leaves out the rows that are made of the counts; `rows` says about how many there are.
struct CountsPlan : Plan<PlacementCounts> {
  double rows = 0;
};

/// This closed form applies to a piece that attacks just its axis planes.
std::optional<CountsPlan> plan_plane_distribution(const Problem& problem, const Context& context);
/// These walks over subsets always apply, but the planning throws for a board that has no graph.
std::optional<CountsPlan> plan_subset_distribution(const Problem& problem, const Context& context);

/// The sets of cells for each number of cells that pieces on them leave safe.
using SafeCounts = std::map<std::size_t, Integer>;
/// The index is the size of the sets.
using SubsetTable = std::vector<SafeCounts>;

/// The counts of p pieces, from a table that ends at the most cells that they can occupy.
PlacementCounts counts_from_table(const SubsetTable& table, const Problem& problem, const Context& context);

/// The rows `least` .. `most` of the table. Those below `split` come from the left side of the identity in
/// subset_distribution.cpp, and the rest from its right side.
struct RowRange {
  std::size_t least = 0;
  std::size_t most = 0;
  /// The split lies from max(least, 1) to most + 1.
  std::size_t split = 1;
};

/// Rows below `least` may be empty.
SubsetTable subset_rows(const AttackGraph& graph, RowRange range, WorkCounter& work);

}  // namespace safesquares
