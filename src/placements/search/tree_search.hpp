// A whole search on the attack graph: the optimum, then the count, then the classes. By Burnside's lemma
// these number the mean count of solutions that a symmetry fixes; each conjugacy class of symmetries takes
// one more search, a far smaller one. Where the relaxation is quicker, it lists one optimal placement of each
// class.
#pragma once

#include <cmath>
#include <vector>

#include "base/plan.hpp"
#include "placements/definition.hpp"
#include "placements/search_task.hpp"

namespace safesquares {

// In both plans, a given p is 1 or more. A stop request makes the plans throw `SearchInterrupted`.

/// It gives up, with an unproven outcome, if it has not found the optimum after about `most_seconds` of local
/// search.
Plan<SearchOutcome> plan_tree_search(const SearchTask& task, const Context& context,
                                     double most_seconds = HUGE_VAL);

/// Of holding, sorting and writing a list.
Cost list_cost(const Integer& placements, double pieces);

/// Every placement that the task counts, in any order.
Plan<std::vector<CellList>> plan_tree_listing(const SearchTask& task, const Context& context);

}  // namespace safesquares
