#include "polytopes/chamber.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/integers.hpp"

namespace safesquares::polytopes {
namespace {

/// Listing evaluates each leg of each ray at each corner of the chamber. This many products take half a
/// second.
constexpr double max_products_to_list = 5e7;
constexpr double max_corners_to_list = 256;

/// The rays of each piece that come without their images.
class OrientedRays {
 public:
  explicit OrientedRays(std::span<const Moves> pieces) {
    for (const Moves& moves : pieces) {
      const std::vector<Direction> rays = moves.steps(PartKind::oriented_ray);
      pieces_.emplace_back(rays.begin(), rays.end());
    }
  }

  /// Whether swapping two axes keeps them. An axis is swapped with itself by reflecting it.
  bool kept_by_swap(std::size_t one, std::size_t other) const {
    return std::ranges::all_of(pieces_, [&](const std::set<Direction>& rays) {
      return std::ranges::all_of(rays, [&](const Direction& ray) {
        if (one == other ? ray[one].is_zero() : ray[one] == ray[other]) return true;
        Direction image = ray;
        std::swap(image[one], image[other]);
        if (one == other) image[one] = -ray[one];
        return rays.contains(image);
      });
    });
  }

 private:
  std::vector<std::set<Direction>> pieces_;
};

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
  const OrientedRays rays(pieces);
  std::vector<std::vector<std::size_t>> groups;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (wraps[axis]) continue;
    const auto alike = std::ranges::find_if(groups, [&](const std::vector<std::size_t>& group) {
      return shape[group.front()] == shape[axis] && rays.kept_by_swap(group.front(), axis);
    });
    (alike == groups.end() ? groups.emplace_back() : *alike).push_back(axis);
    double corners = 1;
    for (const auto& group : groups) corners *= static_cast<double>(group.size() + 1);
    if (corners > max_corners_to_list || products * (corners + 30) > max_products_to_list)
      return std::nullopt;
  }
  std::ranges::stable_sort(groups, {}, [&](const auto& group) { return shape[group.front()]; });

  Chamber chamber;
  for (const std::vector<std::size_t>& group : groups) {
    const Integer& side = shape[group.front()];
    const Rational end = rays.kept_by_swap(group.front(), group.front()) ? fraction(side, 2) : Rational(side);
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
