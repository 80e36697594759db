#include "polytopes/rays.hpp"

#include <algorithm>
#include <boost/range/adaptor/reversed.hpp>
#include <map>
#include <utility>

#include "base/integers.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::polytopes {
namespace {

/// Inclusion and exclusion over parallel riders has a term for each lcm of some of their multiples.
constexpr std::size_t most_common_multiples = 10'000;
constexpr std::size_t most_paired_multiples = 512;
/// Listing evaluates each leg of each ray at each corner of the chamber. This many products take half a
/// second.
constexpr double most_listing_products = 5e7;
constexpr double most_chamber_corners = 256;

/// Each lcm of some of the multiples, with the number of times that inclusion and exclusion counts it.
std::map<Integer, Integer> signed_multiples(const std::vector<Integer>& multiples, std::size_t most) {
  std::map<Integer, Integer> signs;
  for (const Integer& multiple : multiples) {
    for (const auto& [other, sign] : std::map(signs)) signs[lcm(other, multiple)] -= sign;
    signs[multiple] += 1;
    if (signs.size() > most) throw TooLargeError("the riders along one line overlap in too many ways");
  }
  return signs;
}

/// For each side, how many axes have it.
std::map<Integer, std::size_t> equal_sides(const Shape& shape) {
  std::map<Integer, std::size_t> counts;
  for (const Integer& side : shape) ++counts[side];
  return counts;
}

/// The distance to the wall that lies ahead along one axis.
AffineForm room(AffineForm coordinate, const Integer& side, bool forward) {
  if (forward) {
    for (Integer& entry : coordinate) entry = -entry;
    coordinate[0] += side;
  }
  return coordinate;
}

}  // namespace

std::vector<LineKind> line_kinds(const std::vector<Step>& riders) {
  std::map<Step, std::vector<Integer>> by_step;
  for (Step step : riders) {
    Integer multiple;
    for (const Integer& length : step) multiple = gcd(multiple, length);
    for (Integer& length : step) length /= multiple;
    by_step[step].push_back(multiple);
  }
  std::vector<LineKind> kinds;
  for (auto& [step, multiples] : by_step) {
    std::ranges::sort(multiples);
    kinds.push_back({step, std::move(multiples)});
  }
  return kinds;
}

Rational covered_share(const std::vector<Integer>& multiples) {
  Rational share;
  for (const auto& [multiple, sign] : signed_multiples(multiples, most_common_multiples))
    share += fraction(sign, multiple);
  return share;
}

// The multiples of a, and those of b shifted, meet only if gcd(a, b) divides the shift, and then once in
// lcm(a, b).
std::map<Rational, Rational> overlap_shares(const std::vector<Integer>& multiples) {
  const std::map<Integer, Integer> signs = signed_multiples(multiples, most_paired_multiples);
  std::map<Integer, Rational> by_gcd;
  for (const auto& [a, first] : signs) {
    for (const auto& [b, second] : signs) by_gcd[gcd(a, b)] += fraction(first * second, lcm(a, b));
  }
  std::vector<Integer> gcds{1};
  for (const auto& [divisor, share] : by_gcd) gcds.push_back(divisor);
  // A shift belongs to the greatest lcm of some of the gcds that divides it.
  const std::map<Integer, Integer> classes = signed_multiples(gcds, most_paired_multiples);
  std::map<Integer, Rational> shifts;
  std::map<Rational, Rational> shares;
  for (const auto& [modulus, sign] : boost::adaptors::reverse(classes)) {
    Rational own = fraction(1, modulus);
    for (const auto& [larger, taken] : shifts) {
      if (larger % modulus == 0) own -= taken;
    }
    shifts[modulus] = own;
    Rational overlap;
    for (const auto& [divisor, share] : by_gcd) {
      if (modulus % divisor == 0) overlap += share;
    }
    if (!overlap.is_zero()) shares[overlap] += own;
  }
  return shares;
}

std::vector<Direction> line_directions(const Step& step, int k) {
  std::vector<Direction> directions = directions_of(step, k);
  const Direction zero(static_cast<std::size_t>(k));
  std::erase_if(directions, [&](const Direction& direction) { return direction < zero; });
  return directions;
}

bool runs_along_diagonals(const Shape& shape, const std::vector<LineKind>& kinds) {
  return equal_sides(shape).size() == 1 &&
         std::ranges::all_of(kinds, [](const LineKind& kind) { return kind.step.back() == 1; });
}

bool can_list_rays(const Shape& shape, const std::vector<Step>& riders) {
  double corners = 1;
  for (const auto& [side, axes] : equal_sides(shape)) corners *= static_cast<double>(axes + 1);
  double legs = 0;
  for (const Step& step : riders) {
    legs += approximate(count_directions(step, static_cast<int>(shape.size())) * step.size());
  }
  return corners <= most_chamber_corners &&
         legs * (corners + 30) * static_cast<double>(shape.size() + 10) <= most_listing_products;
}

Polytope chamber(const Shape& shape) {
  Polytope region;
  for (const auto& [side, axes] : equal_sides(shape))
    region = Polytope::product(region, Polytope::ascending(axes, 0, fraction(side, 2)));
  return region;
}

Rational chamber_weight(const Shape& shape) {
  Rational weight = 1;
  for (const auto& [side, axes] : equal_sides(shape))
    weight *= fraction(factorial(axes) << axes, power(side, axes));
  return weight;
}

Position first_variables(std::size_t k, std::size_t variables) {
  Position position(k, AffineForm(variables + 1));
  for (std::size_t axis = 0; axis < k; ++axis) position[axis][axis + 1] = 1;
  return position;
}

Position moved(Position from, const Direction& direction, std::size_t variable) {
  for (std::size_t axis = 0; axis < from.size(); ++axis) from[axis][variable + 1] += direction[axis];
  return from;
}

std::optional<Polytope> where_inside(Polytope region, const Shape& shape, const Position& position) {
  std::optional<Polytope> part = std::move(region);
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    for (const bool forward : {false, true}) {
      if (part) part = part->where_nonnegative(room(position[axis], shape[axis], forward));
    }
  }
  return part;
}

Minimum ray_length(const Shape& shape, const Position& from, const Direction& direction) {
  Integer common = 1;
  for (const Integer& leg : direction) {
    if (!leg.is_zero()) common = lcm(common, abs(leg));
  }
  Minimum length{fraction(1, common), {}};
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (direction[axis].is_zero()) continue;
    const Integer scale = common / abs(direction[axis]);
    for (Integer& entry : length.forms.emplace_back(room(from[axis], shape[axis], direction[axis] > 0)))
      entry *= scale;
  }
  return length;
}

PiecewiseLinear line_length(const Shape& shape, const Position& through, Direction direction,
                            const Rational& coefficient) {
  PiecewiseLinear rays{ray_length(shape, through, direction)};
  for (Integer& leg : direction) leg = -leg;
  rays.push_back(ray_length(shape, through, direction));
  for (Minimum& ray : rays) ray.coefficient *= coefficient;
  return rays;
}

PiecewiseLinear scaled_attackers(const Shape& shape, const Position& position,
                                 const std::vector<LineKind>& kinds) {
  PiecewiseLinear attackers;
  for (const LineKind& kind : kinds) {
    const Rational share = covered_share(kind.multiples);
    for (const Direction& direction : directions_of(kind.step, static_cast<int>(shape.size())))
      attackers.emplace_back(ray_length(shape, position, direction)).coefficient *= share;
  }
  return attackers;
}

}  // namespace safesquares::polytopes
