// The time of each basic operation on one core. Every estimate counts operations, and multiplies by these; so
// this is the one place to retune for a machine. `scripts/bench estimates` compares the estimates with real
// times.
#pragma once

#include <algorithm>
#include <cmath>

namespace safesquares::seconds_per {

/// One step of a tight loop on machine words or doubles, whose data is in the cache.
inline constexpr double word_operation = 1e-9;
/// A read that may miss the cache, a division of words, or a call through a pointer.
inline constexpr double random_access = 1e-8;
/// A sum, a comparison or a product of short `Integer`s, in place.
inline constexpr double integer_operation = 2e-8;
/// Making a short `Integer` or vector, and freeing it.
inline constexpr double allocation = 5e-8;
/// Finding or adding a key in an ordered map or a large hash table.
inline constexpr double map_operation = 2e-7;
/// A sum or a product of short fractions, with its gcd; or of intervals with a few words of precision.
inline constexpr double fraction_operation = 1e-6;
/// An exponential or a logarithm of such an interval.
inline constexpr double elementary_function = 1e-5;

/// One product of two numbers of this size: Toom-Cook first, then FFT.
inline double product(double bits) {
  const double limbs = std::max(bits / 64, 1.0);
  return 1e-8 + std::min(4e-9 * std::pow(limbs, 1.45), 1.1e-8 * limbs * std::log2(limbs + 1));
}

/// A product tree whose root has this size.
inline double product_tree(double bits) {
  return product(bits / 2) * std::max(2.0, std::log2(bits + 1) / 2.5 - 3) + bits * 2e-10;
}

/// One call of MPFR's log-gamma at x, whose Stirling series is shorter for a larger x.
inline double log_gamma(double precision, double argument_bits) {
  const double terms = precision / std::max(2 * argument_bits - 2 * std::log2(precision), 8.0);
  return 1e-5 + (60 + 6 * terms + terms * terms / 30) * product(precision);
}

}  // namespace safesquares::seconds_per
