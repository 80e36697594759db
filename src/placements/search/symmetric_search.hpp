// Good dominating or peaceful placements, without proof. The best known ones, covering codes above all, are
// nearly always symmetric. So many random groups get a short local search each, and those that did best get
// longer ones. All is seeded and counted in ticks, so the result depends on neither the clock nor the
// threads.
#pragma once

#include <cstdint>
#include <vector>

#include "board/grid.hpp"
#include "placements/search/orbit_search.hpp"
#include "placements/search_task.hpp"

namespace safesquares {

class SymmetricSearch {
 public:
  /// The graph must outlive the search, and some placement must meet the goal.
  SymmetricSearch(SearchGoal goal, const AttackGraph& graph, const Problem& problem);

  /// Replaces `best` by any better placement that it finds, also when it is then interrupted.
  void improve(Vertices& best, LocalEffort effort, const Context& context);

 private:
  struct Attempt {
    /// The seed of the group; 0 is the trivial group.
    std::uint64_t group = 0;
    double ticks = 0;
    Vertices found = {};
  };

  std::vector<Attempt> plan_attempts(double ticks);
  void make(Attempt& attempt, const Vertices& best, std::size_t enough, const Context& context) const;
  bool is_better(const Vertices& left, const Vertices& right) const;

  bool dominating_;
  const AttackGraph* graph_;
  Grid grid_;
  Moves moves_;
  std::uint64_t groups_tried_ = 0;
  /// Best first.
  std::vector<Attempt> best_groups_;
};

}  // namespace safesquares
