// The choices of the interval sum, shared with its estimate.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/interval.hpp"

namespace safesquares {

/// Room for the rounding errors of billions of steps.
inline constexpr Precision interval_guard_bits = 40;

/// How many factors to multiply exactly before rounding their product.
std::uint64_t steps_per_block(std::size_t factor_bits, Precision precision);
/// Each chunk is a task, and starts with an R(a) of its own. The size ignores the number of threads,
/// so that the rounding does too.
std::size_t entries_per_chunk(std::size_t entries);
/// Whether four log-gammas are quicker than a ratio of two products of `count` factors.
bool prefer_log_gamma(double count, std::size_t factor_bits, Precision precision);

}  // namespace safesquares
