// Counts sets of cells by their size and by the number of cells that pieces on them leave safe.
#pragma once

#include <map>
#include <vector>

#include "placements/attack_graph.hpp"
#include "placements/work_counter.hpp"

namespace safesquares {

/// So many sets for each number of safe cells.
using SafeCounts = std::map<std::size_t, Integer>;
/// By the size of the sets.
using SubsetTable = std::vector<SafeCounts>;

/// The sets to count: those of at most `most_size` cells, that leave at least `least_safe`.
struct WalkLimits {
  std::size_t most_size = 0;
  std::size_t least_safe = 0;
};

/// The table ends at the largest size that occurs. `least_safe` is at most the graph's size.
SubsetTable walk_subsets(const AttackGraph& graph, WalkLimits limits, WorkCounter& work);
double walk_seconds(const AttackGraph& graph, WalkLimits limits, const Context& context);

}  // namespace safesquares
