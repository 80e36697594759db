// The limits of hyper-bishops and other flats on boxes, as integrals. The mean tends to the integral of
// exp(-d g(u)) over the box, divided by its volume. docs/hyper-limits.md derives that and the variance, and
// proves the error bounds.
#pragma once

#include <utility>
#include <vector>

#include "base/interval.hpp"
#include "base/plan.hpp"
#include "limits/cubature/slices.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares {

// hyper_mean.cpp

/// The digits to give when none are asked for, and the most worth asking for. Both are 0 out of reach.
std::pair<int, int> slices_digits(const cubature::Slices& slices);

/// Encloses the limit of the mean for d > 0, with a relative width below 10^-(digits + 2). The enclosure is
/// the same for any number of threads. Throws `TooLargeError` where `slices_digits` gives 0; otherwise a job
/// that is out of reach has a cost to match, which may be infinite.
Plan<Interval> plan_slices_limit(const cubature::Slices& slices, const Rational& d, int digits,
                                 const cubature::Attacks& attacks = {});

// hyper_variance.cpp

/// This keeps the corners of the slices, and the Bernstein forms on them, within 64 bits.
inline constexpr int longest_sliced_side = 1000;

/// The most digits worth asking for at density 1: 0 unless k = 3 and the sides are short enough.
int max_hyper_variance_digits(const std::vector<Integer>& shape);

/// Encloses the limit of p times the variance, for d > 0 and a shape in reach. With `axis_planes` the piece
/// is a hyper-queen. The relative width is about 10^-(digits + 2).
Plan<Interval> plan_hyper_variance(const std::vector<Integer>& shape, bool axis_planes, const Rational& d,
                                   int digits);

}  // namespace safesquares
