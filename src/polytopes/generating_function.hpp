// A polynomial in q of huge degree, held as a short sum of rational functions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "base/histogram.hpp"
#include "base/interval.hpp"
#include "base/plan.hpp"

namespace safesquares::polytopes {

/// The terms and the parts together, over 1 - q^stride. Fractions that share a factor of their denominators
/// share a node of this tree, so that each division is done once.
struct GeneratingFunction {
  /// The terms that stand over the product of 1 - q^s, for these positive s in ascending order.
  std::map<Integer, Rational>& terms_over(std::span<const std::int64_t> strides);
  void add(GeneratingFunction other);
  /// Drops the terms that have cancelled, and the parts that are left without any.
  void prune();
  /// The most factors in a denominator below this node.
  std::size_t depth() const;

  /// The stride is 0 at the root, which has no denominator.
  std::int64_t stride = 0;
  /// The coefficient of each power of q.
  std::map<Integer, Rational> terms;
  std::vector<GeneratingFunction> parts;
};

/// Multiplies a series in t by t / (1 - exp(rate x t)). The rate must not be 0.
std::vector<Rational> over_one_less_exp(std::vector<Rational> series, const Integer& rate,
                                        const Context& context);

Integer common_denominator(const std::map<Integer, Rational>& terms);

/// What the cost of reading a generating function depends on.
struct FunctionSize {
  double terms = 0;
  double nodes = 0;
  double largest_stride = 0;
};

/// Lists the coefficients that are not zero. They must be whole numbers from 0 to `largest`, and lie within
/// the bounds, which are not negative.
Histogram coefficients(const GeneratingFunction& function, const HistogramBounds& bounds,
                       const Integer& largest, const Context& context);
Cost coefficients_cost(const FunctionSize& size, const HistogramBounds& bounds, const Integer& largest);

/// With h(a) the coefficient of q^a, which must be whole, entry j is the sum of h(a) (origin - a)^j.
std::vector<Integer> power_sums(const GeneratingFunction& function, const Integer& origin, std::size_t degree,
                                const Context& context);
/// `dimension` is that of the polytopes over which the function sums.
Cost power_sums_cost(const FunctionSize& size, int dimension, const Integer& origin, double degree);

/// With u = (most - a) / spread, entry j is the sum of h(a) u^j exp(tilt x u).
/// No coefficient may be negative, those above 0 must have 0 <= u <= 1, and the tilt must be positive.
std::vector<Interval> tilted_sums(const GeneratingFunction& function, const Integer& most,
                                  const Integer& spread, const Interval& tilt, std::size_t degree,
                                  const Context& context);
Cost tilted_sums_cost(const FunctionSize& size, int dimension, const Integer& spread, double log2_tilt,
                      double degree, Precision precision);

}  // namespace safesquares::polytopes
