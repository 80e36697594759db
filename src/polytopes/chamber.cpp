#include "polytopes/chamber.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/integers.hpp"
#include "board/swappable_axes.hpp"

namespace safesquares::polytopes {
namespace {

/// Listing evaluates each leg of each ray at each corner of the chamber. This many products take half a
/// second.
constexpr double max_products_to_list = 5e7;
constexpr double max_corners_to_list = 256;

double count_legs(std::span<const Moves> pieces, int k) {
  std::set<Step> riders;
  double legs = 0;
  for (const Moves& moves : pieces) {
    for (const Step& step : moves.riders()) {
      if (riders.insert(step).second) legs += approximate(count_directions(step, k) * step.size());
    }
    for (const Direction& ray : moves.steps(PartKind::oriented_ray))
      legs += static_cast<double>(k - std::ranges::count(ray, 0));
  }
  return legs;
}

}  // namespace

Direction Chamber::projected(const Direction& direction) const {
  Direction along;
  for (const std::size_t axis : axes) along.push_back(direction[axis]);
  return along;
}

std::optional<Chamber> chamber_of(const Shape& shape, const std::vector<bool>& wraps,
                                  std::span<const Moves> pieces) {
  const double products =
      count_legs(pieces, static_cast<int>(shape.size())) * static_cast<double>(shape.size() + 10);
  const auto can_list = [&](double corners) {
    return corners <= max_corners_to_list && products * (corners + 30) <= max_products_to_list;
  };
  std::vector<SignedSteps> rays(pieces.size());
  std::vector<bool> moved(shape.size(), std::ranges::any_of(pieces, [](const Moves& moves) {
                            return moves.has(PartKind::rider);
                          }));
  for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
    for (const Direction& ray : pieces[piece].steps(PartKind::oriented_ray)) {
      rays[piece][ray] = 1;
      for (std::size_t axis = 0; axis < ray.size(); ++axis) moved[axis] = moved[axis] || !ray[axis].is_zero();
    }
  }
  std::vector<std::size_t> walled;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    // A region needs one axis, even if no ray moves along it.
    if (!wraps[axis] && (moved[axis] || walled.empty())) walled.push_back(axis);
  }
  // A single group would have the fewest corners.
  if (!can_list(static_cast<double>(walled.size() + 1))) return std::nullopt;
  std::vector<SwappableAxes> groups = swappable_axes(std::move(walled), shape, rays);
  double corners = 1;
  for (const SwappableAxes& group : groups) corners *= static_cast<double>(group.axes.size() + 1);
  if (!can_list(corners)) return std::nullopt;
  std::ranges::stable_sort(groups, {}, [&](const SwappableAxes& group) { return shape[group.axes.front()]; });

  Chamber chamber;
  for (const auto& [group, folds] : groups) {
    const Integer& side = shape[group.front()];
    const Rational end = fraction(side, folds ? 2 : 1);
    chamber.axes.insert(chamber.axes.end(), group.begin(), group.end());
    chamber.shape.resize(chamber.axes.size(), side);
    chamber.region = Polytope::product(chamber.region, Polytope::ascending(group.size(), 0, end));
    chamber.weight *= factorial(group.size()) / fraction_power(end, group.size());
  }
  return chamber;
}

PiecewiseLinear scaled_attackers(const Chamber& chamber, const Position& position,
                                 const std::vector<RiddenLine>& lines) {
  PiecewiseLinear attackers;
  for (const RiddenLine& line : lines) {
    const Direction ahead = chamber.projected(line.direction);
    if (step_gcd(ahead).is_zero()) continue;
    // The pieces that attack a cell along a ray lie on the opposite one.
    for (const auto& [towards, multiples] : {std::pair(opposite(ahead), line.ahead), {ahead, line.behind}}) {
      if (multiples.empty()) continue;
      attackers.emplace_back(ray_length(chamber.shape, position, towards)).coefficient *=
          covered_share(multiples);
    }
  }
  return attackers;
}

}  // namespace safesquares::polytopes
