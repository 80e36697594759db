// SplitMix64 (Steele, Lea and Flood, 2014). Unlike the standard library's engines it costs nothing to seed,
// so every trial can have its own stream; unlike its distributions, it draws the same on every platform.
#pragma once

#include <cstdint>
#include <vector>

namespace safesquares {

/// A permutation of the words in which each bit of the result depends on all.
inline std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ bits >> 30U) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27U) * 0x94d049bb133111eb;
  return bits ^ bits >> 31U;
}

class RandomStream {
 public:
  explicit RandomStream(std::uint64_t seed, std::uint64_t stream = 0)
      : state_(scramble(scramble(seed + increment) + stream * increment)) {}

  std::uint64_t next() { return scramble(state_ += increment); }

  /// Draws exactly uniformly from 0 .. bound - 1 (Lemire, 2019).
  std::uint64_t below(std::uint64_t bound) {
    for (;;) {
      const __uint128_t product = static_cast<__uint128_t>(next()) * bound;
      const auto low = static_cast<std::uint64_t>(product);
      if (low >= bound || low >= -bound % bound) return static_cast<std::uint64_t>(product >> 64U);
    }
  }

  template <typename Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

  /// Draws a number strictly between 0 and 1.
  double unit() { return (static_cast<double>(next() >> 12U) + 0.5) * 0x1p-52; }

 private:
  static constexpr std::uint64_t increment = 0x9e3779b97f4a7c15;

  std::uint64_t state_;
};

}  // namespace safesquares
