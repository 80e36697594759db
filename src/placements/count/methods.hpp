// The methods of counting by structure. Each is empty where it does not apply, or cannot give all the counts
// that are wanted.
#pragma once

#include "placements/count/counting_plans.hpp"

namespace safesquares {

/// Leapers and kings, for every goal.
CountPlan plan_frontier_count(const SearchTask& task, const Context& context);
/// Peaceful pieces that attack their axis planes, as rooks do at k = 2.
CountPlan plan_rook_count(const SearchTask& task, const Context& context);
/// Peaceful bishops on a square.
CountPlan plan_bishop_count(const SearchTask& task, const Context& context);
/// Up to two peaceful pieces that move by steps, on a box of any size.
CountPlan plan_pair_sums(const SearchTask& task, const Context& context);
/// Two peaceful pieces of any kind, without classes.
CountPlan plan_pair_census_count(const SearchTask& task, const Context& context);
/// Up to eight peaceful pieces of any kind.
CountPlan plan_cluster_count(const SearchTask& task, const Context& context);

/// Whether the task is about a given number of peaceful pieces, from `least` to `most`.
bool asks_for_few_peaceful(const SearchTask& task, int least, int most);

}  // namespace safesquares
