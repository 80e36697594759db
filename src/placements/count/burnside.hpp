// Burnside's lemma: the classes of placements number the mean, over the board's symmetries, of the
// placements that a symmetry fixes. Those are the unions of its orbits of cells.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "board/symmetry.hpp"
#include "placements/count/attacks.hpp"

namespace safesquares {

/// Above this, the classes of symmetries are too many to list while planning.
inline constexpr int most_burnside_dimension = 10;

/// The orbits of cells under one symmetry, in the order of their first cells.
struct CellOrbits {
  CellOrbits(const Grid& grid, const Symmetry& symmetry, const Attacks& attacks, const Context& context);

  struct Orbit {
    std::int64_t first = 0;
    std::uint32_t size = 0;
    /// Whether none of its cells attacks another.
    bool peaceful = true;
  };
  std::vector<Orbit> orbits;
  std::vector<std::size_t> of_cell;
};

}  // namespace safesquares
