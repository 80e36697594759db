// One Hamiltonian cycle of a large graph, by a construction that may fail.
#pragma once

#include "puzzles/tours/cycle_sweep.hpp"

namespace safesquares {

struct MergedCycle {
  /// Empty if none was found.
  CycleLinks links;
  /// Not even several cycles can cover the vertices. Only a bipartite graph is shown to be so.
  bool impossible = false;
};

/// The same graph always gives the same cycle. Gives up after a fixed amount of work.
MergedCycle merge_cycles(const Neighbours& graph, bool bipartite, const Context& context);

}  // namespace safesquares
