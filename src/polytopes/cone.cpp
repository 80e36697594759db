// With s_i the slope of edge i and m_i its mark, which is marker . edge, a cone's sum is its
// parallelepiped's, over the product of 1 - q^s_i exp(m_i t). See docs/cones.md.
#include "polytopes/cone.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/integers.hpp"
#include "polytopes/floor_tally.hpp"

namespace safesquares::polytopes {
namespace {

/// Rounded down, for a positive divisor. The dividend becomes the remainder.
Integer take_quotient(Integer& dividend, const Integer& divisor) {
  Integer quotient;
  mpz_fdiv_qr(raw(quotient), raw(dividend), raw(dividend), raw(divisor));
  return quotient;
}

/// A series in t, cut off after the order of the pole.
using MarkSeries = std::vector<Rational>;

MarkSeries exponential_in_t(const Integer& rate, std::size_t length) {
  MarkSeries series{1};
  for (std::size_t j = 1; j < length; ++j) series.emplace_back(series.back() * fraction(rate, j));
  return series;
}

MarkSeries product_in_t(const MarkSeries& left, const MarkSeries& right) {
  MarkSeries product(left.size());
  for (std::size_t i = 0; i < left.size(); ++i) {
    for (std::size_t j = 0; i + j < left.size(); ++j) product[i + j] += left[i] * right[j];
  }
  return product;
}

/// Multiplies by t / (1 - exp(mark x t)).
void divide_by_flat_edge(MarkSeries& series, const Integer& mark) {
  const MarkSeries divisor = exponential_in_t(mark, series.size() + 1);
  for (std::size_t j = 0; j < series.size(); ++j) {
    for (std::size_t i = 1; i <= j; ++i) series[j] += divisor[i + 1] * series[j - i];
    series[j] /= -mark;
  }
}

/// An edge with a positive slope.
struct RisingEdge {
  std::int64_t slope;
  Integer mark;
};

/// Writes the last coefficient in t of factor x parallelepiped x q^shift over the rising edges, as fractions
/// in q. With Q = q^slope, 1 / (1 - Q exp(mt)) is the sum over j of (exp(mt) - 1)^j Q^j / (1 - Q)^(j+1).
class ConstantTerm {
 public:
  ConstantTerm(std::vector<MarkPowers> parallelepiped, GeneratingFunction& sum)
      : parallelepiped_(std::move(parallelepiped)), sum_(sum) {}

  void add(MarkSeries factor, Integer shift, std::span<const RisingEdge> edges,
           std::vector<std::int64_t> strides) {
    if (edges.empty()) return add_fraction(factor, shift, strides);
    MarkSeries growth = exponential_in_t(edges.front().mark, factor.size());
    growth.front() = 0;
    while (std::ranges::any_of(factor, [](const Rational& entry) { return !entry.is_zero(); })) {
      strides.push_back(edges.front().slope);
      add(factor, shift, edges.subspan(1), strides);
      factor = product_in_t(factor, growth);
      shift += edges.front().slope;
    }
  }

 private:
  void add_fraction(const MarkSeries& factor, const Integer& shift, std::span<const std::int64_t> strides) {
    Integer common = factorial(factor.size() - 1);
    for (const Rational& entry : factor) common *= denominator(entry);
    std::vector<Integer> weights;
    for (std::size_t j = 0; j < factor.size(); ++j)
      weights.push_back(floor_of(factor[factor.size() - 1 - j] * Integer(common / factorial(j))));
    std::map<Integer, Rational>& terms = sum_.terms_over(strides);
    auto next = terms.end();
    for (const auto& [exponent, sums] : parallelepiped_) {
      const auto term = terms.try_emplace(next, shift + exponent);
      if (common == 1) {
        // Adding a whole number leaves a fraction in lowest terms.
        mpz_addmul(mpq_numref(raw(term->second)), mpq_denref(raw(term->second)),
                   raw(whole_ = dot(weights, sums)));
      } else {
        term->second += fraction(dot(weights, sums), common);
      }
      next = std::next(term);
    }
  }

  std::vector<MarkPowers> parallelepiped_;
  GeneratingFunction& sum_;
  Integer whole_;
};

}  // namespace

Integer dot(std::span<const Integer> left, std::span<const Integer> right) {
  Integer sum;
  for (std::size_t i = 0; i < left.size(); ++i) mpz_addmul(raw(sum), raw(left[i]), raw(right[i]));
  return sum;
}

void subtract_multiple(Direction& row, const Integer& factor, const Direction& other) {
  for (std::size_t i = 0; i < row.size(); ++i) mpz_submul(raw(row[i]), raw(factor), raw(other[i]));
}

Integer FloorSum::period_along(const Direction& step) const {
  Integer period = 1;
  for (const Floor& floor : floors)
    period = lcm(period, floor.divisor / gcd(floor.divisor, dot(floor.gradient, step)));
  return period;
}

void FloorSum::add(const Integer& coefficient, const AffineForm& form, Integer divisor) {
  Floor added{coefficient, form.front(), {form.begin() + 1, form.end()}, {}};
  Integer common = divisor;
  for (const Integer& entry : added.gradient) common = gcd(common, entry);
  for (Integer& entry : added.gradient) entry /= common;
  added.divisor = std::move(divisor /= common);
  added.offset = take_quotient(added.offset, common);
  constant += coefficient * take_quotient(added.offset, added.divisor);
  for (Floor& floor : floors) {
    if (floor.divisor != added.divisor || floor.offset != added.offset) continue;
    if (floor.divisor == 1) {
      for (Integer& entry : floor.gradient) entry *= floor.coefficient;
      floor.coefficient = 1;
      return subtract_multiple(floor.gradient, -coefficient, added.gradient);
    }
    if (floor.gradient == added.gradient) {
      floor.coefficient += coefficient;
      return;
    }
  }
  floors.push_back(std::move(added));
}

Cone::Cone(Point apex, std::vector<Direction> edges, const FloorSum& exponent)
    : apex_(std::move(apex)), edges_(std::move(edges)), exponent_(exponent) {
  for (Direction& edge : edges_) {
    const Integer length = exponent.period_along(edge);
    for (Integer& entry : edge) entry *= length;
    Integer& slope = slopes_.emplace_back();
    for (const Floor& floor : exponent.floors)
      slope += floor.coefficient * (dot(floor.gradient, edge) / floor.divisor);
  }
  // Euclid's steps make the edges triangular without changing their lattice. The right half records the
  // steps.
  const std::size_t m = edges_.size();
  std::vector<Direction> rows = edges_;
  for (std::size_t i = 0; i < m; ++i) {
    rows[i].resize(2 * m);
    rows[i][m + i] = 1;
  }
  for (std::size_t i = 0; i < m; ++i) {
    for (std::size_t j = i + 1; j < m; ++j) {
      for (; !rows[j][i].is_zero(); std::swap(rows[i], rows[j]))
        subtract_multiple(rows[i], rows[i][i] / rows[j][i], rows[j]);
    }
    volume_ *= extents_.emplace_back(abs(rows[i][i]));
  }
  normals_.assign(m, Direction(m));
  for (std::size_t edge = 0; edge < m; ++edge) {
    Direction& normal = normals_[edge];
    for (std::size_t i = m; i-- > 0;)
      normal[i] = (volume_ * rows[i][m + edge] - dot(normal, rows[i])) / rows[i][i];
  }
}

// Ties go as if `inside` were moved by (e, e^2, ...) for a tiny e.
Integer Cone::least_height(const Direction& normal, const Point& inside) const {
  Integer rest = dot(normal, std::span(apex_).subspan(1));
  int side = Integer(dot(normal, std::span(inside).subspan(1)) * apex_[0] - rest * inside[0]).sign();
  for (std::size_t i = 0; side == 0; ++i) side = normal[i].sign();
  const Integer height = take_quotient(rest, apex_[0]);
  return rest.is_zero() && side > 0 ? height : Integer(height + 1);
}

// The point y of the box stands for y - the sum of floor((normal . y - least height) / volume) x edge, which
// is in the parallelepiped. Only the heights are large, and their whole quotients go into the shifts.
void Cone::add_sum(const Integer& weight, const Point& inside, const Direction& marker,
                   GeneratingFunction& sum, const Context& context) const {
  std::vector<MarkedFloor> floors{{{0, 0, marker, 1}, 1}};
  Integer exponent_bound;
  for (const Floor& floor : exponent_.floors) {
    floors.push_back({floor, 0});
    exponent_bound += abs(floor.coefficient);
  }
  Integer mark_bound;
  Integer shift = exponent_.constant;
  Integer mark_shift;
  const auto order = static_cast<std::size_t>(std::ranges::count(slopes_, 0));
  MarkSeries factor(order + 1);
  factor.front() = weight;
  std::vector<RisingEdge> rising;
  for (std::size_t i = 0; i < edges_.size(); ++i) {
    const Integer& slope = slopes_[i];
    const Integer mark = dot(marker, edges_[i]);
    Integer offset = -least_height(normals_[i], inside);
    Integer steps = -take_quotient(offset, volume_);
    floors.push_back({{-slope, std::move(offset), normals_[i], volume_}, -mark});
    exponent_bound += abs(slope);
    mark_bound += abs(mark);
    if (slope.is_zero()) {
      divide_by_flat_edge(factor, mark);
    } else {
      rising.push_back({to_int64(abs(slope)), mark * slope.sign()});
    }
    // 1 / (1 - x) is -(1/x) / (1 - 1/x).
    if (slope < 0) {
      --steps;
      for (Rational& entry : factor) entry = -entry;
    }
    shift += steps * slope;
    mark_shift += steps * mark;
  }
  std::ranges::sort(rising, {}, &RisingEdge::slope);
  ConstantTerm(tally_floors(floors, extents_, exponent_bound, mark_bound, order, context), sum)
      .add(product_in_t(factor, exponential_in_t(mark_shift, factor.size())), shift, rising, {});
}

}  // namespace safesquares::polytopes
