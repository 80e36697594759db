// The limit of p times the variance for hyper-bishops and hyper-queens at k = 3. docs/hyper-limits.md proves
// the error bound.
#pragma once

#include <vector>

#include "base/interval.hpp"
#include "base/plan.hpp"

namespace safesquares {

/// This keeps the corners of the slices, and the Bernstein forms on them, within 64 bits.
inline constexpr int longest_sliced_side = 1000;

/// The most digits worth asking for at density 1: 0 unless k = 3 and the sides are short enough.
int most_hyper_variance_digits(const std::vector<Integer>& shape);

/// For d > 0, and a shape in reach. With `axis_planes` the piece is a hyper-queen. The relative width is
/// about 10^-(digits + 2).
Plan<Interval> plan_hyper_variance(const std::vector<Integer>& shape, bool axis_planes, const Rational& d,
                                   int digits);

}  // namespace safesquares
