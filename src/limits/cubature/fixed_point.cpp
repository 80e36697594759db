#include "limits/cubature/fixed_point.hpp"

#include <algorithm>

#include "base/integers.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::cubature {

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

}  // namespace safesquares::cubature
