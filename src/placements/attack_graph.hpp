// Who attacks whom, as a symmetric matrix of bits.
#pragma once

#include <cstdint>
#include <vector>

#include "base/plan.hpp"
#include "board/problem.hpp"
#include "placements/bits.hpp"

namespace safesquares {

/// Counts of cells then fit in 16 bits, and the matrix in 512 MiB.
inline constexpr std::size_t most_graph_cells = 65535;

using Vertices = std::vector<std::size_t>;

/// The vertices begin .. end - 1, which symmetries of the graph map onto each other.
struct Orbit {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::size_t size() const { return end - begin; }
};

/// The cells, renumbered as vertices so that each orbit is a run.
///
/// Every walk and search uses symmetry in one way. Sort the nonempty sets by the first orbit O that they
/// meet. Among those with j members in O, a share j/|O| contain the first vertex of O; so only these are
/// visited, and each stands for |O|/j sets.
struct AttackGraph {
  std::size_t words = 0;
  /// Row v holds the vertices that a piece on v makes unsafe, which are also its attackers.
  Bits rows;
  std::vector<Orbit> orbits;
  /// Each vertex's number in the board's `Grid`.
  std::vector<std::int64_t> cells;

  std::size_t size() const { return cells.size(); }
  const Word* row(std::size_t vertex) const { return &rows[vertex * words]; }
  Word* row(std::size_t vertex) { return &rows[vertex * words]; }
  /// The inverse of `cells`: the vertices in the grid's order.
  Vertices vertices_by_cell() const;
};

/// Ascending.
Vertices members_of(const Bits& set);

/// Throws `TooLargeError` above `most_graph_cells`.
void check_graph_size(const Board& board);
Cost attack_graph_cost(const Problem& problem);
/// Whether the graph is small enough to be built while planning.
bool graph_is_quick(const Problem& problem, const Context& context);
AttackGraph attack_graph(const Problem& problem, const Context& context);

/// The connected parts, such as a bishop's two colours.
std::vector<AttackGraph> components_of(AttackGraph graph, const Context& context);

/// lcm(1..most) / j for j = 1..most, so that the weights |O|/j can be added as whole numbers. Entries 0 and
/// 1 are the lcm itself.
std::vector<Integer> orbit_shares(std::size_t most);

}  // namespace safesquares
