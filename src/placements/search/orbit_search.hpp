// Local searches among the placements that a group maps onto themselves. Such a placement is a union of
// orbits, so the search runs on a smaller graph whose vertices have weights.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "placements/attack_graph.hpp"
#include "placements/random.hpp"

namespace safesquares {

struct OrbitGraph {
  /// The vertices of the attack graph in each orbit.
  std::vector<Vertices> members;
  /// The orbits that each attacks, which may include itself.
  std::vector<std::vector<std::uint16_t>> neighbours;
  /// Whether no two cells of the orbit attack each other.
  std::vector<bool> peaceful;

  std::size_t size() const { return members.size(); }
};

/// A graph with more entries than this in its lists of neighbours is not built.
inline constexpr std::size_t most_orbit_edges = std::size_t{1} << 24U;

/// `leaders` has the least cell of each cell's orbit.
std::optional<OrbitGraph> orbit_graph(const AttackGraph& graph, const std::vector<std::size_t>& leaders);

/// A search ends after about `ticks`, at a placement of `enough` pieces, or on a stop request.
struct LocalEffort {
  double ticks = 0;
  std::size_t enough = 0;
};

/// Orbits with few cells in all that dominate; empty if none were found.
Vertices search_orbit_cover(const OrbitGraph& graph, const Vertices& start, LocalEffort effort,
                            RandomStream& random, const Context& context);
/// Orbits with many cells in all that are peaceful together.
Vertices search_peaceful_orbits(const OrbitGraph& graph, const Vertices& start, LocalEffort effort,
                                RandomStream& random, const Context& context);

}  // namespace safesquares
