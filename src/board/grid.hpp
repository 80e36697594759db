// A board small enough to number its cells with machine words.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "board/board.hpp"
#include "safesquares/board.hpp"

namespace safesquares {

/// A point has coordinates from 0.
using Point = std::vector<std::int64_t>;

/// Numbers the cells of the box from 0 in lexicographic order, the last axis varying fastest. A removed cell
/// keeps its number.
class Grid {
 public:
  /// Throws `TooLargeError` from 2^62 cells on.
  explicit Grid(const Board& board);

  const Board& board() const { return board_; }
  /// The number of cells in the box, removed ones included.
  std::int64_t size() const { return size_; }
  std::size_t dimension() const { return sides_.size(); }
  const Point& sides() const { return sides_; }
  const Point& strides() const { return strides_; }
  bool is_torus() const { return board_.is_torus(); }
  bool wraps(std::size_t axis) const { return wraps_[axis] != 0; }
  bool is_hole(std::int64_t index) const {
    if (holes_->indices.empty()) return false;
    if (holes_->flags.empty()) return std::ranges::binary_search(holes_->indices, index);
    return index >= 0 && index < size_ && holes_->flags[static_cast<std::size_t>(index)];
  }
  /// The numbers of the removed cells, in ascending order.
  const std::vector<std::int64_t>& holes() const { return holes_->indices; }
  /// The numbers of the cells that are not removed, in ascending order.
  std::vector<std::int64_t> cells() const;

  std::int64_t index_of(std::span<const std::int64_t> point) const;
  /// The cell has the users' coordinates, from 1, and lies in the box.
  std::int64_t index_of(const Cell& cell) const;
  Point point_at(std::int64_t index) const;
  Cell cell_at(std::int64_t index) const;
  /// Steps to the next point. After the last, returns false and starts again.
  bool advance(Point& point) const;

 private:
  Board board_;
  Point sides_;
  Point strides_;
  std::int64_t size_ = 1;
  std::vector<std::uint8_t> wraps_;
  /// The board owns these.
  const Holes* holes_;
};

}  // namespace safesquares
