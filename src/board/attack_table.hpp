// Who attacks whom, straight from the definitions. The brute-force twins are built on this.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/plan.hpp"
#include "board/grid.hpp"
#include "board/moves.hpp"
#include "safesquares/model.hpp"

namespace safesquares {

/// Whether the moves contain a nonzero displacement, given as its absolute coordinates in ascending order.
bool contains_displacement(const Moves& moves, std::span<const std::int64_t> sorted);

/// One byte for each of the N absolute displacements between cells. The relation is symmetric.
class AttackTable {
 public:
  AttackTable(const Board& board, const Moves& moves, OwnCell own_cell, const Context& context);
  static Cost cost(const Board& board, const Moves& moves);

  const Grid& grid() const { return grid_; }

  /// By `grid().index_of` the absolute displacement. Entry 0 follows the own-cell rule.
  bool reaches(std::int64_t displacement) const {
    return reached_[static_cast<std::size_t>(displacement)] != 0;
  }
  /// Whether a piece on one cell makes the other unsafe.
  bool attacks(std::span<const std::int64_t> from, std::span<const std::int64_t> to) const;
  /// The cells that a piece on this one makes unsafe, ascending; these are also its attackers. Takes N steps.
  std::vector<std::int64_t> attacked_from(std::int64_t cell) const;

 private:
  Grid grid_;
  std::vector<std::uint8_t> reached_;
};

}  // namespace safesquares
