// Peaceful riders on boxes of any size. The lines of one direction cut the board into cliques, and each piece
// gets one of these to itself. A lattice is tried first, as it solves rooks and many boards of queens. Then
// the pieces move along their own lines to the cells with the fewest attackers (Minton, Johnston, Philips and
// Laird, 1992), which for queens takes a few hundred moves whatever n is.
#pragma once

#include <cstdint>

#include "placements/definition.hpp"
#include "placements/directions.hpp"

namespace safesquares {

// `directions` must have a ride.

/// The lines of the direction that has the fewest. No peaceful placement has more pieces.
std::int64_t fewest_lines(const Grid& grid, const Directions& directions);

Cost min_conflicts_cost(const Grid& grid, const Directions& directions, std::int64_t pieces);

/// A peaceful placement, ascending, of as many of the pieces as it could place; they are at most
/// `fewest_lines`. Each `round` takes its own seed, and round 0 has the cost above.
CellList place_by_min_conflicts(const Grid& grid, const Directions& directions, std::int64_t pieces,
                                std::uint64_t round, const Context& context);

}  // namespace safesquares
