// The thresholds and unit costs of the sums, measured with the kernel benchmarks. None changes an answer.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace safesquares::tuning {

/// Up to this many steps, a plain loop beats splitting further.
inline constexpr std::uint64_t leaf_steps = 32;

/// Products shorter than this are over before a second thread could take them.
inline constexpr std::uint64_t parallel_bits = 100'000;

/// From this size of denominator on, the sieve and remainder tree beat one gcd.
inline constexpr double sieve_bits = 12'000;

/// The remainder tree stops at blocks of this many limbs, where a gcd is cheap.
inline constexpr std::size_t block_limbs = 8;

/// One product of two numbers of this size: Toom-Cook first, then FFT.
inline double multiply_seconds(double bits) {
  const double limbs = std::max(bits / 64, 1.0);
  return 1e-8 + std::min(4e-9 * std::pow(limbs, 1.45), 1.1e-8 * limbs * std::log2(limbs + 1));
}

/// A product tree whose root has this size.
inline double product_tree_seconds(double bits) {
  return multiply_seconds(bits / 2) * std::max(2.0, std::log2(bits + 1) / 2.5 - 3) + bits * 2e-10;
}

/// One call of MPFR's log-gamma at x, whose Stirling series is shorter for a larger x.
inline double log_gamma_seconds(double precision, double argument_bits) {
  const double terms = precision / std::max(2 * argument_bits - 2 * std::log2(precision), 8.0);
  return 1e-5 + (60 + 6 * terms + terms * terms / 30) * multiply_seconds(precision);
}

}  // namespace safesquares::tuning
