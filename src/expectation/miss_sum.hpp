// BRIDGE: use expectation/sums.hpp, with PlacementLaw, exact_sum_cost, interval_sum_cost and
// enclose_safe_probabilities
#pragma once

#include "expectation/sums.hpp"

namespace safesquares {

using Draw = PlacementLaw;
inline constexpr auto miss_sum_cost = exact_sum_cost;
inline constexpr auto miss_sum_interval = enclose_safe_probabilities;
inline constexpr auto miss_sum_interval_cost = interval_sum_cost;

}  // namespace safesquares
