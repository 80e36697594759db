// The mean of exp(-d g) over one simplex.
#pragma once

#include "base/interval.hpp"
#include "limits/cubature/bernstein.hpp"
#include "limits/cubature/product_rule.hpp"

namespace safesquares::cubature {

/// Safe to use from several threads.
class SimplexMeans {
 public:
  /// For d >= 0. Results have the given precision.
  SimplexMeans(Sides sides, Rational d, Precision precision);

  /// An enclosure about as wide as the tolerance, or narrower. No wall may pass through the simplex.
  Interval enclose(Simplex simplex, const Interval& tolerance, const Context& context);

 private:
  FixedArray scaled_coefficients(const BernsteinForm& form, std::int64_t least, int scale,
                                 std::size_t limbs) const;

  Sides sides_;
  Rational d_;
  Precision precision_;
  Monomials monomials_;
  ProductRules rules_;
};

}  // namespace safesquares::cubature
