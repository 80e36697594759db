// Visits every placement of a small army. It is the one method for several kinds of piece, behind their
// searches, lists and distributions.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "placements/backtracking.hpp"
#include "placements/judge.hpp"
#include "safesquares/search.hpp"

namespace safesquares {

/// The placements that leave one number of cells safe. Each has its cells kind by kind, ascending in a kind.
struct ArmyPlacements {
  std::uint64_t count = 0;
  /// The first of them in lexicographic order.
  CellList first;
  std::vector<CellList> kept;
};
/// The index is the number of safe cells. A peaceful walk does not count those, and puts all at index 0.
using ArmyFindings = std::vector<ArmyPlacements>;

struct ArmyWalk {
  /// Under `safest` every placement is found.
  SearchGoal goal;
  /// If this is set, only the placements that it fixes are visited.
  std::optional<Symmetry> symmetry = std::nullopt;
  /// The walk ends at the first peaceful or dominating placement, so that the counts mean nothing.
  bool first_only = false;
  /// The walk keeps the placements that leave so many cells safe, in any order.
  std::optional<std::size_t> kept_safe = std::nullopt;
  /// Under `safest`, no safe cell but this one is counted.
  std::optional<std::int64_t> only_cell = std::nullopt;
  /// Each thread gives up after so many partial placements, so that the counts mean nothing.
  std::uint64_t max_visits = UINT64_MAX;
};

/// If the walk is interrupted, `findings` has the placements that it had met.
void walk_army(const Problem& army, const ArmyWalk& walk, ArmyFindings& findings, WorkCounter& work);

/// The cost of a walk over all placements. Throws for a board or a model that no walk takes.
Cost army_walk_cost(const Problem& army, SearchGoal goal, const Context& context);

}  // namespace safesquares
