// The two problems that the frontier engine is given for pieces.
#pragma once

#include <bit>
#include <cstdint>
#include <map>

#include "placements/count/schedule.hpp"
#include "placements/frontier/weights.hpp"

namespace safesquares {

/// What a placement's degree is. The spare pieces of a dominating one are those beyond the schedule's bound.
/// They show early, so a limit on them drops most states.
enum class DegreeOf { pieces, spare_pieces, empty_cells };

/// The peaceful or the dominating placements, whichever the schedule is for. Marks are occupied cells.
PathCounts sweep_placements(SearchGoal goal, const Schedule& schedule, DegreeOf degree,
                            const Weights& weights, const Context& context);

/// The dominating placements of the fewest pieces, by their spare pieces. It tries rising limits on those.
PathCounts sweep_fewest(const Schedule& schedule, Weights weights, const Context& context);

/// The bits that a schedule may use, if states also count up to so many pieces.
inline int width_beside_count(std::uint64_t most) { return std::countl_zero(most | 1U); }

/// For each number of pieces from `least` to `most`, the placements. Their degree is the cells that are not
/// safe, and marks are occupied cells.
std::map<std::uint64_t, PathCounts> sweep_unsafe_cells(const Schedule& schedule, std::uint64_t least,
                                                       std::uint64_t most, const Weights& weights,
                                                       const Context& context);

}  // namespace safesquares
