// One direction of a piece on one board, in machine words, and the walk along it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "board/grid.hpp"
#include "board/moves.hpp"

namespace safesquares {

/// One direction of a rider, or a leap if it has one step.
struct Ray {
  /// The axes along which it moves, each with the signed length of a step. That is less than the side.
  std::vector<std::pair<std::size_t, std::int64_t>> legs;
  std::int64_t max_steps = 1;
  friend auto operator<=>(const Ray&, const Ray&) = default;
};

/// Returns nothing if the direction reaches no other cell.
std::optional<Ray> ray_along(const Displacement& direction, bool repeats, const Grid& grid);

/// Whether the ray moves only along axes that wrap, and so never meets an edge.
inline bool closes_on_itself(const Ray& ray, const Grid& grid) {
  return std::ranges::all_of(ray.legs, [&](const auto& leg) { return grid.wraps(leg.first); });
}

/// How many steps lead from the point to the last cell before an edge that does not wrap. `sense` is 1 along
/// the ray, and -1 against it.
inline std::int64_t steps_on_board(const Grid& grid, const Ray& ray, std::span<const std::int64_t> from,
                                   int sense = 1) {
  std::int64_t steps = ray.max_steps;
  for (const auto& [axis, length] : ray.legs) {
    if (grid.wraps(axis)) continue;
    const std::int64_t room = sense * length > 0 ? grid.sides()[axis] - 1 - from[axis] : from[axis];
    if (room < std::abs(length)) return 0;
    if (steps > 1) steps = std::min(steps, room / std::abs(length));
  }
  return steps;
}

/// The coordinate after so many steps along an axis that wraps.
inline std::int64_t wrapped_after(std::int64_t x, std::int64_t steps, std::int64_t length,
                                  std::int64_t side) {
  // The first step needs no division, and a leap has no other.
  x = steps == 1 ? x + length : static_cast<std::int64_t>((x + __int128_t{steps} * length) % side);
  if (x >= side) return x - side;
  return x < 0 ? x + side : x;
}

/// Walks a ray from the point `from`, whose number is `start`. It calls visit(cell) for each cell on the way,
/// until that returns false. Removed cells are visited too.
template <typename Visit>
void walk_ray(const Grid& grid, const Ray& ray, std::span<const std::int64_t> from, std::int64_t start,
              int sense, Visit&& visit) {
  const std::int64_t steps = steps_on_board(grid, ray, from, sense);
  std::int64_t stride = 0;
  for (const auto& [axis, length] : ray.legs) stride += sense * length * grid.strides()[axis];
  // The cells come in straight runs. A run ends at an edge that wraps, and the next starts across that edge.
  for (std::int64_t step = 1; step <= steps;) {
    std::int64_t cell = start;
    std::int64_t run = steps - step + 1;
    for (const auto& [axis, leg] : ray.legs) {
      const std::int64_t length = sense * leg;
      const std::int64_t side = grid.sides()[axis];
      const std::int64_t x =
          grid.wraps(axis) ? wrapped_after(from[axis], step, length, side) : from[axis] + step * length;
      if (run > 1 && grid.wraps(axis))
        run = std::min(run, 1 + (length > 0 ? side - 1 - x : x) / std::abs(length));
      cell += (x - from[axis]) * grid.strides()[axis];
    }
    for (std::int64_t passed = 0; passed < run; ++passed) {
      if (!visit(cell + passed * stride)) return;
    }
    step += run;
  }
}

}  // namespace safesquares
