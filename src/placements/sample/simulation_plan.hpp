// Plans a simulation. What its sample says is kept in exact arithmetic, so that the
// order of the trials cannot matter.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "base/plan.hpp"
#include "board/problem.hpp"
#include "safesquares/simulate.hpp"

namespace safesquares {

struct Trials {
  std::uint64_t count;
  std::uint64_t seed;
  /// If set, it receives the values of all trials, in order and many at a time, on the thread that runs
  /// the plan.
  std::function<void(std::span<const std::int64_t>)> each = {};
};

/// The sums of the powers 0 to 8 of the trials' values; the error of the kurtosis needs the eighth.
using SampledPowerSums = std::array<Integer, 9>;

/// The skewness and the kurtosis, where m_j are the sample's central moments. Roots are left to the caller.
struct ExactShape {
  /// The skewness is m_3 / m_2^(3/2).
  Rational squared_skewness;
  bool skewed_left = false;
  /// The kurtosis is m_4 / m_2^2, which is 3 for a normal law.
  Rational kurtosis;
  /// These are the squares of their standard errors, by the delta method.
  Rational skewness_variance;
  Rational kurtosis_variance;
};

struct SampleMoments {
  /// The sums are those of two or more trials. The mean and the variance are those of a value over the unit.
  SampleMoments(SampledPowerSums of_values, const Integer& unit);

  /// Returns nothing when all trials agreed.
  std::optional<ExactShape> shape() const;

  SampledPowerSums sums;
  Rational mean;
  /// The variance is the unbiased estimate.
  Rational variance;
};

/// The names that `Context::with_method` can force here. For one seed they all give the same result.
std::span<const std::string_view> simulation_methods();

/// Samples a single kind, a coin-toss board or an army. A value is the safe cells, and its unit is N.
Plan<SampleMoments> plan_simulation(const Problem& problem, const Trials& trials, const Context& context);

/// Samples the cover time of a single kind, whose p is not used. Throws as `check_coverable` does.
Plan<SampleMoments> plan_cover_simulation(const Problem& problem, const Trials& trials,
                                          const Context& context);

}  // namespace safesquares
