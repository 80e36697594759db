// Local searches for good placements, which prove nothing. All are seeded, and count their work in ticks, so
// a result depends on neither the clock nor the threads.
#pragma once

#include <cstdint>
#include <vector>

#include "board/grid.hpp"
#include "board/moves.hpp"
#include "placements/attack_graph.hpp"
#include "placements/random.hpp"
#include "safesquares/search.hpp"

namespace safesquares {

struct ScoredPlacement {
  Vertices pieces;
  std::size_t safe = 0;
};

/// Simulated annealing looks for a placement that leaves many cells safe. It returns the best that it meets
/// in about so many ticks, or until a stop request, which may be the start itself.
ScoredPlacement anneal(const AttackGraph& graph, const Vertices& start, double ticks, const Context& context);

/// A graph of orbits with more entries than this in its lists of neighbours is not built.
inline constexpr std::size_t max_orbit_edges = std::size_t{1} << 24U;

/// A search ends after about `ticks`, at a placement of `enough` pieces, or on a stop request.
struct LocalEffort {
  double ticks = 0;
  std::size_t enough = 0;
};

/// Looks for a union of orbits that dominates with few pieces, or else that is peaceful with many. `leaders`
/// has the least cell of each cell's orbit, where the cells are numbered without the removed ones. The search
/// begins with the orbits of the vertices `start`, one from each. The result is empty if nothing was found.
Vertices search_orbits(bool dominating, const AttackGraph& graph, const std::vector<std::size_t>& leaders,
                       const Vertices& start, LocalEffort effort, RandomStream& random,
                       const Context& context);

/// Draws a group of permutations of the cells that keep who attacks whom, for a symmetric piece on a board
/// without holes. Returns the least cell of each cell's orbit, and adds the work to `ticks`.
std::vector<std::size_t> random_group_orbits(const Grid& grid, const Moves& moves, RandomStream& random,
                                             double& ticks);

/// Looks for good dominating or peaceful placements. The best known ones, covering codes above all, are
/// nearly always symmetric. So many random groups get a short local search each, and those that did best get
/// longer ones.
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
  /// Where `random_group_orbits` does not apply, only the trivial group is tried.
  bool draws_groups_;
  const AttackGraph* graph_;
  Grid grid_;
  Moves moves_;
  std::uint64_t groups_tried_ = 0;
  /// The best comes first.
  std::vector<Attempt> best_groups_;
};

}  // namespace safesquares
