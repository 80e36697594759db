// Judges one placement of any army. A single kind that moves along rays is followed along them, so the board
// may be huge; any other tests pairs of cells. Several kinds are placed on an `ArmyBoard`.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "board/attack_table.hpp"
#include "placements/definition.hpp"
#include "safesquares/search.hpp"

namespace safesquares {

/// The numbers of the cells, in ascending order. Throws `InputError` for a cell that is off the board, or
/// listed twice.
CellList cell_numbers(const Board& board, std::span<const Cell> cells);
/// The cells with these numbers: in ascending order, or in the order given.
std::vector<Cell> cells_at(const Grid& grid, CellList numbers);
std::vector<Cell> cells_in_order(const Grid& grid, const CellList& numbers);

/// Whether the problem has one kind, whose rays are few enough to list, on a board that does not wrap.
bool has_few_straight_rays(const Problem& problem);

/// Tests whether either of two pieces of one kind attacks the other. A symmetric piece on a box needs no
/// table for that, so the box may have any size.
class PairTest {
 public:
  PairTest(const Problem& problem, const Context& context);
  static Cost cost(const Problem& problem, double pairs);

  /// The cells must differ.
  bool attack(const Point& one, const Point& other);

 private:
  Moves moves_;
  std::optional<AttackTable> table_;
  Point lengths_;
};

/// The parts of a verdict that are wanted. One that is not may be left at 0, or false.
struct VerdictWants {
  bool safe = true;
  bool peaceful = true;
};

/// The cells are distinct. They come kind by kind, and ascend within a kind. For one kind, p is not read.
Plan<PlacementVerdict> plan_verdict(const Problem& problem, const CellList& cells, const Context& context,
                                    VerdictWants wants = {});

}  // namespace safesquares
