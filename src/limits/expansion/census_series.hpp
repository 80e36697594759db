// The census's part in an expansion: the means over the cells of alpha^l exp(-tilt x alpha), which are called
// its moments here. Each is a series in 1/n whose coefficients are periodic in n.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "base/bounded_series.hpp"
#include "base/value.hpp"
#include "limits/expansion/safe_chance.hpp"
#include "limits/expansion/sources.hpp"

namespace safesquares {

/// A periodic function of n, as a sum of tables. The key is a table's size, and n modulo that picks its
/// entry.
template <typename Entry>
using Periodic = std::map<std::size_t, std::vector<Entry>>;

/// Moment l differs from its terms below 1/n^m by at most tail(l, m) / n^m.
using MomentTail = std::function<Interval(std::size_t l, std::size_t m)>;

struct CensusSeries {
  /// Gives the coefficients of the mean. One that has only digits has one table.
  std::function<std::vector<Periodic<Value>>(const ChanceSeries&, const Context&)> mean_coefficients;
  /// Gives bounds for all n from a side on, which must be at least `from`.
  std::function<MomentTail(const Integer& side)> tail_from;
  Integer from = 1;
  /// Where the rest of the mean has simpler bounds, they stand here, and the tails are not used.
  std::vector<RestBound> rests = {};
};

struct CensusSeriesPlan : Plan<CensusSeries> {
  /// The cost of one call of `mean_coefficients`.
  Cost each_call;
  /// About how many exponentials a coefficient has.
  double modes = 1;
};

/// What an expansion is asked for.
struct SeriesJob {
  Family family;
  /// The number of orders, the limit included.
  std::size_t length;
  /// Coefficients that have only digits are first found to so many bits.
  Precision precision;
  /// Whether `tail_from` will be called.
  bool with_tails;
  /// The mean counts the cells with so many attacks. Tails are known only for 0.
  int attacked = 0;
};

// ring_transform.cpp
/// For line-bishops and line-queens on cubes, in any dimension. Two axes or more do not wrap.
TransformPlan plan_ring_transform(const Family& family, std::size_t length);

// transform_series.cpp
CensusSeriesPlan plan_transform_series(const SeriesJob& job, TransformPlan transform);

// moment_series.cpp
/// Gives nothing unless all cells are alike, and their attackers are a polynomial on each known class of n.
std::optional<CensusSeriesPlan> plan_uniform_series(const SeriesJob& job, const Context& context);
/// The family is one that `has_hyper_moments`.
CensusSeriesPlan plan_hyper_series(const SeriesJob& job, const Context& context);

}  // namespace safesquares
