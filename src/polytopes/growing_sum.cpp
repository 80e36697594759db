// Give each point the factor exp(t z marker . y). A cone's sum is then its parallelepiped's, over the product
// of 1 - exp(z (mark t - slope)) for its edges, and the constant term in t is taken. docs/cones.md has the
// derivation, and proves the bounds.
#include "polytopes/growing_sum.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "base/integers.hpp"
#include "base/interval.hpp"
#include "base/polynomial.hpp"
#include "base/unit_costs.hpp"

namespace safesquares::polytopes {
namespace {

/// Entry [j][d] is the coefficient of t^j z^d.
using DoubleSeries = MovingCell::Series;

DoubleSeries double_product(const DoubleSeries& left, const DoubleSeries& right, const Context& context) {
  DoubleSeries product(left.size(), std::vector<Rational>(left.front().size()));
  for (std::size_t i = 0; i < left.size(); ++i) {
    for (std::size_t d = 0; d < left[i].size(); ++d) {
      context.throw_if_stopped();
      for (std::size_t j = 0; i + j < left.size(); ++j) add_shifted(product[i + j], left[i][d], right[j], d);
    }
  }
  return product;
}

/// Puts z (mark t - slope) into the series whose derivatives at 0 are given, and keeps so many powers of t.
DoubleSeries composed(const std::vector<Rational>& derivatives, const Rational& slope, const Rational& mark,
                      std::size_t powers) {
  const std::vector<Rational> in_z = exponential_series(-slope, derivatives.size());
  const std::vector<Rational> in_t = exponential_series(mark, powers);
  DoubleSeries series(powers, std::vector<Rational>(derivatives.size()));
  for (std::size_t j = 0; j < powers; ++j) {
    for (std::size_t d = j; d < derivatives.size(); ++d)
      series[j][d] = derivatives[d] * in_t[j] * in_z[d - j];
  }
  return series;
}

std::size_t flat_edges(const MovingCone& cone) {
  return static_cast<std::size_t>(std::ranges::count(cone.slopes, 0));
}

/// The weight over the cone's denominators, times z for each edge and t for each flat one.
DoubleSeries edge_factors(const MovingCone& cone, const std::vector<Rational>& bernoulli,
                          const Context& context) {
  const std::size_t powers = flat_edges(cone) + 1;
  DoubleSeries factor(powers, std::vector<Rational>(bernoulli.size()));
  factor[0][0] = cone.weight;
  for (std::size_t i = 0; i < cone.slopes.size(); ++i) {
    const Integer& slope = cone.slopes[i];
    const Integer& mark = cone.marks[i];
    factor = double_product(factor, composed(bernoulli, slope, mark, powers), context);
    // Divide by slope - mark t, or by -mark.
    for (std::size_t j = 0; j < powers; ++j) {
      if (j > 0 && !slope.is_zero()) add_shifted(factor[j], mark, factor[j - 1], 0);
      for (Rational& entry : factor[j]) entry /= slope.is_zero() ? Integer(-mark) : slope;
    }
  }
  return factor;
}

/// The sum of exp(z (mark t - exponent)) over the points.
DoubleSeries tally_series(const std::vector<MarkPowers>& tally, std::size_t powers, std::size_t length) {
  DoubleSeries series(powers, std::vector<Rational>(length));
  Integer term;
  for (std::size_t j = 0; j < std::min(powers, length); ++j) {
    std::vector<Integer> sums(length - j);
    for (const MarkPowers& points : tally) {
      term = points.sums[j];
      for (Integer& sum : sums) {
        sum += term;
        term *= -points.exponent;
      }
    }
    for (std::size_t d = 0; d < sums.size(); ++d)
      series[j][j + d] = fraction(std::move(sums[d]), factorial(j) * factorial(d));
  }
  return series;
}

/// Bounds |u exp(cu) / (exp(u) - 1)| for 0 <= c <= 1 and |u| <= size, which is less than 6.
Rational bernoulli_bound(const Rational& size) { return 1 + size / 2 + size * size / (12 - 2 * size); }

/// The product of a rational vector with as many entries of a whole one, from `first` on.
Rational rational_dot(const std::vector<Rational>& vector, const std::vector<Integer>& whole,
                      std::size_t first) {
  Rational sum;
  for (std::size_t i = 0; i < vector.size(); ++i) {
    if (!whole[first + i].is_zero()) sum += vector[i] * whole[first + i];
  }
  return sum;
}

Integer residue_count(const MovingCone& cone, const SideMultiples& sides) {
  const Integer period = cone.period_in(sides.stride);
  return sides.count ? std::min(*sides.count, period) : period;
}

}  // namespace

std::size_t MovingCone::powers() const { return mark_rate.is_zero() ? 1 : flat_edges(*this) + 1; }

Rational MovingCone::scale() const {
  Rational largest = std::max(spread, Rational(1));
  for (const Integer& slope : slopes) largest = std::max<Rational>(largest, Integer(abs(slope)));
  return largest;
}

// This is Cauchy's estimate on the circle |t| = circle, which has no pole but 0 inside.
std::vector<Rational> MovingCone::bounds(const Rational& radius) const {
  Rational inverse = abs(mark_start) * radius;
  for (std::size_t i = 0; i < slopes.size(); ++i) {
    const Rational allowed = slopes[i].is_zero() ? Rational(1 / radius) : fraction(abs(slopes[i]), 3);
    inverse = std::max<Rational>(inverse, Integer(abs(marks[i])) / allowed);
  }
  const Rational circle = flat_edges(*this) > 0 ? Rational(1 / inverse) : Rational(0);
  Rational product = Integer(abs(weight) * volume);
  for (std::size_t i = 0; i < slopes.size(); ++i) {
    const Integer slope = abs(slopes[i]);
    const Rational mark = circle * Integer(abs(marks[i]));
    product *= bernoulli_bound(radius * (slope + mark)) / abs(slope - mark);
  }
  constexpr Precision precision = 64;
  const Interval common = exp(Interval(Rational(radius * (spread + circle * abs(mark_start))), precision)) *
                          Interval(product, precision);
  // The upper ends are kept as fractions, whose sum does not depend on their order.
  std::vector<Rational> result = exponential_series(circle * abs(mark_rate), powers());
  for (Rational& entry : result) {
    const Interval bound = common * Interval(entry, precision);
    mpfr_get_q(raw(entry), bound.upper());
  }
  return result;
}

// The cell is cut off below its lowest corner with 1/n > 0. Each corner of the cut has one edge that leads
// down, along which it moves. Its other edges are those of a cone at that n.
MovingCell::MovingCell(const GrowingSum& sum, const Polytope& cell)
    : sum_(sum), forms_(least_forms(cell, sum.terms)) {
  const std::size_t m = cell.dimension() - 1;
  for (std::size_t i = 0; i < cell.corner_count(); ++i) {
    const Point& corner = cell.corner(i);
    if (!corner.back().is_zero()) from_ = std::max<Integer>(from_, corner.front() / corner.back() + 1);
  }
  AffineForm cut(m + 2);
  cut.front() = 1;
  cut.back() = -from_;
  const std::optional<Polytope> base = cell.where_nonnegative(cut);
  if (!base) return;
  const FloorSum exponent = exponent_at(0);
  std::vector<SignedCone> cones;
  base->for_each_cone([&](const Point& apex, std::vector<Direction> edges) {
    if (apex.back().is_zero()) return;
    const auto down = std::ranges::find_if(edges, [](const Direction& edge) { return edge.back() < 0; });
    Path path;
    for (std::size_t i = 0; i < m; ++i) {
      const Rational& start = path.start.emplace_back(fraction((*down)[i], down->back()));
      path.velocity.emplace_back(fraction(apex[i + 1], apex[0]) - start / from_);
    }
    edges.erase(down);
    for (Direction& edge : edges) edge.pop_back();
    decompose({Cone({}, std::move(edges), exponent), 1}, cones);
    cones_.resize(cones.size(), moving_along(path));
    paths_.resize(cones.size(), path);
  });
  marker_ = marker_for(cones, m);
  for (std::size_t i = 0; i < cones.size(); ++i) {
    const auto& [cone, sign] = cones[i];
    MovingCone& moving = cones_[i];
    moving.weight = sign * sum.weight;
    moving.volume = cone.volume();
    moving.slopes = cone.slopes();
    for (const Direction& edge : edges_.emplace_back(cone.edges()))
      moving.marks.push_back(dot(marker_, edge));
    moving.mark_rate = rational_dot(paths_[i].velocity, marker_, 0);
    moving.mark_start = rational_dot(paths_[i].start, marker_, 0);
  }
}

FloorSum MovingCell::exponent_at(const Integer& n) const {
  FloorSum exponent{sum_.constant, {}};
  AffineForm form;
  for (std::size_t i = 0; i < forms_.size(); ++i) {
    form.assign(forms_[i].begin(), forms_[i].end() - 1);
    form.front() = form.front() * n + forms_[i].back();
    exponent.add(sum_.multiples[i], form, denominator(sum_.terms[i].coefficient));
  }
  return exponent;
}

// After a period the apex has moved by a whole step, and each floor has changed by a fixed number. A floor is
// within 1/2 of its argument less 1/2.
MovingCone MovingCell::moving_along(const Path& path) const {
  // Both vectors have whole entries in these units.
  std::vector<Integer> velocity;
  std::vector<Integer> start;
  const Integer per_velocity = denominator(in_whole_units(path.velocity, velocity));
  const Integer per_start = denominator(in_whole_units(path.start, start));
  MovingCone cone;
  cone.period = lcm(per_velocity, Integer(sum_.odd_only ? 2 : 1));
  Rational middle = sum_.constant;
  Integer floors;
  for (std::size_t i = 0; i < forms_.size(); ++i) {
    const AffineForm& form = forms_[i];
    const auto gradient = std::span(form).subspan(1, velocity.size());
    const Integer divisor = denominator(sum_.terms[i].coefficient);
    const Rational rate =
        fraction(form.front() * per_velocity + dot(velocity, gradient), divisor * per_velocity);
    cone.period = lcm(cone.period, denominator(rate));
    cone.rate += sum_.multiples[i] * rate;
    middle += fraction(
        sum_.multiples[i] * (2 * (form.back() * per_start + dot(start, gradient)) - divisor * per_start),
        2 * divisor * per_start);
    floors += abs(sum_.multiples[i]);
  }
  cone.spread = abs(middle) + fraction(floors, 2);
  return cone;
}

void MovingCell::expand(
    std::size_t length, const SideMultiples& sides, const Context& context,
    const std::function<void(const MovingCone&, std::size_t, const Series&)>& visit) const {
  if (length == 0) return;
  const std::vector<Rational> ones(length, 1);
  std::vector<Rational> bernoulli(length);
  bernoulli.front() = -1;
  bernoulli = over_one_less_exp(std::move(bernoulli), 1, context);
  for (std::size_t d = 0; d < length; ++d) bernoulli[d] *= factorial(d);
  std::vector<DoubleSeries> factors;
  Integer most;
  for (const MovingCone& cone : cones_) {
    factors.push_back(edge_factors(cone, bernoulli, context));
    most = std::max(most, residue_count(cone, sides));
  }
  Point toward;
  while (toward.size() <= marker_.size()) toward.emplace_back(toward.size());

  for (std::size_t multiple = 0; multiple < most; ++multiple) {
    const Integer n = Integer(multiple) * sides.stride;
    if (sum_.odd_only && n % 2 == 0) continue;
    const FloorSum exponent = exponent_at(n);
    for (std::size_t index = 0; index < cones_.size(); ++index) {
      const MovingCone& cone = cones_[index];
      if (multiple >= cone.period_in(sides.stride)) continue;
      std::vector<Rational> place = paths_[index].start;
      add_shifted(place, n, paths_[index].velocity, 0);
      Point apex(1);
      apex.front() = denominator(in_whole_units(place, apex));
      const std::size_t powers = factors[index].size();
      const Parallelepiped points =
          Cone(std::move(apex), edges_[index], exponent)
              .parallelepiped(toward, marker_, std::min(powers, length) - 1, context);
      const DoubleSeries shift =
          composed(ones, points.shift - cone.rate * n, points.mark_shift - cone.mark_rate * n, powers);
      Series series =
          double_product(double_product(tally_series(points.tally, powers, length), shift, context),
                         factors[index], context);
      // The apex's own mark gives the factor exp(mark_rate x t), where x = nz.
      std::ranges::reverse(series);
      series.resize(cone.powers());
      const std::vector<Rational> growth = exponential_series(cone.mark_rate, series.size());
      for (std::size_t i = 1; i < series.size(); ++i) {
        for (Rational& entry : series[i]) entry *= growth[i];
      }
      visit(cone, multiple, series);
    }
  }
}

Cost MovingCell::expansion_cost(std::size_t length, const SideMultiples& sides) const {
  const auto entries = static_cast<double>(length);
  const auto rays = static_cast<double>(forms_.size());
  const auto m = static_cast<double>(marker_.size());
  Cost cost;
  double most = 0;
  for (const MovingCone& cone : cones_) {
    cost.seconds += (30 + 2 * rays + 5 * m * m) * seconds_per::fraction_operation;
    if (length == 0) continue;
    const double residues = approximate(residue_count(cone, sides));
    most = std::max(most, residues);
    double reach = 1;
    for (const Integer& slope : cone.slopes) reach += approximate(abs(slope));
    const double points = approximate(cone.volume);
    const auto powers = static_cast<double>(flat_edges(cone) + 1);
    const double bits = entries * std::log2(entries * reach * approximate(cone.period) + 1);
    const double fraction_step = seconds_per::fraction_operation / 3 + 10 * seconds_per::product(bits);
    const double product = entries * (entries + 5) * powers * (powers + 1) / 4 * fraction_step;
    const double each = (100 + 80 * m) * seconds_per::allocation + 2 * product +
                        (points + reach) * 13 * seconds_per::word_operation +
                        std::min(points, reach) * powers * (4 + entries) * seconds_per::allocation;
    cost.seconds += m * product + residues * each;
    cost.bytes = std::max(cost.bytes, 164 * powers * reach);
  }
  cost.seconds += most * rays * 20 * seconds_per::allocation;
  return cost;
}

}  // namespace safesquares::polytopes
