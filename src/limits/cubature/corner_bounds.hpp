// Bounds on the limit of hyper-bishops and other flats in any dimension and at any density. The limit may be
// far too small for an interval, so they are bounds on its logarithm. docs/hyper-limits.md has the proofs.
#pragma once

#include <optional>
#include <vector>

#include "base/interval.hpp"
#include "base/plan.hpp"
#include "limits/cubature/slices.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares {

/// Encloses the logarithm of the limit of the mean for d > 0, and normals with three coordinates or more.
/// The enclosure cannot be narrowed, and depends on nothing but the arguments.
Plan<Interval> plan_slices_logarithm(const cubature::Slices& slices, const Rational& d,
                                     const cubature::Attacks& attacks = {});

namespace cubature {

/// What is proven about g. With w_i = 2 |u_i| / s_i, it is at least `least` plus the sum of slope_i (1 -
/// w_i^2).
struct ExponentProfile {
  /// The sides ascend.
  std::vector<EqualAxes> axes;
  /// g has this value at a corner, and twice as much at the centre.
  Rational least;
  Rational mean;
  /// There is one for each entry of `axes`. None is negative.
  std::vector<Interval> slopes;
};

/// With fewer `terms` of the Fourier series than the plan takes, the results are still true, but weaker.
ExponentProfile exponent_profile(const Slices& slices, int terms, const Context& context);
Interval enclose_logarithm(const Slices& slices, const Rational& d, std::optional<int> terms,
                           const Context& context, const Attacks& attacks = {});

/// The upper end bounds the integral of exp(-a (1 - w^2)) over 0 <= w <= 1, for a >= 0.
Interval edge_integral_bound(const Interval& a);

}  // namespace cubature
}  // namespace safesquares
