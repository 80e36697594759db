// The methods among which search_plan.cpp chooses, and what they share. A stop request makes their plans
// throw `SearchInterrupted`. A list has every placement that the task counts, in any order.
#pragma once

#include <optional>
#include <vector>

#include "base/plan.hpp"
#include "placements/judge.hpp"
#include "placements/search_task.hpp"

namespace safesquares {

// These search the attack graph, in graph_search.cpp. A given p is 1 or more.
Plan<SearchOutcome> plan_graph_search(const SearchTask& task, const Context& context);
Plan<std::vector<CellList>> plan_graph_listing(const SearchTask& task, const Context& context);

/// Places peaceful pieces without a graph, for a task that wants no count. The outcome is unproven if the
/// method has failed.
std::optional<Plan<SearchOutcome>> plan_direct_placement(const SearchTask& task, const Context& context);

/// It falls back on this, in scatter.cpp, for a few pieces.
Plan<SearchOutcome> plan_scatter(const Problem& problem, const Context& context);

// These try every placement, in definition.cpp.
Plan<SearchOutcome> plan_search_by_definition(const SearchTask& task, const Context& context);
Plan<std::vector<CellList>> plan_listing_by_definition(const SearchTask& task, const Context& context);

// These serve several kinds, in army_search.cpp. The search keeps its own time limit, and its outcome is
// complete.
Plan<SearchOutcome> plan_army_search(const SearchTask& task, const Context& context);
Plan<std::vector<CellList>> plan_army_listing(const SearchTask& task, const Context& context);

// The rest is in results.cpp.

/// A time limit counts for at most so many seconds in an estimate, so that a long limit is not refused.
inline constexpr double longest_counted_limit = 60;

SearchResult result_of(const SearchOutcome& outcome);

/// Picks one placement of each class under the problem's rotations and reflections.
class ClassLeaders {
 public:
  ClassLeaders(const Problem& problem, const Context& context);
  static Cost cost(const Problem& problem);

  /// The cells come kind by kind, and ascend within a kind.
  bool is_first(const CellList& cells) const;

 private:
  /// The count of each kind but the last, which has the remaining cells.
  std::vector<std::int64_t> leading_counts_;
  std::vector<CellList> symmetries_;
};

/// The cost of holding, sorting and writing a list.
Cost list_cost(const Integer& placements, double pieces);
/// Throws unless that cost is affordable.
void check_list_size(const Integer& placements, double pieces, const Context& context);

/// The same plan, with its list sorted. For `Listing::classes` it keeps only the first of each class.
Plan<std::vector<CellList>> in_listed_order(Plan<std::vector<CellList>> plan, const Problem& problem,
                                            Listing listing);

}  // namespace safesquares
