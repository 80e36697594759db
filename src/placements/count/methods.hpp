// The rows of the table of counting methods, and what several of them share.
#pragma once

#include "placements/count/counting_plans.hpp"

namespace safesquares {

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

/// Whether the task is about a given number of peaceful pieces, from `min_pieces` to `max_pieces`.
bool asks_for_few_peaceful(const SearchTask& task, int min_pieces, int max_pieces);

/// Estimates how many displacements join two cells of which one attacks the other.
double estimate_displacements(const Problem& problem, const Context& context);

}  // namespace safesquares
