// The values that a sum of lengths takes under all choices of signs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace safesquares {

/// Lists them without sign or repeats. Quick for tuples that mostly differ from the last in their first
/// entry.
class alignas(64) SignedSums {
 public:
  /// The lengths of a tuple add up to at most `largest`.
  static SignedSums whole(std::size_t largest) { return {largest, 0}; }
  /// Sums are taken modulo `modulus`, from 0 to half of it; no length is over that half.
  static SignedSums modulo(std::size_t modulus) { return {modulus / 2, modulus}; }

  /// Valid until the next call. The tuple is not empty, and always has the same size.
  const std::vector<std::size_t>& of(std::span<const std::size_t> lengths);

 private:
  SignedSums(std::size_t largest, std::size_t modulus) : modulus_(modulus), seen_(largest + 1) {}

  std::size_t modulus_;
  std::vector<std::uint8_t> seen_;
  std::vector<std::size_t> lengths_;
  /// sums_[i] belongs to lengths_[i] and those after it.
  std::vector<std::vector<std::size_t>> sums_;
};

}  // namespace safesquares
