// Counts and optima that follow from a piece's structure, without a visit to each placement.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/plan.hpp"
#include "placements/search_task.hpp"

namespace safesquares {

std::span<const std::string_view> counting_methods();

/// Those that apply and give every count that is wanted. For a given p they always fill in `placements`.
std::vector<Plan<SearchOutcome>> counting_plans(const SearchTask& task, const Context& context);

}  // namespace safesquares
