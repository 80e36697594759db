// The ring classes of a board, in order.
#pragma once

#include "census/census_plan.hpp"

namespace safesquares {

/// In lexicographic order. The caller bounds their number.
std::vector<RingRow> list_rings(const Board& board, const AttackerMap& attackers, const Context& context);

}  // namespace safesquares
