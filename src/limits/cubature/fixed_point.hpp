// Numbers in [0, 1) as whole multiples of a unit, 2^(-64 x limbs), and their exponential. Everything rounds
// down, so a computed value never exceeds the true one, and the shortfall can be counted in units.
#pragma once

#include <cstddef>
#include <cstdint>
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
  /// The numbers start at zero.
  FixedArray(std::size_t size, std::size_t limbs) : limbs_(limbs), data_(size * limbs) {}

  std::size_t limbs() const { return limbs_; }
  std::size_t size() const { return data_.size() / limbs_; }
  Limb* operator[](std::size_t index) { return data_.data() + index * limbs_; }
  const Limb* operator[](std::size_t index) const { return data_.data() + index * limbs_; }

  /// Takes a count of units in 0 .. 2^(64 x limbs). One itself is stored a unit short.
  void set_units(std::size_t index, const Integer& units);
  /// Takes an enclosure of a number in [0, 1]. Throws `InternalError` unless it is narrower than a unit.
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

/// Finds exp(2^scale (x - 1)) by a table for each leading byte of x, a Taylor series for the rest, and then
/// squarings.
class FixedExp {
 public:
  /// The scale that needs no squaring.
  static constexpr int least_scale = 3;

  explicit FixedExp(std::size_t limbs);

  /// The most units by which `evaluate` falls short.
  static Integer shortfall(std::size_t limbs, int scale);

  /// Replaces x by the value. `scratch` has room for two numbers.
  template <typename Arithmetic>
  void evaluate(Arithmetic& arithmetic, Limb* x, int scale, Limb* scratch) const {
    const std::size_t limbs = arithmetic.limbs();
    const std::size_t tables = table_count(limbs);
    Limb* rest = scratch;
    Limb* value = scratch + limbs;
    const Limb* zero = taylor_[0];

    for (std::size_t table = 0; table < tables; ++table) {
      Limb& limb = x[limbs - 1 - table / 8];
      const std::size_t shift = 56 - 8 * (table % 8);
      const Limb byte = limb >> shift;
      limb -= byte << shift;
      const Limb* entry = tables_[0] + (256 * table + byte) * limbs;
      if (table == 0) {
        for (std::size_t i = 0; i < limbs; ++i) value[i] = entry[i];
      } else {
        arithmetic.multiply_add(value, value, entry, value);
      }
    }

    for (std::size_t i = 0; i < limbs; ++i) {
      rest[i] = (x[i] << least_scale) | (i == 0 ? 0 : x[i - 1] >> (limb_bits - least_scale));
    }
    for (std::size_t i = 0; i < limbs; ++i) x[i] = zero[degree_ * limbs + i];
    for (std::size_t j = degree_ - 1; j > 0; --j) arithmetic.multiply_add(x, x, rest, zero + j * limbs);
    arithmetic.multiply_add(x, x, rest, rest);
    arithmetic.multiply_add(x, x, value, value);

    for (int doubled = least_scale; doubled < scale; ++doubled) arithmetic.multiply_add(x, x, x, zero);
  }

 private:
  /// A table costs one product, and so does a term of the series: about as many of each is cheapest.
  static constexpr std::size_t table_count(std::size_t limbs) {
    std::size_t count = 3;
    while (count * count < 8 * limbs) ++count;
    return count;
  }

  /// The tables hold exp(8 (x - 1)) for the first byte, and exp(8 x) - 1 for each later one.
  FixedArray tables_;
  /// The series stops at this degree, where its tail is below a unit.
  std::size_t degree_;
  /// The series of exp(r) - 1 - r has the coefficients 0, 0, 1/2!, 1/3!, ...
  FixedArray taylor_;
};

}  // namespace safesquares::cubature
