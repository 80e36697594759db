// Judges one placement. A piece made of steps is followed along them, so the board may be huge; any other,
// and the brute-force twin, tests pairs of cells.
#pragma once

#include <optional>
#include <span>

#include "board/attack_table.hpp"
#include "placements/definition.hpp"

namespace safesquares {

/// Whether pieces on two different cells attack each other. Only a torus needs a table for that.
class PairTest {
 public:
  PairTest(const Problem& problem, const Context& context);
  static Cost cost(const Problem& problem, double pairs);

  bool attack(const Point& one, const Point& other);

 private:
  Moves moves_;
  std::optional<AttackTable> table_;
  Point lengths_;
};

/// Ascending. Throws `InputError` for a cell that is off the board, or listed twice.
CellList cell_numbers(const Board& board, std::span<const Cell> cells);
/// Ascending.
std::vector<Cell> cells_at(const Grid& grid, CellList numbers);
std::vector<Cell> cells_in_order(const Grid& grid, const CellList& numbers);

// `cells` are ascending and distinct, and `problem.p` is not read.

Plan<bool> plan_is_peaceful(const Problem& problem, const CellList& cells, const Context& context);
Plan<Integer> plan_safe_cells(const Problem& problem, const CellList& cells, const Context& context);

}  // namespace safesquares
