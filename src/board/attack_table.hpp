// Who attacks whom on one board, as a table of displacements. It serves every piece and every board.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <span>
#include <vector>

#include "base/plan.hpp"
#include "board/grid.hpp"
#include "board/moves.hpp"
#include "safesquares/model.hpp"

namespace safesquares {

/// A box with a cell for each difference of two cells of the board.
Board box_of_differences(const Board& board);

class AttackTable {
 public:
  AttackTable(const Board& board, const Moves& moves, OwnCell own_cell, const Context& context);
  static Cost cost(const Board& board, const Moves& moves);

  const Grid& grid() const { return grid_; }

  /// Takes an entry; see `entry_along`. Without `Feature::oriented_moves`, that is `grid().index_of` the
  /// absolute coordinates of a displacement. The zero displacement follows the own-cell rule.
  bool reaches(std::int64_t entry) const { return reached_[static_cast<std::size_t>(entry)] != 0; }

  /// Whether a piece on one cell makes the other unsafe.
  bool attacks(std::span<const std::int64_t> from, std::span<const std::int64_t> to) const {
    std::int64_t entry = 0;
    for (std::size_t axis = 0; axis < from.size(); ++axis) entry += entry_along(axis, to[axis] - from[axis]);
    return reaches(entry);
  }
  /// The cells that a piece on this one makes unsafe, in ascending order. Takes N steps.
  std::vector<std::int64_t> attacked_from(std::int64_t cell) const { return related_to(cell, 1); }
  /// The cells from which a piece makes this one unsafe, in ascending order. Takes N steps.
  std::vector<std::int64_t> attackers_of(std::int64_t cell) const { return related_to(cell, -1); }

  /// The differences `to - from` for which `attacks` holds, k coordinates each, in ascending order. They do
  /// not wrap: on a torus, a step to the left is also a long one to the right.
  std::vector<std::int64_t> differences(const Context& context) const;
  /// How many there are.
  double count_differences(const Context& context) const;

  /// The sum of these over the axes is a displacement's entry. A piece with oriented moves has an entry for
  /// each difference. Any other needs one for its absolute value.
  std::int64_t entry_along(std::size_t axis, std::int64_t difference) const {
    return (signed_ ? difference + grid_.sides()[axis] - 1 : std::abs(difference)) * entries_.strides()[axis];
  }

 private:
  void add_oriented_moves(const Moves& moves, const Context& context);
  std::vector<std::int64_t> related_to(std::int64_t cell, int sense) const;

  Grid grid_;
  bool signed_ = false;
  /// It numbers the entries of `reached_`.
  Grid entries_;
  std::vector<std::uint8_t> reached_;
};

}  // namespace safesquares
