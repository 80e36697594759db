// The transform of a line-bishop's or line-queen's census on cubes, from the walk over rings. It is a sum of
// k exponentials, and takes O(k^2 length^2) steps. docs/expansions.md has the derivation.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "census/line_moments.hpp"
#include "limits/costs.hpp"
#include "limits/expansion/census_series.hpp"

namespace safesquares {
namespace {

/// A power series in z, and a bound on the whole function within the radius. An empty series is zero.
struct RingWeight {
  std::vector<Rational> series = {};
  Interval bound = Interval(bound_precision);
};

/// Within the radius, 2 (w_i - w_j) z is at most 3 in size, well short of the first pole at 2 pi. The bound
/// grows with each of the k states, so where they far outnumber the terms a smaller radius is better.
Rational ring_radius(int k, std::size_t length) {
  return std::min<Rational>(3, fraction(2 * Integer(length), k)) / (2 * Integer(ring_weight(k, 0)));
}

/// After T steps, the walk over rings of census/line_moments.cpp has the weight
///   g_j(T) = (n/2) B_j y_1^T + the sum over 1 <= i <= j of C_ij y_i^T,   y_i = exp(2 w_i z),   z = x/n,
/// in state j; the factor n arises because y_0 = y_1. Here each B_j stands multiplied by z^(j-1) and each
/// C_ij by z^j, which makes them power series in z.
class RingRecurrence {
 public:
  RingRecurrence(int k, std::size_t length)
      : length_(length),
        inverse_factorials_(exponential_series(1, length + 1)),
        radius_(ring_radius(k, length), bound_precision),
        half_radius_(Interval(radius_) /= 2) {
    for (int state = 0; state <= k; ++state) {
      rates_.emplace_back(2 * Integer(ring_weight(k, state)));
      growth_.push_back(exponential_series(rates_.back(), length + 1));
      ratios_.push_back(exp(Interval(radius_) *= Integer(2 * state)));
    }
  }

  /// Finds the coefficients of y_mode^T in all states, from those up to state `mode`, by
  /// (y_mode - y_j) C_j = the sum over l < j of y_l C_l / (j-l)!, less y_mode x `secular`_j if that is given.
  std::vector<RingWeight> solve(std::size_t mode, std::vector<RingWeight> states,
                                const std::vector<RingWeight>* secular, const Context& context) const {
    std::vector<std::vector<Rational>> stepped;
    // This bounds the sum over l, divided by y_j.
    Interval inflow(bound_precision);
    for (std::size_t j = mode + 1; j < growth_.size(); ++j) {
      context.throw_if_stopped();
      for (std::size_t l = stepped.size(); l < j; ++l) {
        if (states[l].series.empty()) {
          stepped.emplace_back();
        } else {
          stepped.push_back(series_product(states[l].series, growth_[l], length_));
        }
        inflow = (states[l].bound + half_radius_ * inflow) * ratios_[l];
      }
      std::vector<Rational> sum(length_);
      for (std::size_t jump = 1; jump <= j && jump <= length_; ++jump)
        add_shifted(sum, inverse_factorials_[jump], stepped[j - jump], jump - 1);
      Interval bound = inflow;
      if (secular) {
        add_shifted(sum, -1, series_product((*secular)[j].series, growth_[mode], length_), 0);
        bound += exp(Interval(radius_) *= rates_[mode] - rates_[j]) * (*secular)[j].bound;
      }
      std::vector<Rational> gap(length_);
      for (std::size_t m = 0; m < length_; ++m) gap[m] = growth_[mode][m + 1] - growth_[j][m + 1];
      states.push_back({series_quotient(std::move(sum), gap), bound * inverse_gap(mode, j)});
    }
    return states;
  }

  /// Bounds C_ij at j = i = mode, which is the starting weights times the eigenvector with v_mode = 1 and
  /// (y_mode - y_j) v_j = y_j x the sum over l > j of v_l / (l-j)!.
  Interval start_bound(std::size_t mode) const {
    Interval entry(std::int64_t{1}, bound_precision);
    Interval outflow(bound_precision);
    Interval sum = entry;
    for (std::size_t j = mode; j-- > 0;) {
      outflow = entry + half_radius_ * outflow;
      entry = outflow * inverse_gap(j, mode);
      sum = entry + (radius_* sum /= Integer(j + 1));
    }
    return sum;
  }

  const Interval& radius() const { return radius_; }

 private:
  /// Bounds z / (y_inner / y_outer - 1), and the same with the two exchanged.
  Interval inverse_gap(std::size_t inner, std::size_t outer) const {
    const Integer rate = rates_[inner] - rates_[outer];
    // For |u| <= 3, |u / (exp(u) - 1)| <= 1 + |u|/2 + |u|^2/10.
    return horner(todd_majorant_, Interval(radius_) *= rate, Interval(bound_precision)) /= 10 * rate;
  }

  std::size_t length_;
  std::vector<Rational> inverse_factorials_;
  Interval radius_;
  /// A jump over i more states has the factor z^i / (i+1)!, which is at most this to the power i.
  Interval half_radius_;
  /// Entry j is 2 w_j, the series of y_j, and a bound on y_j / y_(j+1).
  std::vector<Integer> rates_;
  std::vector<std::vector<Rational>> growth_;
  std::vector<Interval> ratios_;
  std::vector<Interval> todd_majorant_{Interval(std::int64_t{10}, bound_precision),
                                       Interval(std::int64_t{5}, bound_precision),
                                       Interval(std::int64_t{1}, bound_precision)};
};

/// The terms for one parity of n, each with one series.
std::vector<TransformTerm> ring_terms(int k, const CentreAttackers& centre, bool even_side,
                                      std::size_t length, const Context& context) {
  const RingRecurrence recurrence(k, length);
  const Interval& radius = recurrence.radius();
  const auto last = static_cast<std::size_t>(k);
  // The central ring has the half-width n/2 - T.
  const Rational half_width = even_side ? Rational(1) : fraction(1, 2);
  const RingWeight one{{Rational(1)}, Interval(std::int64_t{1}, bound_precision)};
  const std::vector<RingWeight> secular = recurrence.solve(1, {{}, one}, nullptr, context);

  // What the modes found so far leave of the starting weights g_j(0) = half_width^j / j!.
  std::vector unexplained(last + 1, std::vector<Rational>(length));
  const std::vector<Rational> start = exponential_series(half_width, length);
  for (std::size_t j = 2; j <= last; ++j) {
    if (j < length) unexplained[j][j] = start[j];
    add_shifted(unexplained[j], -half_width, secular[j].series, 1);
  }

  std::vector<TransformTerm> terms;
  // y^T = exp(w x) exp(-2 half_width w z), and the centre has the factor exp(-slope x - offset z).
  const auto add_term = [&](std::size_t mode, int power, const Rational& scale, const RingWeight& weight) {
    const Integer w = ring_weight(k, static_cast<int>(mode));
    const Rational rate = -2 * half_width * w - centre.offset;
    std::vector<Rational> series(length);
    add_shifted(series, scale, series_product(weight.series, exponential_series(rate, length), length), 0);
    const Interval factor = exp(abs(Interval(rate, bound_precision)) * radius);
    terms.push_back({Rational(centre.slope - w),
                     power,
                     {std::move(series)},
                     Interval(scale, bound_precision) * weight.bound * factor});
  };
  const Rational scale(factorial(last) << last);
  add_term(1, 1 - k, scale / 2, secular[last]);
  for (std::size_t mode = 1; mode <= last; ++mode) {
    std::vector<RingWeight> states(mode + 1);
    states[mode == 1 ? 0 : mode] =
        mode == 1 ? one : RingWeight{unexplained[mode], recurrence.start_bound(mode)};
    states = recurrence.solve(mode, std::move(states), mode == 1 ? &secular : nullptr, context);
    for (std::size_t j = mode + 1; j <= last; ++j) add_shifted(unexplained[j], -1, states[j].series, 0);
    add_term(mode, -k, scale, states[last]);
  }
  return terms;
}

}  // namespace

TransformPlan plan_ring_transform(const Family& family, std::size_t length) {
  const int k = axes_with_edges(family.wraps());
  const auto run = [k, all_axes = family.k, length,
                    parts = as_line_piece(family.moves).value()](const Context& context) {
    std::array<std::vector<TransformTerm>, 2> by_parity;
    parallel_for(context, 2, [&](std::size_t odd) {
      by_parity.at(odd) =
          ring_terms(k, centre_attackers(parts, all_axes, odd == 0), odd == 0, length, context);
    });
    auto& [terms, odd_terms] = by_parity;
    for (std::size_t index = 0; index < terms.size(); ++index) {
      terms[index].series.push_back(std::move(odd_terms[index].series.front()));
      terms[index].bound = hull(terms[index].bound, odd_terms[index].bound);
    }
    return Transform{std::move(terms), ring_radius(k, length)};
  };
  const auto orders = static_cast<double>(length);
  const double modes = k + 1.0;
  const double bits = 2 * modes * std::log2(modes) + 3 * orders * std::log2(modes * orders);
  // Measured: most fractions are far shorter than the longest, and many are zero.
  const double seconds =
      modes * modes *
      (0.4 * orders * orders * fraction_step_seconds(bits) + 8 * seconds_per::fraction_operation);
  return {{"rings", {seconds, 8 * modes * orders * (160 + bits / 4)}, run}, modes, 2 * modes};
}

}  // namespace safesquares
