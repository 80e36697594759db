#include "census/torus_period.hpp"

#include <algorithm>
#include <vector>

#include "board/flats.hpp"
#include "board/lines.hpp"

namespace safesquares {
namespace {

// Past these, comparing the lines would make planning slow.
constexpr double max_compared_lines = 1000;
constexpr double max_compared_coordinates = 2e6;

/// Two lines meet only at multiples of n/g steps, where g is the gcd of the minors of their directions. This
/// gives g, or 1 if they are parallel or the axes that do not wrap keep them apart.
Integer crossing_divisor(const Displacement& first, const Displacement& second,
                         const std::vector<bool>& wraps) {
  Integer minors;
  bool first_stays = true;
  bool second_stays = true;
  for (std::size_t i = 0; i < first.size(); ++i) {
    first_stays = first_stays && (wraps[i] || first[i].is_zero());
    second_stays = second_stays && (wraps[i] || second[i].is_zero());
    for (std::size_t j = 0; j < first.size() && !first[i].is_zero(); ++j) {
      const Integer minor = first[i] * second[j] - first[j] * second[i];
      if (!wraps[i] && !wraps[j] && !minor.is_zero()) return 1;
      minors = gcd(minors, minor);
    }
  }
  return minors.is_zero() || first_stays != second_stays ? Integer(1) : minors;
}

Integer longest_leap(const Moves& moves) {
  std::vector<Step> leaps = moves.steps(PartKind::oriented_step);
  for (Step& leap : leaps_of(moves, 1)) leaps.push_back(std::move(leap));
  Integer reach;
  for (const Step& leap : leaps) {
    for (const Integer& leg : leap) reach = std::max<Integer>(reach, abs(leg));
  }
  return reach;
}

}  // namespace

std::optional<PolynomialClasses> torus_period(const Family& family, const Context& context) {
  const Moves& moves = family.moves;
  if (family.features().has(Feature::box) || moves.has(PartKind::predicate)) return std::nullopt;
  const std::vector<FlatOrbit> flats = flat_orbits(moves, family.k);
  if (!std::ranges::all_of(flats, &FlatOrbit::is_rook)) {
    // In three dimensions, the minors of the planes' normals divide 4.
    if (family.k != 3 || !family.has_cubes() || !as_hyper_piece(moves)) return std::nullopt;
    return PolynomialClasses{4};
  }
  // With all the symmetries, two steps need only so many axes, and one of them only one direction.
  const bool symmetric = family.is_torus() && !moves.has(PartKind::oriented_ray);
  int axes = symmetric ? 2 : family.k;
  for (const Step& step : moves.riders()) axes = std::max(axes, 2 * static_cast<int>(step.size()));
  axes = std::min(axes, family.k);
  const double count = count_parts(moves.without({PartKind::leaper, PartKind::flat}), axes).lines;
  if (count > max_compared_lines || (!symmetric && count * count * axes > max_compared_coordinates))
    return std::nullopt;
  const std::vector<RiddenLine> lines = ridden_lines(moves, axes);
  Integer shared = 1;
  Integer strides = 1;
  Integer longest = 1;
  for (const auto& [direction, ahead, behind] : lines) {
    context.throw_if_stopped();
    if (symmetric && (direction.back() < 0 || !std::ranges::is_sorted(direction, std::greater()))) continue;
    for (const Integer& multiple : ahead) strides = lcm(strides, multiple);
    for (const Integer& multiple : behind) strides = lcm(strides, multiple);
    for (const Integer& leg : direction) {
      longest = std::max<Integer>(longest, abs(leg));
      if (!flats.empty() && !leg.is_zero()) shared = lcm(shared, leg);
    }
    for (const RiddenLine& other : lines)
      shared = lcm(shared, crossing_divisor(direction, other.direction, family.wraps()));
  }
  return PolynomialClasses{shared * strides, 2 * longest_leap(moves) * longest + 1};
}

}  // namespace safesquares
