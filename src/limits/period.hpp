// How an expansion in 1/n depends on the residue of n, and which sides therefore suit extrapolation.
#pragma once

#include <functional>
#include <vector>

#include "limits/limit_plan.hpp"

namespace safesquares {

struct SidePeriod {
  /// Divides `whole`. The low orders of the expansion depend on it.
  Integer low;
  /// Serves for the high orders too.
  Integer whole;
  /// If not, `whole` is a guess: for hyper-bishops, and for most riders on tori and in the variance.
  bool proven = false;
};

SidePeriod side_period(const LimitQuestion& question, const Context& context);

/// The moduli within whose classes it is worth extrapolating. The whole period may be too long to use, so its
/// short divisors are among them.
std::vector<Integer> extrapolation_strides(const SidePeriod& period);

using RowCost = std::function<Cost(const Integer&)>;

/// Sides in one residue class, on which the pieces fit, and that take a few seconds at most by `row_cost`.
std::vector<Integer> default_sides(const LimitQuestion& question, const SidePeriod& period,
                                   const RowCost& row_cost);

}  // namespace safesquares
