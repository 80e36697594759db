// The ways to pair the ends of some paths, numbered, and which two of them make a single cycle.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "safesquares/context.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares {

/// Sixteen numbers below 16. In a pairing, each is the other end of that end's path.
class Nibbles {
 public:
  static constexpr unsigned size = 16;

  /// Each holds its own place, except the first `zeros`.
  static Nibbles counting(unsigned zeros = 0) {
    return Nibbles(zeros < size ? 0xFEDCBA9876543210 >> 4 * zeros << 4 * zeros : 0);
  }
  explicit Nibbles(std::uint64_t word = 0) : word_(word) {}

  unsigned operator[](unsigned place) const { return word_ >> 4 * place & 15U; }
  Nibbles operator|(Nibbles other) const { return Nibbles(word_ | other.word_); }
  /// `held` is what the place holds now.
  void replace(unsigned place, unsigned held, unsigned value) {
    word_ ^= std::uint64_t{held ^ value} << 4 * place;
  }
  void lower_after(unsigned place) { word_ -= std::uint64_t{0x1111111111111110} << 4 * place; }

  /// Joins two ends by an edge, unless that closes a cycle. A vertex with no edge is its own other end.
  bool join(unsigned one, unsigned other) {
    const unsigned beyond_one = (*this)[one];
    const unsigned beyond_other = (*this)[other];
    replace(beyond_one, one, beyond_other);
    replace(beyond_other, other, beyond_one);
    return beyond_one != other;
  }

 private:
  std::uint64_t word_;
};

/// Some of the sixteen places, in an order.
class EndOrder {
 public:
  void add(unsigned place) {
    places_.replace(size_, 0, place);
    numbers_.replace(place, 0, size_++);
  }
  unsigned size() const { return size_; }
  unsigned operator[](unsigned number) const { return places_[number]; }

  /// The number of a pairing of these places. Its leading digit says which of the others is paired with the
  /// first, and the rest is the rank of the pairing without those two.
  std::uint32_t rank(Nibbles pairing) const {
    std::uint32_t result = 0;
    std::uint32_t unpaired = (1U << size_) - 1;
    Nibbles below = Nibbles::counting();
    for (unsigned pairs = 1; 2 * pairs < size_; ++pairs) {
      const unsigned partner = numbers_[pairing[places_[static_cast<unsigned>(std::countr_zero(unpaired))]]];
      result = result * (size_ - 2 * pairs + 1) + below[partner] - pairs;
      below.lower_after(partner);
      unpaired = (unpaired & (unpaired - 1)) ^ 1U << partner;
    }
    return result;
  }

 private:
  Nibbles places_;
  Nibbles numbers_;
  unsigned size_ = 0;
};

/// Sets of paths that are alike at the frontier.
struct PairedPaths {
  /// How many edges each vertex of the frontier has, as digits in base 3.
  std::uint32_t degrees;
  std::uint32_t rank;
  std::uint64_t count;
};

class Pairings {
 public:
  static constexpr unsigned max_paths = Nibbles::size / 2;
  /// For each number of paths, a count for each rank.
  using Counts = std::array<std::vector<std::uint64_t>, max_paths + 1>;

  /// Lists the pairings of up to so many paths.
  Pairings(unsigned paths, const Context& context);

  /// The pairings of the first places, in the order of their ranks.
  std::span<const Nibbles> of(unsigned paths) const { return pairings_.at(paths); }
  Counts make_counts() const;

  /// The ways to take one of `counts[paths]` and one of `others`, whose ranks ascend, that make one cycle.
  /// The counts of each side must add up to less than 2^64. Those for fewer paths are overwritten.
  Integer count_cycles(unsigned paths, Counts& counts, std::span<const PairedPaths> others) const;

 private:
  __uint128_t cycles_from(unsigned paths, Counts& counts, std::span<const PairedPaths> others) const;

  std::array<std::vector<Nibbles>, max_paths + 1> pairings_;
  /// By paths, then by the end that is joined to end 0, then by rank: the rank with one path less, unless a
  /// cycle closes.
  std::array<std::vector<std::uint32_t>, max_paths + 1> joined_;
};

}  // namespace safesquares
