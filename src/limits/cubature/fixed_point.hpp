// Numbers in [0, 1) as whole multiples of a unit, 2^(-64 x limbs). Everything rounds down, so a computed
// value never exceeds the true one, and the shortfall can be counted in units.
#pragma once

#include <cstddef>
#include <vector>

#include "base/interval.hpp"

namespace safesquares::cubature {

using Limb = mp_limb_t;
inline constexpr int limb_bits = 64;
static_assert(GMP_NUMB_BITS == limb_bits);

/// The most units by which a stored enclosure, and a product, fall short.
inline constexpr int stored_shortfall = 2;
inline constexpr int product_shortfall = 3;

/// Fixed-point numbers side by side, least significant limb first.
class FixedArray {
 public:
  /// Zeros.
  FixedArray(std::size_t size, std::size_t limbs) : limbs_(limbs), data_(size * limbs) {}

  std::size_t limbs() const { return limbs_; }
  std::size_t size() const { return data_.size() / limbs_; }
  Limb* operator[](std::size_t index) { return data_.data() + index * limbs_; }
  const Limb* operator[](std::size_t index) const { return data_.data() + index * limbs_; }

  /// From a count of units in 0 .. 2^(64 x limbs). One itself is stored a unit short.
  void set_units(std::size_t index, const Integer& units);
  /// From an enclosure of a number in [0, 1]. Throws `InternalError` unless it is narrower than a unit.
  void set(std::size_t index, const Interval& value);
  Integer units(std::size_t index) const;

 private:
  std::size_t limbs_;
  std::vector<Limb> data_;
};

// Three forms of one operation, out = a b + c. The result must be below 1, and may overwrite any operand.

struct OneLimb {
  static constexpr std::size_t limbs() { return 1; }
  static void multiply_add(Limb* out, const Limb* a, const Limb* b, const Limb* c) {
    *out = static_cast<Limb>((__uint128_t{*a} * *b) >> limb_bits) + *c;
  }
};

struct TwoLimbs {
  static constexpr std::size_t limbs() { return 2; }
  /// Drops the product of the low limbs and the low halves of the cross products: under a unit each.
  static void multiply_add(Limb* out, const Limb* a, const Limb* b, const Limb* c) {
    const __uint128_t sum = __uint128_t{a[1]} * b[1] + ((__uint128_t{a[1]} * b[0]) >> limb_bits) +
                            ((__uint128_t{a[0]} * b[1]) >> limb_bits) +
                            ((__uint128_t{c[1]} << limb_bits) | c[0]);
    out[0] = static_cast<Limb>(sum);
    out[1] = static_cast<Limb>(sum >> limb_bits);
  }
};

class ManyLimbs {
 public:
  explicit ManyLimbs(std::size_t limbs) : product_(2 * limbs) {}
  std::size_t limbs() const { return product_.size() / 2; }
  void multiply_add(Limb* out, const Limb* a, const Limb* b, const Limb* c) {
    const auto size = static_cast<mp_size_t>(limbs());
    mpn_mul_n(product_.data(), a, b, size);
    mpn_add_n(out, product_.data() + size, c, size);
  }

 private:
  std::vector<Limb> product_;
};

}  // namespace safesquares::cubature
