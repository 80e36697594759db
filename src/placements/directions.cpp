#include "placements/directions.hpp"

#include <algorithm>
#include <limits>

#include "base/integers.hpp"

namespace safesquares {
namespace {

constexpr int most_directions = 4096;

void add_fitting(const Step& step, const Board& board, std::vector<Point>& fitting) {
  for (const std::vector<Integer>& direction : directions_of(step, board.dimension())) {
    const auto fits = [](const Integer& length, const Integer& side) { return abs(length) < side; };
    if (!std::ranges::equal(direction, board.sides(), fits)) continue;
    Point& point = fitting.emplace_back();
    for (const Integer& length : direction) point.push_back(to_int64(length));
  }
}

}  // namespace

std::optional<Directions> directions_on(const Problem& problem) {
  const Moves& moves = problem.moves;
  const int k = problem.board.dimension();
  if (problem.board.is_torus() || !has_only_rays(moves) || (moves.has(PartKind::king) && k > 7))
    return std::nullopt;
  const std::vector<Step> leapers = leaps_of(moves, k);
  Integer count = 0;
  for (const Step& step : leapers) count += count_directions(step, k);
  for (const Step& step : moves.riders()) count += count_directions(step, k);
  if (count > most_directions) return std::nullopt;

  Directions directions;
  for (const Step& step : leapers) add_fitting(step, problem.board, directions.leaps);
  for (const Step& step : moves.riders()) add_fitting(step, problem.board, directions.rides);
  std::erase_if(directions.rides, [](const Point& step) { return step < Point(step.size()); });
  return directions;
}

std::int64_t steps_to_edge(const Grid& grid, std::span<const std::int64_t> point, const Point& step,
                           int sign) {
  std::int64_t steps = std::numeric_limits<std::int64_t>::max();
  for (std::size_t axis = 0; axis < step.size(); ++axis) {
    const std::int64_t length = sign * step[axis];
    if (length > 0) steps = std::min(steps, (grid.sides()[axis] - 1 - point[axis]) / length);
    if (length < 0) steps = std::min(steps, point[axis] / -length);
  }
  return steps;
}

}  // namespace safesquares
