// The distribution for leapers and kings, from one sweep. A state holds the attacked cells of the frontier
// and the pieces so far, and its weight counts placements by the cells behind the frontier that are not safe.
#pragma once

#include <optional>

#include "placements/distribution/distribution_plan.hpp"

namespace safesquares {

/// Empty for other pieces, and where the frontier is too wide.
std::optional<Plan<PlacementCounts>> plan_frontier_distribution(const Problem& problem,
                                                                const Context& context);

}  // namespace safesquares
