// The rook of dimension m changes at most m coordinates: m is 1 for the line-rook, and k - 1 for the
// hyper-rook. Every cell of a whole board has the same number of attackers, whichever axes wrap.
#pragma once

#include <optional>
#include <span>

#include "base/plan.hpp"
#include "board/board.hpp"
#include "board/moves.hpp"

namespace safesquares {

/// Gives m if the moves are exactly a rook's.
std::optional<int> rook_dimension(const Moves& moves, int k);

/// Counts the cells that differ from a given one in at most m coordinates, removed ones included.
Integer rook_attackers(std::span<const AxisGroup> groups, int m, const Context& context);
Cost rook_attackers_cost(std::span<const AxisGroup> groups, int m);

}  // namespace safesquares
