// Two sets of numbered cells with one interface: a bit for each cell, or a hash table for vast boards.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "placements/bits.hpp"
#include "placements/random.hpp"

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
  std::int64_t take_count() { return take_bit_count(bits_); }

 private:
  Bits bits_;
};

/// Open addressing: with millions of cells, the nodes of `std::unordered_set` make it many times slower.
class SparseCells {
 public:
  static constexpr double seconds_per_cell = 3e-8;
  /// At its emptiest, beside the table that it has just outgrown.
  static constexpr double bytes_per_cell = 48;

  explicit SparseCells(std::int64_t /*cells*/) {}

  bool contains(std::int64_t cell) const { return slots_[slot_of(cell)] == cell; }
  void insert(std::int64_t first, std::int64_t stride = 0, std::int64_t count = 1) {
    for (; count > 0; --count, first += stride) {
      if (std::exchange(slots_[slot_of(first)], first) == vacant && 2 * ++size_ > std::ssize(slots_)) grow();
    }
  }
  std::int64_t take_count() {
    std::ranges::fill(slots_, vacant);
    return std::exchange(size_, 0);
  }

 private:
  static constexpr std::int64_t vacant = -1;

  /// Where the cell is, or else where it belongs.
  std::size_t slot_of(std::int64_t cell) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = scramble(static_cast<std::uint64_t>(cell)) & mask;
    while (slots_[slot] != vacant && slots_[slot] != cell) slot = (slot + 1) & mask;
    return slot;
  }
  void grow() {
    for (const std::int64_t cell : std::exchange(slots_, std::vector(2 * slots_.size(), vacant))) {
      if (cell != vacant) slots_[slot_of(cell)] = cell;
    }
  }

  /// A power of two of them, at most half in use.
  std::vector<std::int64_t> slots_ = std::vector(4, vacant);
  std::int64_t size_ = 0;
};

}  // namespace safesquares
