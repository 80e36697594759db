// Let w be the sum of a_i x edge i, with some a_i > 0. Put w in the place of each edge in turn: the new cones
// have |a_i| times the volume, and with the signs of the a_i they add up to the old one, apart from their
// boundaries. The rule of `Cone::add_sum` gets those right too (Koeppe and Verdoolaege, 2008).
#include "polytopes/barvinok.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/integers.hpp"

namespace safesquares::polytopes {
namespace {

/// More cones make more terms, and a term costs as much as this many points.
constexpr int points_for_a_term = 60;
/// A cone itself costs as much as this many terms.
constexpr int terms_for_a_cone = 30;
/// With a longer period no decomposition could be summed, and estimating one would be slow.
constexpr std::int64_t most_period_points = 1'000'000'000;

/// A step along which every floor changes by a fixed number, with its a_i times the volume.
struct PeriodicStep {
  Direction step;
  std::vector<Integer> shares;
};

Integer total_of(const std::vector<Integer>& values) {
  Integer total;
  for (const Integer& value : values) total += abs(value);
  return total;
}

/// One period along each axis. Empty if together they span too many points.
std::vector<PeriodicStep> axis_periods(const Cone& cone) {
  const std::size_t dimension = cone.edges().size();
  std::vector<PeriodicStep> basis;
  Integer points = 1;
  for (std::size_t axis = 0; axis < dimension; ++axis) {
    Direction step(dimension);
    step[axis] = 1;
    points *= step[axis] = cone.exponent().period_along(step);
    basis.push_back({step, {}});
    for (const Direction& normal : cone.normals()) basis.back().shares.push_back(dot(normal, step));
  }
  if (points > most_period_points) basis.clear();
  return basis;
}

/// Takes from each step the nearest multiple of another, while that shortens its shares. In so few dimensions
/// this does about as well as a full lattice reduction, and a poor result only costs time.
void shorten(std::vector<PeriodicStep>& basis) {
  constexpr int most_rounds = 100;
  bool changed = true;
  for (int round = 0; round < most_rounds && std::exchange(changed, false); ++round) {
    for (PeriodicStep& own : basis) {
      for (const PeriodicStep& other : basis) {
        const Integer overlap = dot(own.shares, other.shares);
        const Integer length = dot(other.shares, other.shares);
        if (&own == &other || 2 * abs(overlap) <= length) continue;
        const Integer times = floor_of(fraction(2 * overlap + length, 2 * length));
        subtract_multiple(own.step, times, other.step);
        subtract_multiple(own.shares, times, other.shares);
        changed = true;
      }
    }
  }
}

}  // namespace

void decompose(SignedCone whole, std::vector<SignedCone>& cones) {
  const Cone& cone = whole.cone;
  std::vector<PeriodicStep> basis;
  if (cone.volume() > points_for_a_term * (total_of(cone.slopes()) + terms_for_a_cone))
    basis = axis_periods(cone);
  shorten(basis);
  const auto best =
      std::ranges::min_element(basis, {}, [](const PeriodicStep& w) { return total_of(w.shares); });
  if (best == basis.end() || 4 * total_of(best->shares) > 3 * cone.volume())
    return cones.push_back(std::move(whole));
  const int turn = std::ranges::max(best->shares) > 0 ? 1 : -1;
  for (Integer& entry : best->step) entry *= turn;
  for (std::size_t i = 0; i < basis.size(); ++i) {
    if (best->shares[i].is_zero()) continue;
    std::vector<Direction> edges = cone.edges();
    edges[i] = best->step;
    decompose(
        {Cone(cone.apex(), std::move(edges), cone.exponent()), whole.sign * turn * best->shares[i].sign()},
        cones);
  }
}

}  // namespace safesquares::polytopes
