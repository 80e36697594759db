// A piece as the directions in which it leaps or rides across one board.
#pragma once

#include <utility>
#include <vector>

#include "base/plan.hpp"
#include "board/move_set.hpp"
#include "board/problem.hpp"

namespace safesquares {

struct RaySet {
  Grid grid;
  OwnCell own_cell;
  std::vector<Ray> rays;
};

inline RaySet rays_of(const Problem& problem, const Context& context) {
  const Grid grid(problem.board);
  return {grid, problem.model.own_cell(), rays_of(grid, problem.moves, context)};
}

}  // namespace safesquares
