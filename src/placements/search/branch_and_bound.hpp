// Branch and bound over bit sets, for the safest, the dominating and the peaceful placements of one kind.
#pragma once

#include <vector>

#include "board/symmetry.hpp"
#include "placements/attack_graph.hpp"
#include "placements/backtracking.hpp"
#include "placements/search_task.hpp"

namespace safesquares {

/// What a search chooses from: all placements, or those that one symmetry maps onto themselves. Then a piece
/// on a vertex brings pieces onto its whole cycle, its row holds all that these attack, and its column all
/// their attackers. Every set in such a search is made of whole cycles.
class SearchSpace {
 public:
  /// Makes the space of all placements, in which each cycle is one vertex.
  SearchSpace(AttackGraph graph, Grid grid);
  SearchSpace fixed_by(const Symmetry& symmetry, const Context& context) const;

  const AttackGraph& graph() const { return graph_; }
  const Grid& grid() const { return grid_; }
  /// Whether this is all placements, so that the search goes by orbits.
  bool is_whole() const { return whole_; }

  std::size_t cycle_length(std::size_t vertex) const { return lengths_[vertex]; }
  /// The first vertex of each cycle.
  const Word* leaders() const { return leaders_.data(); }
  /// The vertices whose cycles hold no two pieces that attack each other.
  const Bits& peaceful_cycles() const { return peaceful_cycles_; }

  template <typename Visit>
  void each_in_cycle(std::size_t vertex, Visit visit) const {
    for (std::size_t left = lengths_[vertex]; left > 0; --left, vertex = next_[vertex]) visit(vertex);
  }

 private:
  AttackGraph graph_;
  Grid grid_;
  bool whole_ = true;
  std::vector<std::size_t> next_;
  std::vector<std::size_t> lengths_;
  Bits leaders_;
  Bits peaceful_cycles_;
};

/// What a search does with its solutions.
enum class SearchMode {
  first,  ///< It ends at the first one.
  count,
  list,  ///< It counts and keeps them. The space must not use orbits.
};

struct SearchTarget {
  /// There is at least one piece.
  std::size_t pieces = 1;
  /// The goal `safest` ignores the placements that leave fewer cells safe.
  std::size_t safe = 0;
  SearchMode mode = SearchMode::count;
  /// Whether every number of pieces counts, in place of `pieces`. The goal `safest` does not take this.
  bool any_number = false;
};

/// The best solutions that a search has met.
struct SearchFindings {
  std::size_t safe = 0;
  /// The count is whole once the search is over. Until then it is a lower bound.
  Rational placements;
  /// The set is empty if there is no solution.
  Bits witness;
  /// `SearchMode::list` keeps the solutions here, in no fixed order.
  std::vector<Vertices> listed;
};

// The goal `peaceful` needs a conflict graph in which each vertex attacks itself.

TreeEstimate estimate_branch_and_bound(SearchGoal goal, const SearchSpace& space, SearchTarget target,
                                       const Context& context);
/// Adds to the findings, also when it is interrupted.
void run_branch_and_bound(SearchGoal goal, const SearchSpace& space, SearchTarget target,
                          SearchFindings& findings, WorkCounter& work);

/// How many cliques the peaceful search cuts the board into. Each holds at most one piece.
std::size_t count_cliques(const SearchSpace& space);

}  // namespace safesquares
