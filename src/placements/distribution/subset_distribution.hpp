// The distribution for any piece, from walks over subsets.
//
// Let T[a][b] count the sets of a cells on which pieces leave b cells safe. Attack is symmetric, so counting
// in two ways the pairs of a placement and a set of s cells that it leaves safe gives
//
//     sum_b T[p][b] x^b  =  sum_s (x - 1)^s  sum_f T[s][f] C(f, p).
//
// The left side needs the sets of p cells. The right needs only the sets that leave p or more cells safe,
// and for strong pieces those are far fewer: about a thousandth as many for 8 queens.
#pragma once

#include "placements/distribution/distribution_plan.hpp"
#include "placements/distribution/subset_walk.hpp"

namespace safesquares {

/// The rows `least` .. `most` of T: those below `split` from the left side, and the rest from the right.
struct RowRange {
  std::size_t least = 0;
  std::size_t most = 0;
  /// From max(least, 1) to most + 1.
  std::size_t split = 1;
};

/// Rows below `least` may be empty.
SubsetTable subset_rows(const AttackGraph& graph, RowRange range, WorkCounter& work);

/// Independent pieces occupy a given set of j cells in as many ways as the j-th difference of x^p at 0.
PlacementCounts weigh_by_surjections(const SubsetTable& table, const Integer& p, const Context& context);

Plan<PlacementCounts> plan_subset_distribution(const Problem& problem, const Context& context);

}  // namespace safesquares
