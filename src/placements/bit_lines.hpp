// A set of cells as the board's lines along its last axis, each of which starts at a whole word.
#pragma once

#include <algorithm>

#include "board/grid.hpp"
#include "placements/bits.hpp"

namespace safesquares {

class BitLines {
 public:
  explicit BitLines(const Grid& grid)
      : length_(static_cast<std::size_t>(grid.sides().back())),
        words_(words_for(length_)),
        bits_(static_cast<std::size_t>(grid.size()) / length_ * words_) {}

  /// In one line. The bits past its end may hold anything.
  std::size_t words() const { return words_; }
  Word* line(std::int64_t number) { return bits_.data() + static_cast<std::size_t>(number) * words_; }

  void insert(std::int64_t cell) {
    const auto length = static_cast<std::int64_t>(length_);
    set_bit(line(cell / length), static_cast<std::size_t>(cell % length));
  }
  void clear() { std::ranges::fill(bits_, 0); }
  /// Empties the set, and says how many it held.
  std::int64_t take_count() {
    const Word on_board = ~Word{0} >> (words_ * word_bits - length_);
    for (std::size_t end = words_; end <= bits_.size(); end += words_) bits_[end - 1] &= on_board;
    return take_bit_count(bits_);
  }

 private:
  std::size_t length_;
  std::size_t words_;
  Bits bits_;
};

}  // namespace safesquares
