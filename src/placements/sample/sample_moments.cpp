#include "placements/sample/sample_moments.hpp"

#include <utility>

#include "base/integers.hpp"

namespace safesquares {
namespace {

using CentralMoments = std::array<Rational, std::tuple_size_v<SampledPowerSums>>;

CentralMoments central_moments(const SampledPowerSums& sums) {
  CentralMoments moments;
  for (std::size_t order = 0; order < sums.size(); ++order) moments[order] = fraction(sums[order], sums[0]);
  const Rational mean = moments[1];
  // Each pass turns one more factor x of every moment into x - mean.
  for (std::size_t pass = 1; pass < sums.size(); ++pass) {
    for (std::size_t order = sums.size() - 1; order >= pass; --order)
      moments[order] -= mean * moments[order - 1];
  }
  return moments;
}

/// To first order, a trial that lies x from the mean moves m_j / m_2^(j/2) by
/// (x^j - m_j - j m_(j-1) x - (j/2) (m_j/m_2) (x^2 - m_2)) / (m_2^(j/2) trials).
Rational variance_of_standardised(std::size_t j, const CentralMoments& m, const Integer& trials) {
  std::vector<Rational> influence(j + 1);
  influence[j] = 1;
  influence[2] = -m[j] / m[2] * j / 2;
  influence[1] = -m[j - 1] * j;
  influence[0] = -m[j] - influence[2] * m[2];
  Rational mean_square;
  for (std::size_t first = 0; first <= j; ++first) {
    for (std::size_t second = 0; second <= j; ++second)
      mean_square += influence[first] * influence[second] * m[first + second];
  }
  for (std::size_t factor = 0; factor < j; ++factor) mean_square /= m[2];
  return mean_square / trials;
}

}  // namespace

void PowerTally::add(std::span<const std::int64_t> values) {
  Waiting* const table = waiting_.data();
  for (const std::int64_t value : values) {
    Waiting& waiting = table[static_cast<std::uint64_t>(value) * 0x9e3779b97f4a7c15 >> 54U];
    if (waiting.value != value) {
      flush(waiting);
      waiting.value = value;
    }
    ++waiting.count;
  }
}

void PowerTally::add_to(SampledPowerSums& sums) {
  for (Waiting& waiting : waiting_) flush(waiting);
  for (std::size_t order = 0; order < sums.size(); ++order) sums[order] += std::exchange(sums_[order], 0);
}

void PowerTally::flush(Waiting& waiting) {
  if (waiting.count == 0) return;
  term_ = std::exchange(waiting.count, 0);
  for (Integer& sum : sums_) {
    sum += term_;
    term_ *= waiting.value;
  }
}

SampleMoments::SampleMoments(SampledPowerSums of_safe_cells, const Integer& cells)
    : sums(std::move(of_safe_cells)),
      mean(fraction(sums[1], cells * sums[0])),
      variance(fraction(sums[2] * sums[0] - sums[1] * sums[1], cells * cells * sums[0] * (sums[0] - 1))) {}

std::optional<ExactShape> SampleMoments::shape() const {
  if (variance.is_zero()) return std::nullopt;
  const CentralMoments m = central_moments(sums);
  return ExactShape{m[3] * m[3] / (m[2] * m[2] * m[2]), m[3] < 0, m[4] / (m[2] * m[2]),
                    variance_of_standardised(3, m, sums[0]), variance_of_standardised(4, m, sums[0])};
}

}  // namespace safesquares
