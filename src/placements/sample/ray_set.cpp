#include "placements/sample/ray_set.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "base/integers.hpp"

namespace safesquares {
namespace {

/// A king cannot move along an axis of one cell.
std::vector<Step> leaps_on_board(const PlacementProblem& problem) {
  const auto axes = problem.board.dimension() - std::ranges::count(problem.board.sides(), 1);
  return leaps_of(problem.moves, static_cast<int>(axes));
}

/// Empty when the direction reaches no other cell.
std::optional<Ray> ray_along(const std::vector<Integer>& direction, bool repeats, const Grid& grid) {
  Ray ray;
  std::int64_t period = 1;
  for (std::size_t axis = 0; axis < direction.size(); ++axis) {
    const std::int64_t side = grid.sides()[axis];
    if (!grid.is_torus() && abs(direction[axis]) >= side) return std::nullopt;
    const std::int64_t move = to_int64(direction[axis] % side);
    if (move != 0) ray.moves.emplace_back(axis, move);
    period = std::lcm(period, side / std::gcd(side, move));
  }
  if (ray.moves.empty()) return std::nullopt;
  if (repeats) ray.most_steps = grid.is_torus() ? period - 1 : grid.size();
  return ray;
}

}  // namespace

RaySet rays_of(const PlacementProblem& problem, const Context& context) {
  const Grid grid(problem.board);
  std::set<Ray> rays;
  const auto add = [&](const Step& step, bool repeats) {
    for (const std::vector<Integer>& direction : directions_of(step, problem.board.dimension())) {
      context.throw_if_stopped();
      const std::optional<Ray> ray = ray_along(direction, repeats, grid);
      // Round a torus, a rider reaches the same cells backwards.
      const bool retraces = ray && repeats && grid.is_torus() && ray->moves.front().second < 0;
      if (ray && !retraces) rays.insert(*ray);
    }
  };
  for (const Step& step : problem.moves.riders) add(step, true);
  for (const Step& step : leaps_on_board(problem)) add(step, false);
  return {grid, problem.model.own_cell(), {rays.begin(), rays.end()}};
}

double ray_length(const Board& board, const Step& step) {
  const Integer& longest = *std::ranges::max_element(board.sides());
  if (!board.is_torus()) return approximate(longest / step.back()) / 2;
  // A line closes after the lcm of the sides along which it moves.
  Integer period = 1;
  for (const Integer& side : board.sides()) period = lcm(period, side);
  return std::min({approximate(period), std::pow(approximate(longest), step.size()), 1e50});
}

RayEstimate estimate_rays(const PlacementProblem& problem) {
  const Board& board = problem.board;
  const int k = board.dimension();
  double directions = 0;
  for (const Step& step : leaps_on_board(problem)) directions += approximate(count_directions(step, k));
  double marks = 1 + directions;
  for (const Step& step : problem.moves.riders) {
    const double count = approximate(count_directions(step, k));
    directions += count;
    marks += count * ray_length(board, step) / (board.is_torus() ? 2 : 1);
  }
  directions = std::min(directions, 1e50);
  return {{directions * (1e-6 + 2e-7 * k), directions * (200 + 80 * k)}, directions, std::min(marks, 1e50)};
}

}  // namespace safesquares
