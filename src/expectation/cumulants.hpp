// The cumulants of the safe cells, from their distribution.
#pragma once

#include <cstdint>
#include <vector>

#include "base/plan.hpp"
#include "base/value.hpp"
#include "board/problem.hpp"

namespace safesquares {

enum class CumulantOf : std::uint8_t { proportion, count };

/// Gives a fraction for each order, which is 1 or more.
Plan<std::vector<Value>> plan_cumulants(const Problem& problem, CumulantOf of, const std::vector<int>& orders,
                                        const Context& context);

}  // namespace safesquares
