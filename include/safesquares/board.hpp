#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "safesquares/context.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares {

/// Coordinates, each from 1 to its side.
using Cell = std::vector<Integer>;

/// floor(|x - (n+1)/2|) for each axis, ascending among axes with equal sides.
using Ring = std::vector<Integer>;

/// A box of cells in two or more dimensions, whose axes may wrap, and from which cells may be removed.
class Board {
 public:
  /// The paper's board: k axes of n cells.
  static Board cube(const Integer& n, int k = 2);
  static Board box(std::vector<Integer> sides);
  /// The same sides, with every axis wrapping.
  Board as_torus() const;
  /// The same sides, with a flag for each that says whether its axis wraps.
  Board with_wrapping(std::vector<bool> wraps) const;
  /// The board without these cells too. A removed cell holds no piece, and stops no rider.
  Board without(std::vector<Cell> cells) const;
  /// The board without the cells that fail a condition, such as "x+y<=n+1". Its variables are n, k and the
  /// coordinates, from 1: x, y and z, or x1 to xk. Throws `InputError` if no cell is left.
  Board where(std::string_view condition, const Context& context = {}) const;

  int dimension() const;
  const std::vector<Integer>& sides() const;
  /// N: the product of the sides, less the removed cells.
  const Integer& cell_count() const;
  bool is_cube() const;
  /// Whether every axis wraps.
  bool is_torus() const;
  /// For each side, whether its axis wraps.
  const std::vector<bool>& wraps() const;
  /// The removed cells, in ascending order.
  const std::vector<Cell>& holes() const;

  /// Cell ceil(n/2) on each axis.
  Cell centre() const;
  /// Throws `InputError` on a torus, which has no rings.
  Ring ring_of(const Cell& cell) const;

  /// The sides as the `n` column shows them: "8" for a cube, else "8x10x3".
  std::string str() const;

  friend bool operator==(const Board& left, const Board& right);

 private:
  friend struct BoardAccess;
  struct Shape;
  explicit Board(std::shared_ptr<const Shape> shape) : shape_(std::move(shape)) {}

  std::shared_ptr<const Shape> shape_;
};

}  // namespace safesquares
