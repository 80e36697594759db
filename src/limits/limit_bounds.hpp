// Proven lower and upper bounds on a limit, and the rounding that keeps a bound true.
#pragma once

#include <optional>
#include <utility>

#include "limits/limit_plan.hpp"

namespace safesquares {

/// Rounds the lower end down and the upper end up. Throws `TooLargeError` if either has no decimal.
std::pair<Decimal, Decimal> round_ends(const Interval& value, int digits);

/// Rounds the value down and up. An integral is not enclosed again, so its bounds may be two units apart. A
/// closed form that is too small for a decimal is its own bound.
LimitBounds round_outward(const Value& value, int digits, const Context& context);

/// Plans an enclosure of the limit's logarithm, which is quick at any k and d but cannot be narrowed. Gives
/// nothing unless the limit is that of the mean, and its varying flats have normals of three coordinates or
/// more.
std::optional<Plan<Interval>> plan_limit_logarithm(const Family& family, const LimitOptions& options);

/// Gives only the digits on which the bounds agree and a few more, so that neither looks like a result.
LimitBounds bounds_from_logarithm(const Interval& logarithm, int digits);

struct LimitBoundsPlan : Plan<LimitBounds> {
  /// Whether the limit's digits are in reach, and would give closer bounds in more time.
  bool hurried = false;
};

/// Where the limit has a logarithm as above, it gets only the digits that take a moment, or a few seconds if
/// `digits` is given. Throws as `plan_limit` does.
LimitBoundsPlan plan_limit_bounds(const Family& family, const LimitOptions& options,
                                  std::optional<int> digits, const Context& context);

}  // namespace safesquares
