#include "placements/count/burnside.hpp"

#include <limits>

namespace safesquares {

CellOrbits::CellOrbits(const Grid& grid, const Symmetry& symmetry, const Attacks& attacks,
                       const Context& context) {
  constexpr std::size_t unseen = std::numeric_limits<std::size_t>::max();
  of_cell.assign(static_cast<std::size_t>(grid.size()), unseen);
  Point first(grid.dimension());
  Point member;
  Point image = first;
  for (std::size_t cell = 0; cell < of_cell.size(); ++cell, grid.advance(first)) {
    if (cell % 4096 == 0) context.throw_if_stopped();
    if (of_cell[cell] != unseen) continue;
    Orbit orbit{static_cast<std::int64_t>(cell)};
    member = first;
    do {
      of_cell[static_cast<std::size_t>(grid.index_of(member))] = orbits.size();
      if (++orbit.size > 1 && attacks.between(first, member)) orbit.peaceful = false;
      map_point(symmetry, grid, member, image);
      member.swap(image);
    } while (member != first);
    orbits.push_back(orbit);
  }
}

}  // namespace safesquares
