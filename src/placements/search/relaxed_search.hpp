// Branch and bound on a programme, with the bounds of its linear relaxation. They are far stronger than those
// of the search over bit sets where there are many weak pieces, such as knights, and cost far more per node.
#pragma once

#include <cstdint>
#include <optional>
#include <set>

#include "placements/search/tableau.hpp"
#include "placements/work_counter.hpp"

namespace safesquares {

class RelaxedSearch {
 public:
  /// Solves the relaxation of the whole programme.
  RelaxedSearch(Programme programme, const Context& context);
  /// About how long the constructor takes.
  static double setup_seconds(const Programme& programme);

  const Programme& programme() const { return programme_; }
  /// No solution has a smaller objective.
  std::int64_t least_objective() const { return least_objective_; }

  /// Of ruling out, or of listing, the solutions with an objective of at most `limit`. A finite
  /// `most_seconds` is the time to beat: the estimate is infinite once it is longer, or is itself not worth
  /// its time.
  Cost cost(std::int64_t limit, double most_seconds, const Context& context) const;
  /// One such solution, the same for any number of threads.
  std::optional<Vertices> find(std::int64_t limit, WorkCounter& work) const;
  /// The least image of each solution with the objective `optimum`, under the symmetries. Empty if some
  /// solution is better. Throws `TooLargeError` if they outgrow the memory.
  std::optional<std::set<Vertices>> optimal_classes(std::int64_t optimum, WorkCounter& work) const;

 private:
  Programme programme_;
  Tableau root_;
  std::int64_t least_objective_ = 0;
};

/// All the images of a solution, each ascending.
std::set<Vertices> images_of(const Vertices& solution, const Programme& programme);

}  // namespace safesquares
