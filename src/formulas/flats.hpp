// Inclusion and exclusion over the ways in which cells can attack each other.
//
// "These two cells differ by a multiple of this step" is a system of linear equations, and so is any
// conjunction of such statements. Its solutions are a flat. A count of tuples of cells with given attacks is
// thus a weighted sum of counts of flats, whose weights do not depend on n.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "board/moves.hpp"
#include "formulas/lattice.hpp"
#include "safesquares/context.hpp"

namespace safesquares::formulas {

/// Who attacks whom on the cubes of every side.
struct Geometry {
  Moves moves;
  int k = 2;
  bool torus = false;
  bool attacks_own_cell = true;
};

/// Stands for the number of tuples of cells, which may coincide, that attack each other along every edge.
struct TupleGraph {
  std::size_t cells = 1;
  /// They must connect the cells.
  std::vector<std::pair<std::size_t, std::size_t>> edges = {};
  /// Stands instead for the sum of those numbers, each times (-1)^edges, over the connected spanning
  /// subgraphs.
  bool alternates = false;
};

/// The coordinates are those of the first cell, then those of the second, and so on. On a box, the lattice's
/// first row is (1, a tuple whose first cell is the origin), and the others are (0, a difference of two
/// such). On a torus, each row (a, c) is an equation a.x + c = 0 modulo n.
struct Flat {
  Lattice lattice;
  std::int64_t weight;
};

struct FlatSum {
  /// On a box, one flat stands for all its images under the symmetries.
  std::vector<Flat> flats;
  /// On a torus, the flats that are left out are empty from this side on.
  std::int64_t from = 1;
};

/// False for a predicate, and on a torus for a rider whose step has a common divisor.
bool has_flats(const Geometry& geometry);

FlatSum flats_of(const Geometry& geometry, const TupleGraph& graph, const Context& context);

}  // namespace safesquares::formulas
