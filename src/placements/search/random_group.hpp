// Random groups of permutations of the cells that keep who attacks whom. Every board has its rotations and
// reflections, and a torus its translations. A rook sees only whether coordinates are equal, so for rooks the
// values of each coordinate may be permuted at will; translations among those give the linear codes.
#pragma once

#include <vector>

#include "board/grid.hpp"
#include "board/moves.hpp"
#include "placements/random.hpp"

namespace safesquares {

/// For each cell of the grid, the least cell of its orbit. Adds the work to `ticks`.
std::vector<std::size_t> random_group_orbits(const Grid& grid, const Moves& moves, RandomStream& random,
                                             double& ticks);

}  // namespace safesquares
