// What a search chooses from: all placements, or those that one symmetry maps onto themselves.
#pragma once

#include <vector>

#include "board/symmetry.hpp"
#include "placements/attack_graph.hpp"

namespace safesquares {

/// A piece on a vertex brings pieces onto its whole cycle under the symmetry, and its row holds all that
/// these attack. Every set in such a search is made of whole cycles.
class SearchSpace {
 public:
  /// All placements: each cycle is one vertex.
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

}  // namespace safesquares
