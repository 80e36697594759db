// The cumulants of the safe cells. The first is the mean, and the second the variance.
#pragma once

#include <cstdint>
#include <vector>

#include "base/plan.hpp"
#include "base/value.hpp"
#include "board/problem.hpp"

namespace safesquares {

enum class CumulantOf : std::uint8_t { proportion, count };

/// Gives a value for each order, which is 1 or more. Orders above 2 need the distribution, and are fractions.
Plan<std::vector<Value>> plan_cumulants(const Problem& problem, CumulantOf of, const std::vector<int>& orders,
                                        Accuracy accuracy, const Context& context);

}  // namespace safesquares
