// The graph of a piece's moves. Every tour is a Hamiltonian cycle: for an open one, a few vertices beside the
// cells lead from its end back to its start.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "base/plan.hpp"
#include "board/moves.hpp"
#include "placements/frontier/lists.hpp"
#include "puzzles/cells.hpp"
#include "safesquares/tours.hpp"

namespace safesquares {

/// The neighbours of each vertex, in ascending order.
using Neighbours = NumberLists;

inline bool are_adjacent(const Neighbours& graph, int one, int other) {
  return std::ranges::binary_search(graph[one], other);
}

/// A checked question about tours.
struct TourTask {
  TourTask(const Board& box, const Piece& piece, const TourOptions& options);

  /// Says why the board's colours rule every tour out, if they do. It takes no time on any board.
  std::string colour_obstacle() const;
  /// The cost of making a `TourGraph`.
  Cost graph_cost() const;

  /// The removed cells are its holes.
  Board board;
  Moves moves;
  /// The piece's moves that are shorter than the longest side, each once. A rider has one for each length.
  std::vector<Step> leaps;
  bool open;
  std::optional<Cell> from;
};

struct TourGraph {
  TourGraph(const TourTask& task, const Context& context);

  CellOrder order;
  /// The moves among the cells, by their numbers.
  Neighbours moves;
  /// The number of the first cell, if it is given.
  std::optional<int> start;
  /// This says why there is plainly no tour. If it is empty and there are two cells or more, the rest is set.
  std::string obstacle;

  /// Its Hamiltonian cycles are the tours, each once. It is bipartite if the moves are.
  Neighbours cycles;
  bool bipartite = false;
  /// The vertex of cell 0 in it.
  int first_cell = 0;
};

}  // namespace safesquares
