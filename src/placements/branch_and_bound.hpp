// A whole search: a first guess by local search, the proof and the count, and then the classes. By
// Burnside's lemma these number the mean count of solutions that a symmetry fixes; each conjugacy class of
// symmetries takes one more search, a far smaller one.
#pragma once

#include "placements/problem.hpp"
#include "placements/search_plan.hpp"

namespace safesquares {

/// p is 1 or more, unless the goal is to dominate.
Plan<SearchResult> plan_branch_and_bound(SearchGoal goal, const PlacementProblem& problem,
                                         const Context& context);

}  // namespace safesquares
