#include "limits/cubature/fixed_exp.hpp"

#include "base/integers.hpp"

namespace safesquares::cubature {
namespace {

/// For r < 2^-small_bits, the tail after degree m is below 2 r^(m+1) / (m+1)!.
std::size_t series_degree(std::size_t small_bits, std::size_t bits) {
  std::size_t degree = 2;
  while (bit_length(factorial(degree + 1)) - 1 + small_bits * (degree + 1) < bits + 1) ++degree;
  return degree;
}

}  // namespace

FixedExp::FixedExp(std::size_t limbs)
    : tables_(256 * table_count(limbs), limbs),
      degree_(series_degree(8 * table_count(limbs) - least_scale, limb_bits * limbs)),
      taylor_(degree_ + 1, limbs) {
  const auto precision = static_cast<Precision>(limb_bits * (limbs + 1));
  const Interval one(1, precision);
  Interval step(1 << least_scale, precision);
  for (std::size_t table = 0; table < table_count(limbs); ++table) {
    Interval entry = table == 0 ? exp(-step) : one;
    step /= Integer(256);
    const Interval ratio = exp(step);
    for (std::size_t byte = 0; byte < 256; ++byte) {
      tables_.set(256 * table + byte, table == 0 ? entry : entry - one);
      entry *= ratio;
    }
  }
  for (std::size_t j = 2; j <= degree_; ++j) taylor_.set(j, one / Interval(factorial(j), precision));
}

// docs/hyper-limits.md counts the units.
Integer FixedExp::shortfall(std::size_t limbs, int scale) {
  return Integer(6 * table_count(limbs) + 11) << (scale - least_scale);
}

}  // namespace safesquares::cubature
