// exp(2^scale (x - 1)) for fixed-point x: a table for each leading byte of x, a Taylor series for the rest,
// and then squarings.
#pragma once

#include <algorithm>
#include <cstdint>

#include "limits/cubature/fixed_point.hpp"

namespace safesquares::cubature {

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

  /// exp(8 (x - 1)) for the first byte, and exp(8 x) - 1 for each later one.
  FixedArray tables_;
  /// Of the series, which stops where its tail is below a unit.
  std::size_t degree_;
  /// 0, 0, 1/2!, 1/3!, ...: the series of exp(r) - 1 - r.
  FixedArray taylor_;
};

}  // namespace safesquares::cubature
