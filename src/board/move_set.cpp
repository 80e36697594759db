#include "board/move_set.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "board/board.hpp"

namespace safesquares {
namespace {

/// Counts of rays stop here, so that products of a few of them stay finite.
constexpr double countless_rays = 1e50;

/// The axes that the step's legs may take. There are none if it does not fit the board.
std::vector<std::size_t> axes_for(const Step& step, const Board& board) {
  std::vector<std::size_t> axes;
  bool longest_leg_fits = false;
  for (std::size_t axis = 0; axis < board.sides().size(); ++axis) {
    if (board.wraps()[axis] || board.sides()[axis] > step.front()) axes.push_back(axis);
    longest_leg_fits = longest_leg_fits || board.wraps()[axis] || board.sides()[axis] > step.back();
  }
  if (!longest_leg_fits || axes.size() < step.size()) axes.clear();
  return axes;
}

/// A king cannot move along an axis of one cell.
std::vector<Step> leaps_on_board(const Moves& moves, const Board& board) {
  return leaps_of(moves, board.dimension() - static_cast<int>(std::ranges::count(board.sides(), 1)));
}

/// With short sides in many dimensions, the rays outnumber the cells.
bool walks_rays(const Board& board, const Moves& moves) {
  return has_only_rays(moves) && estimate_rays(board, moves).rays <= approximate(box_cell_count(board));
}

}  // namespace

std::vector<Displacement> fitting_directions(const Step& step, const Board& board) {
  const std::vector<std::size_t> axes = axes_for(step, board);
  if (axes.empty()) return {};
  std::vector<Displacement> directions = directions_of(step, static_cast<int>(axes.size()));
  for (Displacement& direction : directions) {
    Displacement whole(board.sides().size());
    for (std::size_t index = 0; index < axes.size(); ++index) whole[axes[index]].swap(direction[index]);
    direction = std::move(whole);
  }
  return directions;
}

double count_fitting_directions(const Step& step, const Board& board) {
  const auto axes = static_cast<int>(axes_for(step, board).size());
  return axes == 0 ? 0 : std::min(approximate(count_directions(step, axes)), countless_rays);
}

std::vector<Ray> rays_of(const Grid& grid, const Moves& moves, const Context& context) {
  std::set<Ray> rays;
  const auto add = [&](const Step& step, bool repeats) {
    for (const Displacement& direction : fitting_directions(step, grid.board())) {
      context.throw_if_stopped();
      const std::optional<Ray> ray = ray_along(direction, repeats, grid);
      if (!ray) continue;
      const bool retraces = repeats && closes_on_itself(*ray, grid) && ray->legs.front().second < 0;
      if (!retraces) rays.insert(*ray);
    }
  };
  for (const Step& step : moves.riders()) add(step, true);
  for (const Step& step : leaps_on_board(moves, grid.board())) add(step, false);
  for (const PartKind kind : {PartKind::oriented_ray, PartKind::oriented_step}) {
    for (const Displacement& step : moves.steps(kind)) {
      if (const auto ray = ray_along(step, kind == PartKind::oriented_ray, grid)) rays.insert(*ray);
    }
  }
  return {rays.begin(), rays.end()};
}

double ray_length(const Board& board, const Step& step) {
  const Integer& longest = *std::ranges::max_element(board.sides());
  if (features_of(board).has(Feature::box)) return approximate(longest / step.back()) / 2;
  // A line closes after the lcm of the sides along which it moves, unless it ends at an edge.
  Integer period = 1;
  for (const AxisGroup& group : axis_groups(board)) period = group.wraps ? lcm(period, group.side) : period;
  period = std::max(period, longest);
  return std::min({approximate(period), std::pow(approximate(longest), step.size()), countless_rays});
}

RayEstimate estimate_rays(const Board& board, const Moves& moves) {
  RayEstimate estimate;
  const auto add = [&](double rays, double length) {
    estimate.rays = std::min(estimate.rays + rays, countless_rays);
    estimate.cells = std::min(estimate.cells + rays * std::min(length, countless_rays), countless_rays);
  };
  for (const Step& step : leaps_on_board(moves, board)) add(count_fitting_directions(step, board), 1);
  for (const Step& step : moves.riders())
    add(count_fitting_directions(step, board), ray_length(board, step) / (board.is_torus() ? 2 : 1));
  add(static_cast<double>(moves.steps(PartKind::oriented_step).size()), 1);
  add(static_cast<double>(moves.steps(PartKind::oriented_ray).size()), ray_length(board, {1, 1}));
  const int k = board.dimension();
  estimate.cost = {estimate.rays * (5 + k) * seconds_per::map_operation, estimate.rays * (200 + 80 * k)};
  return estimate;
}

MoveSet::MoveSet(const Board& board, const Moves& moves, const Context& context) : grid_(board) {
  if (walks_rays(board, moves)) {
    rays_ = rays_of(grid_, moves, context);
    return;
  }
  table_.emplace(board, moves, OwnCell::ignored, context);
  // A predicate often has few moves, and then each is a leap. So few take under 3 bytes for each cell.
  const std::size_t k = grid_.dimension();
  if (32 * table_->count_differences(context) * static_cast<double>(k) > static_cast<double>(grid_.size()))
    return;
  const std::vector<std::int64_t> differences = table_->differences(context);
  for (auto first = differences.begin(); first != differences.end(); first += static_cast<std::ptrdiff_t>(k))
    rays_.push_back(*ray_along({first, first + static_cast<std::ptrdiff_t>(k)}, false, grid_));
  table_.reset();
}

std::vector<std::int64_t> MoveSet::related_once(std::int64_t cell, int sense) const {
  std::vector<std::int64_t> cells;
  const auto add = [&](std::int64_t other) { cells.push_back(other); };
  for_each_related(cell, sense, add);
  std::ranges::sort(cells);
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  return cells;
}

Cost MoveSet::cost(const Board& board, const Moves& moves) {
  if (walks_rays(board, moves)) return estimate_rays(board, moves).cost;
  return AttackTable::cost(board, moves) + Cost{0, 3 * approximate(box_cell_count(board))};
}

double MoveSet::listing_seconds(const Board& board, const Moves& moves) {
  if (!walks_rays(board, moves)) return 2 * approximate(box_cell_count(board)) * seconds_per::word_operation;
  const RayEstimate estimate = estimate_rays(board, moves);
  return seconds_per::allocation + estimate.rays * seconds_per::random_access +
         2 * estimate.cells * seconds_per::word_operation;
}

}  // namespace safesquares
