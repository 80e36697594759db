// Who attacks whom, as a matrix of bits.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/plan.hpp"
#include "board/problem.hpp"
#include "placements/bits.hpp"

namespace safesquares {

/// Counts of cells then fit in 16 bits, and the matrix in 512 MiB.
inline constexpr std::size_t max_graph_cells = 65535;

using Vertices = std::vector<std::size_t>;

/// The vertices begin .. end - 1, which symmetries of the graph map onto each other.
struct Orbit {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::size_t size() const { return end - begin; }
};

/// The cells that are not removed, renumbered as vertices so that each orbit is a run.
///
/// Every walk and search uses symmetry in one way. Sort the nonempty sets by the first orbit O that they
/// meet. Among those with j members in O, a share j/|O| contain the first vertex of O; so only these are
/// visited, and each stands for |O|/j sets.
struct AttackGraph {
  std::size_t words = 0;
  /// Row v holds the vertices that a piece on v makes unsafe.
  Bits rows;
  /// Column v holds the attackers of v. They are not stored where attack is mutual, as they equal the rows.
  Bits columns;
  std::vector<Orbit> orbits;
  /// Each vertex's number in the board's `Grid`.
  std::vector<std::int64_t> cells;

  std::size_t size() const { return cells.size(); }
  const Word* row(std::size_t vertex) const { return &rows[vertex * words]; }
  Word* row(std::size_t vertex) { return &rows[vertex * words]; }
  const Word* column(std::size_t vertex) const { return &(columns.empty() ? rows : columns)[vertex * words]; }
  /// The vertices in the order of their cells.
  Vertices vertices_by_cell() const;
  /// The image of each vertex under a symmetry of the problem.
  Vertices images_under(const Symmetry& symmetry, const Grid& grid) const;
  /// The cells of these vertices, in ascending order.
  std::vector<std::int64_t> cells_of(const Vertices& vertices) const;
};

/// Lists the members of a set in ascending order.
Vertices members_of(std::span<const Word> set);

/// For each number below `bound`, lists in ascending order the lists that hold it.
template <typename Number>
std::vector<std::vector<Number>> transposed(const std::vector<std::vector<Number>>& lists,
                                            std::size_t bound) {
  std::vector<std::vector<Number>> holders(bound);
  for (std::size_t list = 0; list < lists.size(); ++list) {
    for (const Number number : lists[list]) holders[number].push_back(static_cast<Number>(list));
  }
  return holders;
}

inline bool has_graph(const Board& board) { return board.cell_count() <= max_graph_cells; }
/// Throws `TooLargeError` unless the board has a graph.
void check_graph_size(const Board& board);
Cost attack_graph_cost(const Problem& problem);
/// Whether the graph is small enough to be built while planning.
bool graph_is_quick(const Problem& problem, const Context& context);
AttackGraph attack_graph(const Problem& problem, const Context& context);
/// Joins two vertices if a piece on either attacks the other, which is all that matters for peace.
AttackGraph conflict_graph(const Problem& problem, const Context& context);
/// The attack graph without orbits, whose vertices ascend as their cells do.
AttackGraph graph_in_cell_order(const Problem& problem, const Context& context);

/// Splits the graph into parts between which there is no attack, such as a bishop's two colours.
std::vector<AttackGraph> components_of(AttackGraph graph, const Context& context);

/// Returns lcm(1..most) / j for j = 1..most, so that the weights |O|/j can be added as whole numbers. Entries
/// 0 and 1 are the lcm itself.
std::vector<Integer> orbit_shares(std::size_t most);

}  // namespace safesquares
