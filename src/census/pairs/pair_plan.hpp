// The census of pairs: how many ordered pairs of cells have each size of the union of their attackers. A cell
// is also paired with itself, so the weights add up to N^2. As in census_plan.hpp, the kinds are united.
#pragma once

#include <span>
#include <string_view>

#include "census/census_plan.hpp"

namespace safesquares {

/// The names that `Context::with_method` can force here.
std::span<const std::string_view> pair_methods();

CensusPlan plan_pair_census(const Problem& problem, const Context& context);

}  // namespace safesquares
