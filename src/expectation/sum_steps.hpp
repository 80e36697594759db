// The steps that the sums of sums.hpp are made of, and the thresholds that they share with their estimates.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/parallel.hpp"
#include "expectation/sums.hpp"

namespace safesquares {

/// At these sizes the sums change their algorithm. They were measured with benchmarks/kernels, and none
/// changes an answer.
namespace threshold {
/// Up to this many steps, a plain loop beats splitting further.
inline constexpr std::uint64_t leaf_steps = 32;
/// Products shorter than this are over before a second thread could take them.
inline constexpr std::uint64_t parallel_bits = 100'000;
/// From this size of denominator on, the sieve and remainder tree beat one gcd.
inline constexpr double sieve_bits = 12'000;
/// The remainder tree stops at blocks of this many limbs, where a gcd is cheap.
inline constexpr std::size_t block_limbs = 8;
/// A product of this length takes about as long as the log-gammas that would enclose it.
inline constexpr double short_weight_bits = 20'000;
}  // namespace threshold

/// Calls each task, in parallel only if they are large enough to be worth a thread.
template <typename... Tasks>
void run_all(bool large, const Context& context, const Tasks&... tasks) {
  if (large) {
    parallel_invoke(context, {tasks...});
  } else {
    (tasks(), ...);
  }
}

/// The live entries are those with R(a) > 0. They come first, since attackers ascend.
inline std::size_t count_live_entries(const Histogram& histogram, const PlacementLaw& law) {
  return histogram.attackers.first_above(law.max_missable(), 0, histogram.size());
}

/// A run of histogram entries, and the steps of a from its first entry to its end.
struct SplitRun {
  Integer top = 1;     ///< The product of N-p-a over the steps.
  Integer bottom = 1;  ///< The product of N-a, so top/bottom = R(end)/R(first).
  Integer sum;         ///< sum/bottom is the sum of weight x R(a)/R(first).
};

/// Sums the entries from `first` to `last`, both included, by binary splitting. They must be live, and their
/// attackers must span less than 2^63. Without `with_products`, only `sum` is set.
SplitRun split_run(const Histogram& histogram, std::size_t first, std::size_t last, const PlacementLaw& law,
                   bool with_products, const Context& context);

/// The denominator N^order x N (N-1) ... (N-length+1), for 0 <= length <= N.
struct FallingDenominator {
  Integer cells;
  std::uint64_t length = 0;
  int order = 0;
};

/// Brings a fraction with a long denominator to lowest terms. The length must be at least 1, and the
/// numerator a sum of multiples of i! (length-i)!, for any values of i.
Rational reduce_by_sieve(Integer numerator, const FallingDenominator& denominator, const Context& context);
/// Brings numerator / base^exponent to lowest terms.
Rational reduce_over_power(Integer numerator, const Integer& base, std::uint64_t exponent);

/// These extra bits leave room for the rounding errors of billions of steps.
inline constexpr Precision interval_guard_bits = 40;

/// How many factors an interval sum multiplies exactly before it rounds their product.
std::uint64_t steps_per_block(std::size_t factor_bits, Precision precision);

/// Whether four log-gammas are quicker than a ratio of two products of `count` factors.
bool prefer_log_gamma(double count, std::size_t factor_bits, Precision precision);

/// An interval sum is cut into chunks, each a task that starts with an R(a) of its own. These bounds ignore
/// the number of threads, so that the rounding does too.
inline constexpr std::size_t min_chunk_entries = 4096;
inline constexpr std::size_t max_whole_chunks = 64;

}  // namespace safesquares
