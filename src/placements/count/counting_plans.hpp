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
/// Takes the safest or the dominating placements of p pieces from their distribution.
CountPlan plan_distribution_count(const SearchTask& task, const Context& context);
/// Takes the dominating placements from the signed counts of sets.
CountPlan plan_signed_set_count(const SearchTask& task, const Context& context);

/// A plan that runs in less time than this is taken at once, since planning a rival would take longer.
inline constexpr double trivial_count_seconds = 0.02;

/// There is one row for each name. Those that are quick to plan come first.
std::span<const CountingMethod> counting_methods();

/// The plans of the methods that are quick to plan, and of a forced one; the quickest comes first. Unless one
/// is forced, planning ends at the first plan that would run sooner than the others could be made.
std::vector<Plan<SearchOutcome>> counting_plans(const SearchTask& task, const Context& context);

/// The quickest plan of the other methods, if it takes less than so many seconds and fits in memory. None is
/// made for a shorter time than planning may take. For the safest placements without a count, which a tree
/// usually finds sooner, all methods are tried here.
CountPlan plan_quicker_count(const SearchTask& task, double seconds, const Context& context);

}  // namespace safesquares
