// What the counting methods share: the displacements at which two pieces conflict and, for Burnside's lemma,
// the symmetries and the placements that one of them fixes. Those placements are the unions of its orbits of
// cells.
#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <vector>

#include "board/attack_table.hpp"
#include "placements/search_task.hpp"

namespace safesquares {

/// Above this dimension, the classes of symmetries are too many to list while planning.
inline constexpr int max_burnside_dimension = 10;

/// Returns the identity, and the other classes of symmetries if the task wants classes of placements. The
/// list is empty if they are too many.
std::vector<SymmetryClass> symmetries_to_count(const SearchTask& task);

/// The orbits of cells under one symmetry, in the order of their first cells.
struct CellOrbits {
  static constexpr std::size_t none = std::numeric_limits<std::size_t>::max();
  using Conflict = std::function<bool(const Point& first, const Point& other)>;

  /// If `conflict` is given, it is asked about the first cell of each orbit and each of the others.
  CellOrbits(const Grid& grid, const Symmetry& symmetry, const Context& context,
             const Conflict& conflict = {});

  struct Orbit {
    std::int64_t first = 0;
    std::uint32_t size = 0;
    /// An orbit is peaceful until a conflict between two of its cells is found.
    bool peaceful = true;
  };
  std::vector<Orbit> orbits;
  /// The orbit of each cell, or `none` for a removed one.
  std::vector<std::size_t> of_cell;
};

/// Takes the number of orbits of each length, and counts their unions that have so many cells.
Integer count_orbit_choices(const std::map<std::size_t, Integer>& orbits, std::size_t cells);

/// Estimates how many displacements join two cells of which one attacks the other.
double estimate_displacements(const Problem& problem, const Context& context);
/// Tabulates the displacements between two pieces of which one attacks the other. The table covers only the
/// corner that the moves can span, so a leaper's sides may be of any length unless they wrap.
AttackTable conflict_table(const Board& board, const Moves& moves, const Context& context);
/// The cost of making that table, and of listing its differences.
Cost conflict_table_cost(const Board& board, const Moves& moves, double displacements);

/// Adds the classes, if the task wants them, to a plan that counts the peaceful placements of a few pieces.
/// Returns nothing if the symmetries are too many.
std::optional<Plan<SearchOutcome>> with_peaceful_classes(const SearchTask& task,
                                                         const Plan<Integer>& placements,
                                                         const Context& context);

}  // namespace safesquares
