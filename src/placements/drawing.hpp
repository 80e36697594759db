// A placement as a picture in plain text.
#pragma once

#include <span>
#include <string>

#include "placements/problem.hpp"
#include "safesquares/context.hpp"

namespace safesquares {

/// A larger board is not worth drawing.
inline constexpr int most_drawn_cells = 10000;

/// The first coordinate runs down and the second across; further ones number the panels, which stand side by
/// side. A line under the board explains the signs.
std::string draw_placement(const PlacementProblem& problem, std::span<const Cell> pieces,
                           const Context& context);

}  // namespace safesquares
