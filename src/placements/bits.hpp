// Sets of cells as arrays of bits, and the choice of machine code for the loops that count them.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace safesquares {

using Word = std::uint64_t;
using Bits = std::vector<Word>;

inline constexpr std::size_t word_bits = 64;

constexpr std::size_t words_for(std::size_t bits) { return (bits + word_bits - 1) / word_bits; }
constexpr std::size_t count_bits(Word word) { return static_cast<std::size_t>(std::popcount(word)); }

inline bool has_bit(const Word* set, std::size_t bit) {
  return (set[bit / word_bits] >> bit % word_bits & 1U) != 0;
}
inline void set_bit(Word* set, std::size_t bit) { set[bit / word_bits] |= Word{1} << bit % word_bits; }
inline void clear_bit(Word* set, std::size_t bit) { set[bit / word_bits] &= ~(Word{1} << bit % word_bits); }

/// Adds begin .. end - 1.
inline void set_bits(Word* set, std::size_t begin, std::size_t end) {
  if (begin >= end) return;
  const std::size_t last = (end - 1) / word_bits;
  Word bits = ~Word{0} << begin % word_bits;
  for (std::size_t word = begin / word_bits; word < last; ++word, bits = ~Word{0}) set[word] |= bits;
  set[last] |= bits & ~Word{0} >> (word_bits - 1 - (end - 1) % word_bits);
}

/// The set of begin .. end - 1, with room for `size` bits.
inline Bits bit_range(std::size_t begin, std::size_t end, std::size_t size) {
  Bits set(words_for(size));
  set_bits(set.data(), begin, end);
  return set;
}

/// Loops over sets of one length: `Words`, so that they unroll, or for 0 a length given at run time.
template <std::size_t Words = 0>
class SetLoops {
 public:
  explicit SetLoops(std::size_t words) : words_(words) {}
  std::size_t words() const { return Words == 0 ? words_ : Words; }

  std::size_t count(const Word* set) const { return count_common(set, set); }
  std::size_t count_common(const Word* left, const Word* right) const {
    std::size_t total = 0;
    each_word([&](std::size_t word) { total += count_bits(left[word] & right[word]); });
    return total;
  }
  bool any(const Word* set) const {
    Word found = 0;
    each_word([&](std::size_t word) { found |= set[word]; });
    return found != 0;
  }
  void clear(Word* set) const {
    each_word([&](std::size_t word) { set[word] = 0; });
  }
  /// Clears the members up to and including this one.
  void keep_above(Word* set, std::size_t member) const {
    set[member / word_bits] &= ~Word{1} << member % word_bits;
    each_word([&](std::size_t word) { set[word] = word < member / word_bits ? 0 : set[word]; });
  }
  void copy(Word* out, const Word* set) const {
    each_word([&](std::size_t word) { out[word] = set[word]; });
  }
  void intersect(Word* out, const Word* left, const Word* right) const {
    each_word([&](std::size_t word) { out[word] = left[word] & right[word]; });
  }
  void unite(Word* out, const Word* left, const Word* right) const {
    each_word([&](std::size_t word) { out[word] = left[word] | right[word]; });
  }
  void subtract(Word* out, const Word* left, const Word* right) const {
    each_word([&](std::size_t word) { out[word] = left[word] & ~right[word]; });
  }

  /// Visits the members in ascending order, until `visit` returns false.
  template <typename Visit>
  bool all_members(const Word* set, Visit visit) const {
    for (std::size_t word = 0; word < words(); ++word) {
      for (Word rest = set[word]; rest != 0; rest &= rest - 1) {
        if (!visit(word * word_bits + static_cast<std::size_t>(std::countr_zero(rest)))) return false;
      }
    }
    return true;
  }
  template <typename Visit>
  void each_member(const Word* set, Visit visit) const {
    all_members(set, [&](std::size_t member) {
      visit(member);
      return true;
    });
  }
  /// Clears the members that fail the test, without branching on it.
  template <typename Test>
  void keep_members(Word* set, Test test) const {
    for (std::size_t word = 0; word < words(); ++word) {
      Word kept = 0;
      for (Word rest = set[word]; rest != 0; rest &= rest - 1) {
        const auto bit = static_cast<std::size_t>(std::countr_zero(rest));
        kept |= static_cast<Word>(test(word * word_bits + bit)) << bit;
      }
      set[word] = kept;
    }
  }

 private:
  template <typename Step>
  void each_word(Step step) const {
    const std::size_t length = words();
#pragma GCC unroll 4
    for (std::size_t word = 0; word < length; ++word) step(word);
  }

  std::size_t words_;
};

#if defined(__x86_64__) && !defined(__POPCNT__)
// The x86-64 baseline lacks the instruction that counts bits, so hot loops are compiled a second time.
inline bool has_popcount() { return static_cast<bool>(__builtin_cpu_supports("popcnt")); }
#define SAFESQUARES_POPCOUNT [[gnu::target("popcnt"), gnu::flatten]]
#else
inline bool has_popcount() { return true; }
#define SAFESQUARES_POPCOUNT [[gnu::flatten]]
#endif

/// Inlines all of `loop`, so its slow paths should be out of line. Needs `has_popcount()`.
template <typename Loop>
SAFESQUARES_POPCOUNT auto with_popcount(Loop loop) {
  return loop();
}

template <typename Loop>
auto with_best_popcount(Loop loop) {
  return has_popcount() ? with_popcount(loop) : loop();
}

/// Clears the bits, and says how many were set.
inline std::int64_t take_bit_count(Bits& bits) {
  const std::size_t count = with_best_popcount([&] { return SetLoops(bits.size()).count(bits.data()); });
  std::fill(bits.begin(), bits.end(), 0);
  return static_cast<std::int64_t>(count);
}

}  // namespace safesquares
