// A board small enough to number its cells with machine words.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "safesquares/board.hpp"

namespace safesquares {

/// Coordinates from 0.
using Point = std::vector<std::int64_t>;

/// Numbers the cells from 0 in lexicographic order, the last axis varying fastest.
class Grid {
 public:
  /// Throws `TooLargeError` from 2^62 cells on.
  explicit Grid(const Board& board);

  std::int64_t size() const { return size_; }
  std::size_t dimension() const { return sides_.size(); }
  const Point& sides() const { return sides_; }
  const Point& strides() const { return strides_; }
  bool is_torus() const { return torus_; }

  std::int64_t index_of(std::span<const std::int64_t> point) const;
  Point point_at(std::int64_t index) const;
  /// With the users' coordinates, from 1.
  Cell cell_at(std::int64_t index) const;
  /// Steps to the next point. After the last, returns false and starts again.
  bool advance(Point& point) const;

 private:
  Point sides_;
  Point strides_;
  std::int64_t size_ = 1;
  bool torus_;
};

}  // namespace safesquares
