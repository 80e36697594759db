#include "placements/search/orbit_search.hpp"

namespace safesquares {

std::optional<OrbitGraph> orbit_graph(const AttackGraph& graph, const std::vector<std::size_t>& leaders) {
  OrbitGraph orbits;
  const Vertices vertices = graph.vertices_by_cell();
  std::vector<std::uint16_t> orbit_of(graph.size());
  for (std::size_t cell = 0; cell < graph.size(); ++cell) {
    if (leaders[cell] == cell) {
      orbit_of[vertices[cell]] = static_cast<std::uint16_t>(orbits.size());
      orbits.members.emplace_back();
    }
    orbit_of[vertices[cell]] = orbit_of[vertices[leaders[cell]]];
    orbits.members[orbit_of[vertices[cell]]].push_back(vertices[cell]);
  }
  orbits.neighbours.resize(orbits.size());
  orbits.peaceful.assign(orbits.size(), true);
  Vertices last_listed_by(orbits.size(), orbits.size());
  std::size_t edges = 0;
  for (std::size_t orbit = 0; orbit < orbits.size(); ++orbit) {
    // The group keeps attacks, so one member speaks for all.
    const std::size_t member = orbits.members[orbit].front();
    SetLoops(graph.words).each_member(graph.row(member), [&](std::size_t vertex) {
      const std::uint16_t other = orbit_of[vertex];
      if (other == orbit && vertex != member) orbits.peaceful[orbit] = false;
      if (last_listed_by[other] != orbit) orbits.neighbours[orbit].push_back(other);
      last_listed_by[other] = orbit;
    });
    edges += orbits.neighbours[orbit].size();
    if (edges > most_orbit_edges) return std::nullopt;
  }
  return orbits;
}

}  // namespace safesquares
