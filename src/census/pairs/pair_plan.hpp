// Chooses how to count ordered pairs of cells by the size of the union of their attackers. A cell is also
// paired with itself, so the weights add up to N^2.
#pragma once

#include <span>
#include <string_view>

#include "census/census_plan.hpp"

namespace safesquares {

/// The names that `Context::with_method` can force here.
std::span<const std::string_view> pair_methods();

CensusPlan plan_pair_census(const Problem& problem, const Context& context);

}  // namespace safesquares
