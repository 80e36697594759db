// Stores enclosures as fixed-point numbers, and makes the tables of their exponential.
#include "limits/cubature/fixed_point.hpp"

#include <algorithm>

#include "base/integers.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::cubature {
namespace {

/// For r < 2^-small_bits, the tail after degree m is below 2 r^(m+1) / (m+1)!.
std::size_t series_degree(std::size_t small_bits, std::size_t bits) {
  std::size_t degree = 2;
  while (bit_length(factorial(degree + 1)) - 1 + small_bits * (degree + 1) < bits + 1) ++degree;
  return degree;
}

}  // namespace

void FixedArray::set_units(std::size_t index, const Integer& units) {
  const std::size_t size = mpz_size(raw(units));
  const bool is_one = size > limbs_ && units == Integer(1) << (limb_bits * limbs_);
  if (units < 0 || (size > limbs_ && !is_one)) throw InternalError("a fixed-point number is out of range");
  std::fill_n((*this)[index], limbs_, is_one ? ~Limb{0} : 0);
  if (!is_one) std::copy_n(mpz_limbs_read(raw(units)), size, (*this)[index]);
}

void FixedArray::set(std::size_t index, const Interval& value) {
  Interval scaled = value;
  mpfi_mul_2ui(scaled.get(), scaled.get(), limb_bits * limbs_);
  Integer low;
  Integer high;
  mpfr_get_z(raw(low), scaled.lower(), MPFR_RNDD);
  mpfr_get_z(raw(high), scaled.upper(), MPFR_RNDU);
  if (!scaled.is_bounded() || high - low > stored_shortfall) {
    throw InternalError("an enclosure is too wide for a fixed-point number");
  }
  set_units(index, low < 0 ? Integer(0) : low);
}

Integer FixedArray::units(std::size_t index) const {
  Integer result;
  mpz_import(raw(result), limbs_, -1, sizeof(Limb), 0, 0, (*this)[index]);
  return result;
}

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
