// The sum over the markings of lines, for a piece that is decided by its occupied lines, as a bishop is.
//
// Make a graph with a vertex for each line, and an edge for each cell, which joins its two lines. The cell is
// safe if both are empty. An occupied line is one that is free to hold pieces, less one that is barred from
// them. So mark each vertex as empty, free or barred, and give a marking the sign (-1)^(barred vertices), and
// a factor for each edge that joins two empty vertices or two free ones.
//
// A sweep takes the vertices one by one. Those behind it fall into groups by their edges to the rest, and it
// keeps only how many of each group are free, and how many are empty. See docs/cover.md.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "board/problem.hpp"

namespace safesquares {

/// Under a symmetry, a vertex is an orbit of lines, and an edge an orbit of cells. These are the numbers of
/// cells in the edges that join two vertices.
using OrbitSizes = std::multiset<std::size_t>;

struct LineStep {
  /// The edges from the new vertex to itself, and to each member of each group.
  OrbitSizes loops;
  std::vector<OrbitSizes> to_group;
  /// The next number of each group, and last that of the new vertex. A group with no edge left has none.
  std::vector<std::optional<std::size_t>> renumbered;
  std::size_t groups_after = 0;

  /// Bounds on the states before the step: if they tell only whether a group has an empty member, and if they
  /// count those.
  double states = 1;
  double counted_states = 1;
  /// The edges that this step passes, and those up to its end.
  std::size_t new_edges = 0;
  std::size_t edges = 0;
};

/// These steps sweep one component of the graph.
using LineSweep = std::vector<LineStep>;

/// Whether the piece rides along one or two whole lines, which then decide what is safe.
bool is_decided_by_lines(const Problem& problem);

/// Returns nothing unless the lines decide, and the groups stay few. The box must have a `Grid`.
std::optional<std::vector<LineSweep>> line_sweeps(const Problem& problem, const Symmetry& symmetry,
                                                  const Context& context);

/// A polynomial is held as its value at powers of two, so that GMP's loops over limbs do the work.
struct EdgeFactors {
  /// Multiplies a sum by the factors of these edges between free vertices, so many times over.
  std::function<void(Integer& sum, const OrbitSizes& edges, std::size_t times)> free;
  /// An edge between empty vertices has the factor 2 to this power, or else 0.
  std::optional<std::size_t> empty_bits = {};
};

Integer sum_over_markings(const LineSweep& sweep, const EdgeFactors& factors, Integer start,
                          const Context& context);

}  // namespace safesquares
