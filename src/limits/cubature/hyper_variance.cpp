// The limit of p times the variance for hyper-bishops and hyper-queens at k = 3.
//
// A plane through u has the size l and the marginal W at u's level. Let F be the sum of W over the planes
// through u. The limit is d x the sum over the families of planes of the integral of (exp(d l) - 1) W^2, plus
// d^2 x the mean of W W' over ordered pairs of different families, minus d^2 (mean F)^2. With `Marginal` for
// W and a Taylor polynomial for exp(d l) - 1, each integrand is a piecewise polynomial, for which a Gauss
// rule is exact.
#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <set>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "base/unit_costs.hpp"
#include "limits/cubature/gauss_rule.hpp"
#include "limits/cubature/hyper_limit.hpp"
#include "limits/cubature/marginal.hpp"

namespace safesquares {
namespace cubature {
namespace {

/// The three sums cancel in their first digits.
constexpr int variance_guard_digits = 4;

struct VarianceSums {
  Interval within;
  Interval across;
  Interval mean;
};

class HyperVariance {
 public:
  HyperVariance(const Sides& sides, const Rational& d, Precision bits, const Context& context)
      : sides_(sides),
        d_(d),
        bits_(bits),
        context_(context),
        // No plane has more than 1/side of the cells at its level.
        exp_degree_(taylor_degree(d / sides.front(), bits, context)),
        // Powers of t cancel by up to 3^degree.
        precision_(bits + 64 + Precision{5} * taylor_degree(4 * d / sides.back(), bits, context)),
        diagonal_(sides, diagonal_forms(3), d, bits, precision_, context) {}

  Interval limit(bool axis_planes) const {
    VarianceSums sums = diagonal_sums();
    if (axis_planes) add_axis_planes(sums);
    // Each sum has positive terms, with up to three factors that are each right to a relative 2^-bits.
    const Rational error = fraction(4, Integer(1) << bits_);
    const Interval slack = hull(number(1 - error), number(1 + error));
    Interval total = slack * sums.within + number(d_) * (slack * sums.across - slack * sums.mean * sums.mean);
    for (const std::int64_t side : sides_)
      total *= exp(number(axis_planes ? Rational(-2 * d_ / side) : Rational()));
    return total * number(d_);
  }

 private:
  Interval number(const Rational& value) const { return {value, precision_}; }
  Rational volume() const { return Rational(sides_[0]) * sides_[1] * sides_[2]; }

  std::vector<Knot> knots_without(std::size_t axis) const {
    return density_knots(Sides{sides_[(axis + 1) % 3], sides_[(axis + 2) % 3]});
  }

  /// Integrates W times an even function of this degree, which is a polynomial between the breaks.
  Interval integral(const Marginal& marginal, std::set<Rational> breaks, int degree,
                    const std::function<Interval(const Node&)>& function) const {
    std::erase_if(breaks, [&](const Rational& c) { return c < 0 || c > marginal.levels().back(); });
    breaks.insert(marginal.levels().begin(), marginal.levels().end());
    const std::vector<Rational> ends(breaks.begin(), breaks.end());
    const GaussRule rule = gauss_rule(1, (marginal.degree() + degree) / 2 + 1, precision_, context_);
    std::vector<Interval> parts(ends.size() - 1);
    parallel_for(context_, parts.size(), [&](std::size_t part) {
      const Interval width = number(ends[part + 1] - ends[part]);
      for (std::size_t i = 0; i < rule.nodes.size(); ++i) {
        context_.throw_if_stopped();
        const Node c{number(ends[part]) + width * rule.nodes[i], (ends[part] + ends[part + 1]) / 2};
        parts[part] += width * rule.weights[i] * marginal.at(c) * function(c);
      }
    });
    const Interval half = std::accumulate(parts.begin(), parts.end(), Interval());
    return half + half;
  }

  /// Returns exp(d x size) - 1.
  Interval excess(const Interval& size) const {
    const Interval x = number(d_) * size;
    Interval sum;
    for (int j = exp_degree_; j > 0; --j) (sum = (sum + Interval(1, 64)) * x) /= Integer(j);
    return sum;
  }

  /// The size l of the diagonal plane at the level c: the density of s.u there.
  Interval plane_size(const Node& c) const {
    Interval sum;
    for (const auto& [position, factor] : density_knots(sides_)) {
      const Node gap = -c + fraction(position, 2);
      if (gap.inside > 0) sum += (gap.value * gap.value) *= Integer(factor);
    }
    return sum / number(2 * volume());
  }

  /// The mean of W(y + u) W(y - u), for u along one axis and y the sum of the other two coordinates.
  Interval diagonal_pair(std::size_t axis) const {
    const Rational side = sides_[axis];
    const std::vector<Knot> knots = knots_without(axis);
    std::set<Rational> breaks;
    for (const Rational& level : diagonal_.levels()) {
      breaks.insert({level + side, abs(level - side)});
      for (const Knot& knot : knots) breaks.insert({knot.position + level, knot.position - level});
    }
    for (const Knot& knot : knots) breaks.insert({(knot.position + side) / 2, (knot.position - side) / 2});
    const auto partner = [&](const Node& c) {
      Interval sum;
      for (const auto& [position, factor] : knots) {
        // The integral of W(x) max(top - x, 0), up to `end`.
        const Node top = -c + position;
        const auto up_to = [&](const Node& end) {
          if (end.inside >= top.inside) return diagonal_.at(top, 2);
          return (top.value - end.value) * diagonal_.at(end, 1) + diagonal_.at(end, 2);
        };
        sum += (up_to(c + side) - up_to(c + Rational(-side))) *= Integer(factor);
      }
      return sum;
    };
    return integral(diagonal_, breaks, diagonal_.degree() + 2, partner) / number(4 * volume());
  }

  VarianceSums diagonal_sums() const {
    std::set<Rational> knots;
    for (const Knot& knot : density_knots(sides_)) knots.insert(fraction(knot.position, 2));
    // There are four families. Each axis is the one in which four ordered pairs of them differ.
    const Interval four = number(4);
    return {four * integral(diagonal_, knots, diagonal_.degree() + 2 * exp_degree_,
                            [&](const Node& c) { return diagonal_.at(c) * excess(plane_size(c)); }),
            four * (diagonal_pair(0) + diagonal_pair(1) + diagonal_pair(2)),
            four * integral(diagonal_, knots, 2, [&](const Node& c) { return plane_size(c); })};
  }

  /// The mean of W(s.u) times the marginal of one axis.
  Interval mixed_pair(const Marginal& along, std::size_t axis) const {
    const std::vector<Knot> knots = knots_without(axis);
    std::set<Rational> breaks;
    for (const Rational& level : diagonal_.levels()) {
      for (const Knot& knot : knots) breaks.insert(abs(level - fraction(knot.position, 2)));
    }
    const auto partner = [&](const Node& u) {
      Interval sum;
      for (const auto& [position, factor] : knots)
        sum += diagonal_.at(u + fraction(position, 2), 2) *= Integer(factor);
      return sum;
    };
    return integral(along, breaks, diagonal_.degree() + 2, partner) / number(volume());
  }

  void add_axis_planes(VarianceSums& sums) const {
    Interval earlier_means;
    for (std::size_t axis = 0; axis < 3;
         axis = std::ranges::upper_bound(sides_, sides_[axis]) - sides_.begin()) {
      std::vector<AffineForm> forms;
      for (std::size_t other = axis; other < 3 && sides_[other] == sides_[axis]; ++other)
        forms.emplace_back()[other + 1] = 1;
      const Marginal along(sides_, forms, d_, bits_, precision_, context_);
      const Interval size = number(fraction(1, sides_[axis]));
      const Interval mean = integral(along, {}, 0, [&](const Node&) { return Interval(size); });
      const Interval within =
          excess(size) * integral(along, {}, along.degree(), [&](const Node& u) { return along.at(u); });
      const Interval mixed = mixed_pair(along, axis);
      for (std::size_t family = 0; family < forms.size(); ++family) {
        sums.within += within;
        // Two coordinates are independent.
        sums.across += number(8) * mixed + number(2) * mean * earlier_means;
        earlier_means += mean;
      }
    }
    sums.mean += earlier_means;
  }

  Sides sides_;
  Rational d_;
  Precision bits_;
  Context context_;
  int exp_degree_;
  Precision precision_;
  Marginal diagonal_;
};

/// Estimates what `taylor_degree` gives, in the same time for any radius.
double likely_degree(double radius, Precision bits) {
  const double needed = 0.7 * static_cast<double>(bits) + radius;
  double degree = 2;
  while (degree * std::log(degree / (2.72 * radius + 1e-300)) < needed) degree *= 1.1;
  return degree;
}

}  // namespace
}  // namespace cubature

int max_hyper_variance_digits(const std::vector<Integer>& shape) {
  const auto [shortest, longest] = std::ranges::minmax(shape);
  if (shape.size() != 3 || longest > longest_sliced_side) return 0;
  return shortest == longest ? 100 : 50;
}

Plan<Interval> plan_hyper_variance(const std::vector<Integer>& shape, bool axis_planes, const Rational& d,
                                   int digits) {
  const cubature::Sides sides = cubature::sorted_sides(shape);
  const Precision bits = precision_for_digits(std::int64_t{digits} + cubature::variance_guard_digits);
  const double density = mpq_get_d(raw(std::min(d, Rational(1'000'000'000))));
  // Fitted to timings: the powers of the quadratic on each simplex, and then the rules.
  const double degree = cubature::likely_degree(0.3 * density / static_cast<double>(sides.back()), bits);
  const double points = degree + cubature::likely_degree(density / static_cast<double>(sides.front()), bits);
  const double simplices = (sides.front() == sides.back() ? 50 : 1500) * (axis_planes ? 2 : 1);
  const double operations =
      simplices * std::pow(degree, 4) * (0.1 + 0.003 * degree) + 100 * points * points * (1 + points / 50);
  const Cost cost{operations * seconds_per::fraction_operation,
                  1e7 + 8 * std::pow(degree, 4) + 1e3 * points * points};
  return {"cubature", cost, [=](const Context& context) {
            return cubature::HyperVariance(sides, d, bits, context).limit(axis_planes);
          }};
}

}  // namespace safesquares
