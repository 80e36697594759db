// The three branch-and-bound searches, behind one interface.
#pragma once

#include "placements/meter.hpp"
#include "placements/search_space.hpp"

namespace safesquares {

struct Target {
  /// 1 or more.
  std::size_t pieces = 1;
  /// For the safest placements: those that leave fewer cells than this are of no interest.
  std::size_t safe = 0;
};

/// The best solutions met.
struct Findings {
  std::size_t safe = 0;
  /// Whole once the search is over; until then a lower bound.
  Rational placements;
  /// Empty if there is none.
  Bits witness;
};

struct SearchEngine {
  double (*seconds)(const SearchSpace&, Target, const Context&);
  /// Adds to the findings, also when it is interrupted.
  void (*run)(const SearchSpace&, Target, Findings&, Meter&);
};

SearchEngine safest_engine();
/// Its count is right only when no fewer pieces dominate.
SearchEngine dominating_engine();
/// Each vertex must attack itself.
SearchEngine peaceful_engine();

}  // namespace safesquares
