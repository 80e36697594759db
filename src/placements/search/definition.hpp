// The brute-force twin of every search: it lists all placements, and judges each from the definitions.
#pragma once

#include <span>
#include <vector>

#include "placements/definition.hpp"
#include "placements/search_task.hpp"

namespace safesquares {

Plan<SearchOutcome> plan_search_by_definition(const SearchTask& task, const Context& context);
Plan<std::vector<CellList>> plan_listing_by_definition(const SearchTask& task, const Context& context);

/// Picks one placement of each class under the board's rotations and reflections.
class ClassLeaders {
 public:
  ClassLeaders(const Grid& grid, const Context& context);
  static Cost cost(const Board& board);

  /// `cells` ascend; or, for pieces of several kinds, they ascend in runs of the lengths `alike`.
  bool is_first(const CellList& cells, std::span<const std::int64_t> alike = {}) const;

 private:
  std::vector<CellList> symmetries_;
};

}  // namespace safesquares
