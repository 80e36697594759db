// A piece that is made of steps, spelled out as displacements on a box.
#pragma once

#include <optional>
#include <vector>

#include "board/grid.hpp"
#include "board/problem.hpp"

namespace safesquares {

/// Only those that fit on the board.
struct Directions {
  /// One of each step and its opposite. A piece attacks all multiples.
  std::vector<Point> rides;
  std::vector<Point> leaps;
};

/// Empty on a torus, for a piece with planes or a predicate, and for thousands of directions.
std::optional<Directions> directions_on(const Problem& problem);

/// How many steps lead from the point to the last cell of the board in that direction; `sign` is 1 or -1.
std::int64_t steps_to_edge(const Grid& grid, std::span<const std::int64_t> point, const Point& step,
                           int sign);

}  // namespace safesquares
