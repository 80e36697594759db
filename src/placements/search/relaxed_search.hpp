// Branch and bound on a programme, with the bounds of its linear relaxation. They are far stronger than those
// of the search over bit sets where there are many weak pieces, such as knights, and cost far more per node.
#pragma once

#include <cstdint>
#include <optional>
#include <set>

#include "placements/backtracking.hpp"
#include "placements/search/covering_lp.hpp"

namespace safesquares {

class RelaxedSearch {
 public:
  /// Solves the relaxation of the whole programme.
  RelaxedSearch(CoveringLp lp, const Context& context);
  /// About how long the constructor takes.
  static double setup_seconds(const CoveringLp& lp);

  const CoveringLp& lp() const { return lp_; }
  /// No solution has a smaller objective.
  std::int64_t least_objective() const { return least_objective_; }

  /// The cost of ruling out, or of listing, the solutions with an objective of at most `limit`. A finite
  /// `max_seconds` is the time to beat: the estimate is infinite once it is longer, or is itself not worth
  /// its time.
  Cost cost(std::int64_t limit, double max_seconds, const Context& context) const;
  /// Finds one such solution, which is the same for any number of threads.
  std::optional<Vertices> find(std::int64_t limit, WorkCounter& work) const;
  /// The least image of each solution with the objective `optimum`, under the symmetries. It is empty if some
  /// solution is better. Throws `TooLargeError` if they outgrow the memory.
  std::optional<std::set<Vertices>> optimal_classes(std::int64_t optimum, WorkCounter& work) const;

 private:
  CoveringLp lp_;
  Tableau root_;
  std::int64_t least_objective_ = 0;
};

/// All the images of a solution, each ascending.
std::set<Vertices> images_of(const Vertices& solution, const CoveringLp& lp);

}  // namespace safesquares
