// Who attacks whom, kept as displacements, so that a large board needs no graph.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "board/attack_table.hpp"
#include "board/problem.hpp"

namespace safesquares {

/// About how many displacements the piece has on the board.
double estimate_displacements(const Problem& problem, const Context& context);

class Attacks {
 public:
  Attacks(const Board& board, const Moves& moves, const Context& context);
  static Cost cost(const Board& board, const Moves& moves, double displacements);

  /// The nonzero differences of two cells that attack each other, k coordinates each. They do not wrap: on a
  /// torus, a step to the left is also a long one to the right.
  std::span<const std::int64_t> displacements() const { return displacements_; }
  /// For two different cells.
  bool between(const Point& one, const Point& other) const;

  /// Calls visit(cell) for each other cell that a piece on this one attacks.
  template <typename Visit>
  void for_each_attacked(const Grid& grid, const Point& from, Visit visit) const {
    const std::size_t k = from.size();
    for (std::size_t at = 0; at < displacements_.size(); at += k) {
      std::int64_t cell = 0;
      std::size_t axis = 0;
      for (; axis < k; ++axis) {
        const std::int64_t coordinate = from[axis] + displacements_[at + axis];
        if (coordinate < 0 || coordinate >= grid.sides()[axis]) break;
        cell += coordinate * grid.strides()[axis];
      }
      if (axis == k) visit(static_cast<std::size_t>(cell));
    }
  }

 private:
  void add_with_signs(Point displacement, std::size_t axis);

  AttackTable table_;
  std::vector<std::int64_t> displacements_;
};

}  // namespace safesquares
