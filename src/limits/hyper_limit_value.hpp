// The limits that are known only through the cubature.
#pragma once

#include "limits/closed_limit.hpp"
#include "limits/limit_plan.hpp"

namespace safesquares {

/// The integral times exp(-d x uniform), with a relative width of about 10^-(digits + 2).
Plan<Interval> plan_hyper_enclosure(const CubeFamily& family, const LimitShape& shape, int digits);

/// These throw `TooLargeError` for a k out of reach; see `plan_limit_value` and `plan_limit`.
Plan<LimitValue> plan_hyper_value(const CubeFamily& family, const LimitShape& shape, int digits);
Plan<Limit> plan_hyper_limit(const CubeFamily& family, const LimitShape& shape, std::optional<int> digits,
                             const Context& context);

}  // namespace safesquares
