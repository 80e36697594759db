// Peaceful placements that are found without the attack graph, and so on boards of any size.
#pragma once

#include <optional>
#include <string_view>

#include "base/plan.hpp"
#include "placements/search_task.hpp"

namespace safesquares {

inline constexpr std::string_view direct_method = "local-search";

/// For a task that wants no count; empty if no such method applies. Its outcome is unproven if it has failed.
/// If it is to `persist`, it goes on trying until a stop request.
std::optional<Plan<SearchOutcome>> plan_direct_placement(const SearchTask& task, bool persist);

}  // namespace safesquares
