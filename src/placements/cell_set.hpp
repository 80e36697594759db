// Two sets of numbered cells with one interface: a bit for each cell, or a hash table for vast boards.
#pragma once

#include <algorithm>
#include <unordered_set>

#include "placements/bits.hpp"

namespace safesquares {

class DenseCells {
 public:
  explicit DenseCells(std::int64_t cells) : bits_(words_for(static_cast<std::size_t>(cells))) {}

  bool contains(std::int64_t cell) const { return has_bit(bits_.data(), static_cast<std::size_t>(cell)); }
  /// Adds `count` cells, `stride` apart.
  void insert(std::int64_t first, std::int64_t stride = 0, std::int64_t count = 1) {
    Word* bits = bits_.data();
    for (; count > 0; --count, first += stride) set_bit(bits, static_cast<std::size_t>(first));
  }
  /// Empties the set, and says how many it held.
  std::int64_t take_count() {
    const std::size_t count = with_best_popcount([&] { return SetLoops(bits_.size()).count(bits_.data()); });
    std::ranges::fill(bits_, 0);
    return static_cast<std::int64_t>(count);
  }

 private:
  Bits bits_;
};

class SparseCells {
 public:
  static constexpr double seconds_per_cell = 6e-8;
  static constexpr double bytes_per_cell = 56;

  explicit SparseCells(std::int64_t /*cells*/) {}

  bool contains(std::int64_t cell) const { return cells_.contains(cell); }
  void insert(std::int64_t first, std::int64_t stride = 0, std::int64_t count = 1) {
    for (; count > 0; --count, first += stride) cells_.insert(first);
  }
  std::int64_t take_count() {
    const auto count = std::ssize(cells_);
    cells_.clear();
    return count;
  }

 private:
  std::unordered_set<std::int64_t> cells_;
};

}  // namespace safesquares
