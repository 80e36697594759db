// The limit of the hyper-bishop's mean safe proportion: the integral of exp(-d g(u)) over a box, divided by
// its volume. docs/hyper-limits.md derives it, and proves the error bound.
#pragma once

#include <vector>

#include "base/interval.hpp"
#include "base/plan.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares {

/// Encloses the limit at density d on the boxes with sides shape[i] x n, with a relative width below
/// 10^-(digits + 2). The enclosure is the same for any number of threads. Throws `InputError` unless k >= 2,
/// d >= 0 and digits >= 1. A job that is out of reach has a cost to match, which may be infinite;
/// `most_hyper_digits` itself is not enforced here.
Plan<Interval> plan_hyper_bishop_limit(const std::vector<Integer>& shape, const Rational& d, int digits);

/// The digits to give when none are asked for: at most `default_digits`, and 0 for a shape out of reach.
int default_hyper_digits(const std::vector<Integer>& shape);

/// The most digits worth asking for at density 1, and 0 for a shape out of reach.
int most_hyper_digits(const std::vector<Integer>& shape);

}  // namespace safesquares
