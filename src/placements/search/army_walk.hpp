// Visits every placement of a small army, with the cells as sets of bits.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/plan.hpp"
#include "board/problem.hpp"
#include "board/symmetry.hpp"
#include "placements/judge.hpp"
#include "safesquares/distribution.hpp"
#include "safesquares/search.hpp"

namespace safesquares {

/// The placements that leave one number of cells safe. Each has its cells kind by kind, ascending in a kind.
struct Found {
  std::uint64_t placements = 0;
  /// In lexicographic order.
  CellList first;
  std::vector<CellList> kept;
};
/// Indexed by the number of safe cells. A peaceful walk does not count those, and puts all at index 0.
using ArmyFindings = std::vector<Found>;

struct Walk {
  /// Under `safest` every placement is found.
  SearchGoal goal;
  /// Ends at the first peaceful or dominating placement, so that the counts mean nothing.
  bool first_only = false;
  /// Keeps the placements that leave so many cells safe, in any order.
  std::optional<std::size_t> kept_safe = std::nullopt;
  /// Under `safest`, counts no safe cell but this one.
  std::optional<std::int64_t> only_cell = std::nullopt;
  /// Each thread gives up after about so many partial placements, so that the counts mean nothing.
  std::uint64_t most_visits = UINT64_MAX;
};

/// Finds the placements that the symmetry fixes. If it is interrupted, `findings` has those met so far.
void walk_placements(const Problem& army, const Walk& walk, const Symmetry& symmetry, ArmyFindings& findings,
                     const Context& context);

/// Of the walk under the identity. Throws for a board or a model that no walk takes.
Cost walk_cost(const Problem& army, SearchGoal goal, const Context& context);

Plan<Distribution> plan_army_distribution(const Problem& army, const Context& context);
Plan<SearchOutcome> plan_army_search(const Problem& army, const SearchOptions& options,
                                     const Context& context);
Plan<std::vector<CellList>> plan_army_listing(const Problem& army, const SearchOptions& options,
                                              Listing listing, const Context& context);

}  // namespace safesquares
