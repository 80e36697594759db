#include "board/ray.hpp"

#include <numeric>

#include "base/integers.hpp"

namespace safesquares {

std::optional<Ray> ray_along(const Displacement& direction, bool repeats, const Grid& grid) {
  Ray ray;
  std::int64_t period = 1;
  for (std::size_t axis = 0; axis < direction.size(); ++axis) {
    if (direction[axis].is_zero()) continue;
    const std::int64_t side = grid.sides()[axis];
    if (!grid.wraps(axis) && abs(direction[axis]) >= side) return std::nullopt;
    const std::int64_t length = to_int64(direction[axis] % side);
    if (length != 0) ray.legs.emplace_back(axis, length);
    period = std::lcm(period, grid.wraps(axis) ? side / std::gcd(side, length) : side);
  }
  if (ray.legs.empty()) return std::nullopt;
  if (repeats) ray.max_steps = period - 1;
  return ray;
}

}  // namespace safesquares
