// Inclusion and exclusion over the ways in which cells can attack each other.
//
// "These two cells differ by a multiple of this step" is a system of linear equations, and so is any
// conjunction of such statements. Its solutions are a flat. A count of tuples of cells with given attacks is
// thus a weighted sum of counts of flats, whose weights do not depend on n.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "base/lattice.hpp"
#include "base/plan.hpp"
#include "board/family.hpp"
#include "formulas/quasi_polynomial.hpp"
#include "safesquares/context.hpp"

namespace safesquares::formulas {

using Vector = std::vector<std::int64_t>;
using WordLattice = Lattice<std::int64_t>;

/// A graph stands for the number of tuples of cells, which may coincide, that attack each other along every
/// edge.
struct TupleGraph {
  std::size_t cells = 1;
  /// They must connect the cells.
  std::vector<std::pair<std::size_t, std::size_t>> edges = {};
  /// If this is set, it stands instead for the sum of those numbers, each times (-1)^edges, over the
  /// connected spanning subgraphs.
  bool alternates = false;
};

/// The coordinates are those of the first cell, then those of the second, and so on. On a box, the lattice's
/// first row is (1, a tuple whose first cell is the origin), and the others are (0, a difference of two
/// such). On a torus, each row (a, c) is an equation a.x + c = 0 modulo n.
struct Flat {
  WordLattice lattice;
  std::int64_t weight;
};

struct FlatSum {
  /// On a box, one flat stands for all its images under the symmetries.
  std::vector<Flat> flats;
  /// On a torus, the flats that are left out are empty from this side on.
  std::int64_t from = 1;
};

// flats.cpp

/// The degree in n of a cell's attackers.
int attackers_degree(const Family& family);

/// Whether flats describe the attacks of a family that `check_provable` accepts. On a torus they do not if a
/// rider's step has a common divisor.
bool has_flats(const Family& family);

FlatSum flats_of(const Family& family, const TupleGraph& graph, const Context& context);

// flat_bounds.cpp

struct FlatBounds {
  std::int64_t period = 1;
  std::int64_t from = 1;
  /// Whether all the cells may coincide, as they may without a leap. Then the count is 0 at n = 0, and as a
  /// quasi-polynomial it is even or odd.
  bool centred = true;
};

/// Proves the period and the threshold of a flat's count on the boxes in k dimensions.
FlatBounds flat_bounds(const WordLattice& flat, std::size_t k, const Context& context);

// flat_count.cpp

struct BoxCountPlan : Plan<QuasiPolynomial> {
  /// This period of the count need not be the least.
  std::size_t period = 1;
};

/// Counts a flat's tuples on boxes. The flat must outlive the plan. Planning finds the bounds on the formula,
/// which is not always quick.
BoxCountPlan plan_box_count(const WordLattice& flat, std::size_t k, const Context& context);

/// Counts a flat's tuples on tori.
QuasiPolynomial torus_count(const WordLattice& equations);

/// Estimates `count_tuples` quickly and roughly. The true cost is known only once the flats are listed.
Cost estimate_tuple_count(const Family& family, const TupleGraph& graph);

/// Gives one count for each graph, or nothing if the true cost is over `max_seconds`. Throws `TooLargeError`
/// if the context does not allow that cost.
std::optional<std::vector<QuasiPolynomial>> count_tuples(const Family& family,
                                                         const std::vector<TupleGraph>& graphs,
                                                         double max_seconds, const Context& context);

}  // namespace safesquares::formulas
