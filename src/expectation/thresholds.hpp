// Where the sums change their algorithm, measured with the kernel benchmarks. None changes an answer.
#pragma once

#include <cstddef>
#include <cstdint>

namespace safesquares::threshold {

/// Up to this many steps, a plain loop beats splitting further.
inline constexpr std::uint64_t leaf_steps = 32;

/// Products shorter than this are over before a second thread could take them.
inline constexpr std::uint64_t parallel_bits = 100'000;

/// From this size of denominator on, the sieve and remainder tree beat one gcd.
inline constexpr double sieve_bits = 12'000;

/// The remainder tree stops at blocks of this many limbs, where a gcd is cheap.
inline constexpr std::size_t block_limbs = 8;

}  // namespace safesquares::threshold
