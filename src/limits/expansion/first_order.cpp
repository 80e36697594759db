// docs/expansions.md proves these bounds.
#include "limits/expansion/first_order.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "base/integers.hpp"
#include "board/flats.hpp"
#include "board/lines.hpp"
#include "board/model_rules.hpp"
#include "census/torus.hpp"
#include "limits/expansion/safe_chance.hpp"
#include "limits/limit_methods.hpp"

namespace safesquares {
namespace {

/// A bound for large n is better than one for all n, so each is given from several sides on. They double
/// from `scale` over this factor to `scale` times it.
constexpr int side_spread = 1 << 14;

std::vector<Integer> sides_about(const Rational& scale) {
  std::vector<Integer> sides{floor_of(scale) / side_spread + 1};
  while (sides.back() < (scale + 1) * side_spread) sides.emplace_back(2 * sides.back());
  return sides;
}

/// Only the cells near an edge lack some of the attackers, and round an axis only those of a small board.
std::vector<RestBound> leaper_rests(const Family& family) {
  const PieceGrowth growth(family);
  const Integer reach = reach_of(family.moves).value();
  const Integer attackers = far_attackers(family);
  Rational near_edges;
  for (std::size_t axis = 0; axis < family.shape().size(); ++axis) {
    if (!family.wraps()[axis]) near_edges += fraction(2 * reach, family.shape()[axis]);
  }
  const bool wraps = !family.features().has(Feature::box);
  std::vector<RestBound> rests;
  for (const Integer& from : sides_about(attackers + reach)) {
    const Rational edges = std::max<Rational>(near_edges, wraps && from <= 2 * reach ? 2 * reach : Integer());
    const Interval inner = Interval(fraction(2 * attackers * attackers, growth.volume), bound_precision) /
                           pow(Interval(from, bound_precision), family.k - 1);
    rests.push_back({from, 1, Interval(edges, bound_precision) + inner});
  }
  return rests;
}

/// Counts a piece's lines through one cell. A line that has both a rider and a ray may count twice.
struct LineCounts {
  explicit LineCounts(const Family& family) {
    const bool box = family.features().has(Feature::box);
    for (const Integer& side : family.shape())
      longest_line = box ? std::max(longest_line, side) : lcm(longest_line, side);
    const auto add_lines = [&](const Integer& count, const Integer& longest_leg) {
      lines += count;
      longest_step = std::max(longest_step, longest_leg);
      cells += fraction(count * longest_line, box ? longest_leg : Integer(1));
    };
    const auto add_rays = [&](const Integer& count, std::size_t steps) {
      rays += count;
      floors += count << (steps - 1);
    };
    for (const ParallelRiders& riders : parallel_riders(family.moves)) {
      const Integer directions = count_directions(riders.step, family.k);
      add_lines(directions / 2, riders.step.back());
      add_rays(directions, riders.multiples.size());
    }
    // Any of the riders may be parallel to a ray.
    const std::size_t riders = family.moves.riders().size();
    for (const RiddenLine& line : ridden_lines(family.moves.without({PartKind::rider}), family.k)) {
      add_lines(1, std::max<Integer>(std::ranges::max(line.direction), -std::ranges::min(line.direction)));
      if (!line.ahead.empty()) add_rays(1, line.ahead.size() + riders);
      if (!line.behind.empty()) add_rays(1, line.behind.size() + riders);
    }
  }

  /// No line has more than so many times n cells.
  Integer longest_line = 1;
  /// All lines together have at most so many times n cells.
  Rational cells;
  Integer longest_step;
  Integer lines;
  Integer rays;
  /// Inclusion and exclusion adds so many floors, and takes away one fewer for each ray.
  Integer floors;
};

/// Adds the bounds for any flats on any board.
void add_flats(AttackerGrowth& growth, const Family& family) {
  const int m = attack_dimension(family.moves, family.k);
  std::vector<Integer> sides = family.shape();
  std::ranges::sort(sides, std::greater());
  const Integer face = std::accumulate(sides.begin(), sides.begin() + m - 1, Integer(1), std::multiplies<>());
  Integer widest;
  for (const FlatOrbit& flat : flat_orbits(family.moves, family.k)) {
    const Integer legs = std::accumulate(flat.normal.begin(), flat.normal.end(), Integer());
    const bool wraps = !flat.is_rook() && !family.features().has(Feature::box);
    const Integer sheets = count_flats(flat, family.k) * (wraps ? Integer(legs * sides.front()) : Integer(1));
    if (flat.dimension < m) {
      growth.more += sheets * face;
      continue;
    }
    widest += sheets;
    if (flat.is_rook() || family.is_torus()) continue;
    const Integer& least = flat.normal.front();
    const Integer rim = sheets * face * (2 * (legs - least) + m * (least - 1));
    growth.more += rim;
    growth.fewer += rim;
  }
  growth.largest = widest * face * sides[static_cast<std::size_t>(m - 1)];
  growth.fewer += binomial(widest, 2) * face;
}

/// The planes of a hyper piece meet round a torus far less often than their sheets would.
void add_wrapped_hyper_planes(AttackerGrowth& growth, const Family& family) {
  const Integer volume = PieceGrowth(family).volume;
  Integer planes;
  for (const FlatOrbit& flat : flat_orbits(family.moves, family.k)) planes += count_flats(flat, family.k);
  growth.largest = volume * planes;
  growth.fewer += 2 * volume * binomial(planes, 2);
}

}  // namespace

AttackerGrowth::AttackerGrowth(const Family& family)
    : fewer(attacks_own_cell(family.model.own_cell()) ? 0 : 1), more(far_attackers(family)) {
  const LineCounts counts(family);
  if (!has_only_rays(family.moves)) {
    more += counts.lines * counts.longest_line;
    const bool torus = family.is_torus() || planes_wrap_as_on_torus(family.moves, family.board(1));
    const bool hyper = family.moves.has(PartKind::diagonal_planes) && !family.moves.has(PartKind::flat);
    (torus && hyper ? add_wrapped_hyper_planes : add_flats)(*this, family);
    return;
  }
  largest = counts.cells;
  if (!family.is_torus()) {
    more += counts.floors - counts.rays;
    fewer += counts.floors;
  }
  if (family.features().has(Feature::box)) {
    fewer -= 1;
  } else {
    fewer += binomial(counts.lines, 2) * counts.longest_line * 2 * counts.longest_step * counts.longest_step;
  }
}

Interval AttackerGrowth::most_from(const Integer& side) const {
  return {Rational(largest + more / side), bound_precision};
}

std::vector<RestBound> first_order_rests(const Family& family, const Interval& limit) {
  if (reach_of(family.moves)) return leaper_rests(family);
  const PieceGrowth growth(family);
  const AttackerGrowth attackers(family);
  const Interval one(std::int64_t{1}, bound_precision);
  const Interval tilt(growth.tilt(), bound_precision);
  const Interval shortfall(Rational((1 - fraction(1, growth.period())) / growth.volume), bound_precision);
  std::vector<RestBound> rests;
  for (const Integer& from :
       sides_about(growth.tilt() * attackers.fewer + attackers.largest / growth.volume)) {
    const Interval n(from, bound_precision);
    const Interval alpha = attackers.most_from(from);
    // The mean is at most the limit times exp(rise), and at least the limit times 1 - fall.
    Interval rise =
        tilt * Interval(attackers.fewer, bound_precision) / n + shortfall * alpha / pow(n, growth.exponent);
    rests.push_back({from, 0, abs(limit) * exp(rise)});
    mpfi_expm1(rise.get(), rise.get());
    const Interval crowding = growth.crowding(alpha, from);
    const Interval slope = mpfr_cmp_d(crowding.upper(), 0.5) <= 0 ? tilt * alpha / (one - crowding)
                                                                  : hull(tilt * alpha, one) *= Integer(2);
    const Interval fall = tilt * Interval(attackers.more, bound_precision) / n + slope * crowding;
    rests.push_back({from, 1, abs(limit) * hull(rise, fall) * n});
  }
  std::erase_if(rests, [](const RestBound& rest) { return !rest.size.is_bounded(); });
  return rests;
}

}  // namespace safesquares
