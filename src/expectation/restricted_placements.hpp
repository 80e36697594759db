// Counts the placements of an army in which each cell admits only some kinds.
#pragma once

#include <map>
#include <span>
#include <utility>

#include "base/plan.hpp"
#include "board/problem.hpp"

namespace safesquares {

/// Maps each set of kinds to the number of cells that admit exactly those.
using CellClasses = std::map<KindSet, std::int64_t>;

/// Keeps binomials from one count to the next, so each thread needs its own.
class RestrictedPlacements {
 public:
  /// Counts the placements of counts[j] pieces of each kind j on distinct cells.
  Integer count(const CellClasses& classes, std::span<const std::int64_t> counts, const Context& context);

 private:
  std::map<std::pair<std::int64_t, std::int64_t>, Integer> binomials_;
};

Cost restricted_placements_cost(const CellClasses& classes, std::span<const std::int64_t> counts);

}  // namespace safesquares
