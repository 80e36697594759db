// A set of numbered cells: a bit for each cell, or a hash table where few of them will be in it.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>

#include "base/plan.hpp"
#include "base/unit_costs.hpp"
#include "placements/bits.hpp"

namespace safesquares {

class CellSet {
 public:
  /// Makes room for about `expected` of the cells 0 .. `cells` - 1. More may come.
  CellSet(std::int64_t cells, double expected) : dense_(is_dense(static_cast<double>(cells), expected)) {
    resize(dense_ ? words_for(static_cast<std::size_t>(cells)) : slots_for(expected));
  }

  /// The cost of filling the set with `expected` cells, and emptying it.
  static Cost cost(double cells, double expected) {
    const bool dense = is_dense(cells, expected);
    const double bytes = dense ? cells / 8 : 48 * expected;
    // An insertion slows down as the set outgrows a core's own cache, and then the shared one.
    constexpr double own_cache_bytes = 5e5;
    constexpr double shared_cache_bytes = 2e7;
    const double operations = bytes < own_cache_bytes ? 3 : bytes < shared_cache_bytes ? 6 : 20;
    return {expected * operations * seconds_per::word_operation, bytes};
  }

  /// Says whether the cell is new.
  bool insert(std::int64_t cell) {
    bool fresh = true;
    insert_each({&cell, 1}, [&](std::size_t) { fresh = false; });
    return fresh;
  }

  /// Calls `repeated(index)` for each cell that is there already. That call may insert one other cell.
  template <typename Repeated>
  [[gnu::always_inline]] void insert_each(std::span<const std::int64_t> cells, Repeated repeated) {
    if (dense_) {
      Word* const bits = words_.data();
      for (std::size_t index = 0; index < cells.size(); ++index) {
        const auto cell = static_cast<std::size_t>(cells[index]);
        if (has_bit(bits, cell)) repeated(index);
        set_bit(bits, cell);
      }
      return;
    }
    while (2 * (size_ + cells.size()) >= words_.size()) grow();
    for (std::size_t index = 0; index < cells.size(); ++index) {
      const Word key = static_cast<Word>(cells[index]) + 1;
      if (std::exchange(slot_of(key), key) == 0) {
        ++size_;
      } else {
        repeated(index);
      }
    }
  }

  void clear() {
    std::ranges::fill(words_, 0);
    size_ = 0;
  }

  /// Empties the set, and says how many it held.
  std::int64_t take_count() {
    if (dense_) return take_bit_count(words_);
    const auto count = static_cast<std::int64_t>(size_);
    clear();
    return count;
  }

 private:
  /// Bits win until they take several times the room of the table.
  static bool is_dense(double cells, double expected) { return cells <= 512 * (expected + 1); }
  /// At most a quarter of the slots are in use, since each collision costs a mispredicted branch.
  static std::size_t slots_for(double expected) {
    return std::bit_ceil(static_cast<std::size_t>(4 * std::min(expected, 1e17)) + 4);
  }

  void resize(std::size_t words) {
    words_.assign(words, 0);
    shift_ = std::countl_zero(words) + 1;
  }

  /// Returns the slot of the key, or else the empty slot where it belongs.
  Word& slot_of(Word key) {
    std::size_t slot = key * 0x9e3779b97f4a7c15 >> shift_;
    while (words_[slot] != 0 && words_[slot] != key) slot = (slot + 1) & (words_.size() - 1);
    return words_[slot];
  }

  [[gnu::noinline]] void grow() {
    const Bits old = std::move(words_);
    resize(2 * old.size());
    for (const Word key : old) {
      if (key != 0) slot_of(key) = key;
    }
  }

  bool dense_;
  /// It holds the bits, or else a power of two of slots, each with a cell's number plus 1, or with 0.
  Bits words_;
  int shift_ = 0;
  /// The number of slots in use.
  std::size_t size_ = 0;
};

}  // namespace safesquares
