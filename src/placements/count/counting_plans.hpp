// Counts and optima that follow from a piece's structure, without a visit to each placement.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "board/methods.hpp"
#include "placements/search_task.hpp"

namespace safesquares {

/// It is empty where its method does not apply, or cannot give all the counts that are wanted. For a given p,
/// the outcome always has `placements`.
using CountPlan = std::optional<Plan<SearchOutcome>>;
using CountingMethod = Method<CountPlan(const SearchTask&, const Context&)>;

/// There is one row for each name. Those that are quick to plan come first.
std::span<const CountingMethod> counting_methods();

/// The plans of those methods, the quickest first. Unless one of them is forced, planning ends at the first
/// plan that would run sooner than the others could be made.
std::vector<Plan<SearchOutcome>> counting_plans(const SearchTask& task, const Context& context);

}  // namespace safesquares
