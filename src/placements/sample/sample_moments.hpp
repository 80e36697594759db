// What a sample says about the safe proportion. It is kept in exact arithmetic, so that the order of the
// trials cannot matter.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "safesquares/numbers.hpp"

namespace safesquares {

/// The sums of the powers 0 to 8 of the safe cells; the error of the kurtosis needs the eighth.
using SampledPowerSums = std::array<Integer, 9>;

/// One worker's trials. Values wait in a small table, so that one that recurs costs an increment.
class PowerTally {
 public:
  void add(std::span<const std::int64_t> values);
  /// Moves all into `sums`.
  void add_to(SampledPowerSums& sums);

 private:
  struct Waiting {
    std::int64_t value = 0;
    std::uint64_t count = 0;
  };

  void flush(Waiting& waiting);

  std::vector<Waiting> waiting_ = std::vector<Waiting>(1024);
  SampledPowerSums sums_;
  Integer term_;
};

/// The skewness and the kurtosis, where m_j are the sample's central moments. Roots are left to the caller.
struct ExactShape {
  /// The skewness is m_3 / m_2^(3/2).
  Rational squared_skewness;
  bool skewed_left = false;
  /// m_4 / m_2^2, which is 3 for a normal law.
  Rational kurtosis;
  /// The squares of their standard errors, by the delta method.
  Rational skewness_variance;
  Rational kurtosis_variance;
};

struct SampleMoments {
  /// Of two or more trials on a board with so many cells.
  SampleMoments(SampledPowerSums of_safe_cells, const Integer& cells);

  /// Empty when all trials agreed.
  std::optional<ExactShape> shape() const;

  SampledPowerSums sums;
  Rational mean;
  /// Unbiased.
  Rational variance;
};

}  // namespace safesquares
