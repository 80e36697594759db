// A state and its weight as words: the state; if graded, its lowest degree and its number of terms; the
// marks, the least in the highest bit; and the terms, each of `limbs` words.
#pragma once

#include <cstddef>
#include <cstdint>

#include "placements/frontier/weights.hpp"

namespace safesquares {

struct RecordLayout {
  using Word = std::uint64_t;
  static constexpr unsigned term_bits = 24;

  /// With one limb. Throws `TooLargeError` from 2^24 terms on.
  RecordLayout(std::size_t words_of_state, const Weights& kept);

  static Word header(std::uint64_t lowest, std::size_t terms) { return lowest << term_bits | terms; }
  std::uint64_t lowest(const Word* record) const {
    return weights.graded ? record[state_words] >> term_bits : 0;
  }
  std::size_t terms(const Word* record) const {
    return weights.graded ? record[state_words] % (Word{1} << term_bits) : weights.terms;
  }
  std::size_t words(const Word* record) const { return terms_at + terms(record) * limbs; }
  std::size_t most_words() const { return terms_at + weights.terms * limbs; }

  /// Reuses the memory of `paths`.
  void read(const Word* record, PathCounts& paths) const;

  Weights weights;
  std::size_t state_words;
  std::size_t marks_at;
  std::size_t terms_at;
  std::size_t limbs = 1;
};

/// Records that lie `stride` words apart, or end to end if that is 0.
struct Records {
  const std::uint64_t* first = nullptr;
  std::size_t count = 0;
  std::size_t stride = 0;

  template <typename Visit>
  void for_each(const RecordLayout& layout, Visit visit) const {
    const std::uint64_t* record = first;
    for (std::size_t left = count; left > 0; --left, record += stride != 0 ? stride : layout.words(record))
      visit(record);
  }
};

}  // namespace safesquares
