// A piece as the directions in which it leaps or rides across one board.
#pragma once

#include <utility>
#include <vector>

#include "base/plan.hpp"
#include "board/grid.hpp"
#include "board/problem.hpp"

namespace safesquares {

/// A direction, by the axes along which it moves. On a torus these moves are reduced modulo the sides.
struct Ray {
  std::vector<std::pair<std::size_t, std::int64_t>> moves;
  std::int64_t most_steps = 1;
  friend auto operator<=>(const Ray&, const Ray&) = default;
};

struct RaySet {
  Grid grid;
  OwnCell own_cell;
  std::vector<Ray> rays;
};

RaySet rays_of(const PlacementProblem& problem, const Context& context);

/// For estimates: about how many cells lie ahead of a rider in one direction, on average.
double ray_length(const Board& board, const Step& step);

/// What a plan knows of the rays before they are listed.
struct RayEstimate {
  /// Of listing them.
  Cost cost;
  double directions = 0;
  /// The cells that one piece marks.
  double marks = 1;
};

RayEstimate estimate_rays(const PlacementProblem& problem);

}  // namespace safesquares
