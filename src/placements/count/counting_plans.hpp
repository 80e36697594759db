// Counts and optima that follow from a piece's structure, without a visit to each placement.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "board/methods.hpp"
#include "placements/search_task.hpp"

namespace safesquares {

/// A plan is empty where its method does not apply, or cannot give all the counts that are wanted. For a
/// given p, the outcome always has `placements`.
using CountPlan = std::optional<Plan<SearchOutcome>>;
using CountingMethod = Method<CountPlan(const SearchTask&, const Context&)>;

/// Counts peaceful bishops on a square, rooks at k = 2, and hyper-rooks.
CountPlan plan_rook_numbers(const SearchTask& task, const Context& context);
/// Counts up to two peaceful pieces. Pieces that move by steps may be on a box of any size.
CountPlan plan_pair_count(const SearchTask& task, const Context& context);
/// Counts up to eight peaceful pieces.
CountPlan plan_cluster_count(const SearchTask& task, const Context& context);
/// Counts placements of pieces with a bounded reach, for every goal.
CountPlan plan_frontier_count(const SearchTask& task, const Context& context);

/// A plan that runs in less time than this is taken at once, since planning a rival would take longer.
inline constexpr double trivial_count_seconds = 0.02;

/// There is one row for each name. Those that are quick to plan come first.
std::span<const CountingMethod> counting_methods();

/// The plans of those methods, the quickest first. Unless one of them is forced, planning ends at the first
/// plan that would run sooner than the others could be made.
std::vector<Plan<SearchOutcome>> counting_plans(const SearchTask& task, const Context& context);

}  // namespace safesquares
