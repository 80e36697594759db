// R(a) is the chance that p random pieces all miss a given set of a cells: C(N-a,p)/C(N,p) on distinct
// cells, and (1-a/N)^p when placed independently. A miss sum is the sum of weight x R(attackers) over a
// histogram, divided by N^order: order 1 gives the mean, and order 2 with pairs the second moment.
#pragma once

#include "base/histogram.hpp"
#include "base/interval.hpp"
#include "base/plan.hpp"
#include "base/real.hpp"
#include "safesquares/model.hpp"

namespace safesquares {

/// p pieces put at random on N cells.
struct Draw {
  Integer cells;
  Integer pieces;
  Placement placement = Placement::distinct;
};

/// In lowest terms. Under the method "definition", it adds the terms one by one.
Rational miss_sum(const Histogram& histogram, const Draw& draw, int order, const Context& context);
/// Includes printing the fraction.
Cost miss_sum_cost(const HistogramShape& shape, const Draw& draw, const Context& context);
/// About how long the denominator is, before it is reduced.
double miss_sum_bits(const HistogramShape& shape, const Draw& draw);

/// An enclosure whose relative width is about 2^-precision; exactly zero when the sum is.
Interval miss_sum_interval(const Histogram& histogram, const Draw& draw, int order, Precision precision,
                           const Context& context);
Cost miss_sum_interval_cost(const HistogramShape& shape, const Draw& draw, Precision precision);

/// The sum as a number to enclose. It declines more digits, or the fraction, at far more than the planned
/// cost.
Real real_miss_sum(Histogram histogram, const Draw& draw, int order, Cost planned, const Context& context);

/// R(a) alone, for 0 <= a <= N.
Rational miss_chance(const Integer& attackers, const Draw& draw, const Context& context);
Interval miss_chance_interval(const Integer& attackers, const Draw& draw, Precision precision,
                              const Context& context);

}  // namespace safesquares
