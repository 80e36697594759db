// Arithmetic for the markers' inner loops, and the choice of machine code for them. The compiler turns the
// same source into AVX2, or into whatever every processor of the architecture has, such as SSE2 or NEON.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "placements/bits.hpp"

namespace safesquares {

/// Four words. They are never passed by value, since the convention for that depends on the instruction set.
using WordVector [[gnu::vector_size(32)]] = Word;
inline constexpr std::size_t vector_words = sizeof(WordVector) / sizeof(Word);

constexpr std::size_t round_up(std::size_t count, std::size_t unit) {
  return (count + unit - 1) / unit * unit;
}

/// The address need not be aligned.
[[gnu::always_inline]] inline void load(WordVector& vector, const void* from) {
  std::memcpy(&vector, from, sizeof vector);
}

/// Counts the bits of many vectors. Four at a time go through carry-save adders (Harley and Seal), which
/// leave only one to be counted.
class BitCounter {
 public:
  [[gnu::always_inline]] void add(const WordVector& bits) { total_ += count(bits); }

  [[gnu::always_inline]] void add(const WordVector& a, const WordVector& b, const WordVector& c,
                                  const WordVector& d) {
    WordVector first;
    WordVector second;
    WordVector fours;
    add_with_carry(ones_, a, b, first);
    add_with_carry(ones_, c, d, second);
    add_with_carry(twos_, first, second, fours);
    total_ += 4 * count(fours);
  }

  [[gnu::always_inline]] std::size_t total() const { return total_ + count(ones_) + 2 * count(twos_); }

 private:
  [[gnu::always_inline]] static std::size_t count(const WordVector& bits) {
    return count_bits(bits[0]) + count_bits(bits[1]) + count_bits(bits[2]) + count_bits(bits[3]);
  }

  [[gnu::always_inline]] static void add_with_carry(WordVector& sum, const WordVector& a, const WordVector& b,
                                                    WordVector& carry) {
    const WordVector odd = a ^ b;
    carry = (a & b) | (sum & odd);
    sum ^= odd;
  }

  WordVector ones_{};
  WordVector twos_{};
  std::size_t total_ = 0;
};

/// Divides by a number that stays the same, which a multiplication does several times faster.
class Divider {
 public:
  struct Result {
    std::uint64_t quotient;
    std::uint64_t remainder;
  };

  explicit Divider(std::uint64_t divisor) : divisor_(divisor), reciprocal_(~std::uint64_t{0} / divisor) {}

  /// The number is below 2^63. Rounding the reciprocal down leaves the estimate at most 1 too small, and
  /// rarely so.
  [[gnu::always_inline]] Result operator()(std::uint64_t number) const {
    const auto quotient =
        static_cast<std::uint64_t>(static_cast<__uint128_t>(number + 1) * reciprocal_ >> 64U);
    const std::uint64_t remainder = number - quotient * divisor_;
    if (remainder >= divisor_) [[unlikely]]
      return {quotient + 1, remainder - divisor_};
    return {quotient, remainder};
  }

 private:
  std::uint64_t divisor_;
  std::uint64_t reciprocal_;
};

#if defined(__x86_64__)
inline bool has_vector_code() {
  return static_cast<bool>(__builtin_cpu_supports("avx2")) &&
         static_cast<bool>(__builtin_cpu_supports("bmi2"));
}
/// It applies only to what is inlined into the function, so hot loops are marked `always_inline`.
#define SAFESQUARES_VECTOR_CODE [[gnu::target("avx2,bmi2,popcnt")]]
#else
inline bool has_vector_code() { return false; }
#define SAFESQUARES_VECTOR_CODE
#endif

}  // namespace safesquares
