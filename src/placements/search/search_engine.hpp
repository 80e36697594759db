// The three branch-and-bound searches, behind one interface.
#pragma once

#include "placements/search/search_space.hpp"
#include "placements/search_task.hpp"
#include "placements/tree.hpp"

namespace safesquares {

/// What a search does with its solutions.
enum class Extent {
  first,  ///< Ends at the first one.
  count,
  list,  ///< Counts and keeps them. The space must not use orbits.
};

struct Target {
  /// 1 or more.
  std::size_t pieces = 1;
  /// For the safest placements: those that leave fewer cells than this are of no interest.
  std::size_t safe = 0;
  Extent extent = Extent::count;
  /// In place of `pieces`, every number of them. Not for the safest placements.
  bool any_number = false;
};

/// The best solutions met.
struct Findings {
  std::size_t safe = 0;
  /// Whole once the search is over; until then a lower bound.
  Rational placements;
  /// Empty if there is none.
  Bits witness;
  /// For `Extent::list`, in no fixed order.
  std::vector<Vertices> listed;
};

struct SearchEngine {
  TreeEstimate (*estimate)(const SearchSpace&, Target, const Context&);
  /// Adds to the findings, also when it is interrupted.
  void (*run)(const SearchSpace&, Target, Findings&, WorkCounter&);
};

SearchEngine safest_engine();
SearchEngine dominating_engine();
/// Each vertex must attack itself.
SearchEngine peaceful_engine();
SearchEngine engine_for(SearchGoal goal);

/// How many cliques the peaceful search cuts the board into. Each holds at most one piece.
std::size_t count_cliques(const SearchSpace& space);

}  // namespace safesquares
