// The distributions that a census decides, on boards of any size.
//
// Attack is symmetric, so one piece leaves N - a cells safe where its cell has a attackers, and two leave
// N - u where their cells have u attackers between them. Zero pieces leave every cell safe, and no cell is
// safe from more pieces than would fit outside its attackers.
#pragma once

#include <optional>

#include "placements/distribution/distribution_plan.hpp"

namespace safesquares {

/// Empty for any other number of pieces.
std::optional<Plan<PlacementCounts>> plan_census_distribution(const Problem& problem, const Piece& piece,
                                                              const Context& context);

}  // namespace safesquares
