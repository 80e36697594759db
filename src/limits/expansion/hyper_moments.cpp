// The means of alpha^l exp(-d alpha) for hyper-bishops and hyper-queens at k = 3, as series in 1/n.
//
// Write alpha = centre + radius x v, where |v| <= 1. Each function is a Taylor series in v, and the mean of
// v^j is a known polynomial in 1/n on each class. Markov's inequalities bound what the series' tail adds to
// each coefficient. docs/hyper-means.md has the proofs.
#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "base/unit_costs.hpp"
#include "board/model_rules.hpp"
#include "census/plane_moments.hpp"
#include "limits/expansion/sources.hpp"

namespace safesquares {
namespace {

/// The centre and the radius are counted in this part of 1.
constexpr int alpha_unit = 8;
constexpr int alpha_radius = 7;
/// No Taylor series of a higher degree could be summed in a lifetime.
constexpr std::size_t hopeless_taylor_degree = 20'000;

struct AlphaSeries {
  Rational d;
  /// In units of 1 / alpha_unit.
  int centre;
  /// From this side on, alpha is within the radius of the centre.
  int from;

  /// Encloses d times a number of units.
  Interval rate(int units, Precision precision) const {
    return {Rational(d * units / alpha_unit), precision};
  }
};

/// Bounds the coefficient of 1/n^order in the mean of v^j, and n^order times the rest before that term.
Integer markov_bound(std::size_t j, std::size_t order) {
  const Integer square = power(2 * j + 3, 2);
  Integer sum = 1;
  Integer term = 1;
  for (std::size_t i = 1; i <= order; ++i) {
    term = ceil_of(fraction(4 * square * term, 2 * i * (2 * i - 1)));
    sum += term;
  }
  return 2 * power(25 * square, order) * sum;
}

/// The same bound for all terms of alpha^l exp(-d alpha) above the degree, without the factor
/// exp(-d x centre). The degree is at least l. There is no bound unless each term's is half the last one's.
std::optional<Interval> taylor_tail(const AlphaSeries& alpha, std::size_t l, std::size_t degree,
                                    std::size_t order) {
  constexpr Precision rough = 64;
  const std::size_t j = degree + 1;
  const Interval one(std::int64_t{1}, rough);
  const Interval reach = alpha.rate(alpha_radius, rough);
  const Interval growth = pow(Interval(fraction(2 * j + 5, 2 * j + 3), rough), 4 * order);
  const Interval ratio = (reach * growth) /= j - l + 1;
  if (mpfr_cmp_d(ratio.upper(), 0.5) > 0) return std::nullopt;
  const Interval shift = one + (alpha.rate(alpha.centre, rough) /= j - l + 1);
  return (pow(reach, j - l) * pow(shift, l) / exp(log_factorial(j - l, rough))) *= 2 * markov_bound(j, order);
}

/// The least degree at which the tail spoils no coefficient, and adds less than the limit to each rest.
std::size_t taylor_degree(const AlphaSeries& alpha, std::size_t length, Precision precision) {
  const auto is_below = [&](std::size_t l, std::size_t degree, std::size_t order, Precision bits) {
    const std::optional<Interval> tail = taylor_tail(alpha, l, degree, order);
    // By Jensen's inequality, the limit is above exp(-d) to the power of the centre and one unit more.
    return tail && mpfr_cmp_ui_2exp((*tail * exp(alpha.rate(1, 64))).upper(), 1, -bits) < 0;
  };
  std::size_t degree = 2 * length;
  for (std::size_t l = 0; l + 1 < 2 * length; ++l) {
    const std::size_t orders = moment_length(length, l);
    while (!is_below(l, degree, orders - 1, precision) || !is_below(l, degree, orders, 0)) {
      degree += 1 + degree / 100;
      if (degree > hopeless_taylor_degree)
        throw TooLargeError("the expansion of a hyper piece is out of reach at this density and accuracy");
    }
  }
  return degree;
}

/// Entry [j][m] is the coefficient of 1/n^m in the mean of v^j.
std::vector<std::vector<Interval>> power_means(const PlaneMoments& moments, Precision precision) {
  std::vector<std::vector<Interval>> means;
  for (std::size_t j = 0; j < moments.size(); ++j) {
    std::vector<Interval>& mean = means.emplace_back(2 * j + 4, Interval(precision));
    for (std::size_t i = 0; i < moments[j].size(); ++i)
      mean[2 * j + 3 - i] = Interval(moments[j][i], precision) /= power(alpha_radius, j);
  }
  return means;
}

EnclosedMoments enclose_moments(const AlphaSeries& alpha, const PlaneMoments& moments, std::size_t length,
                                Precision precision, const Context& context) {
  const std::size_t degree = moments.size() - 1;
  const std::vector<std::vector<Interval>> means = power_means(moments, precision);
  const Interval at_centre = exp(-alpha.rate(alpha.centre, precision));
  std::vector<Interval> taylor{at_centre};
  for (std::size_t j = 1; j <= degree; ++j)
    taylor.push_back((taylor.back() * alpha.rate(-alpha_radius, precision)) /= j);

  EnclosedMoments result{.series = {}, .rests = {}, .from = alpha.from};
  for (std::size_t l = 0; l + 1 < 2 * length; ++l) {
    context.throw_if_stopped();
    std::vector<Interval> series(2 * degree + 4, Interval(precision));
    for (std::size_t j = 0; j <= degree; ++j) {
      for (std::size_t m = 0; m < means[j].size(); ++m) series[m] += taylor[j] * means[j][m];
    }
    const auto tail = [&](std::size_t order) {
      return taylor_tail(alpha, l, degree, order).value() * at_centre;
    };
    const std::size_t orders = moment_length(length, l);
    Interval rest(precision);
    for (; series.size() > orders; series.pop_back()) (rest /= alpha.from) += abs(series.back());
    for (std::size_t m = 0; m < orders; ++m) series[m] = widened(series[m], tail(m));
    result.series.push_back(std::move(series));
    result.rests.push_back(rest + tail(orders));
    // The next function has one more factor alpha.
    for (std::size_t j = degree + 1; j-- > 0;) {
      taylor[j] *= alpha.centre;
      if (j > 0) taylor[j] += Interval(taylor[j - 1]) *= alpha_radius;
      taylor[j] /= alpha_unit;
    }
  }
  return result;
}

/// Classes that agree modulo the period have the same series. Their rests hold the higher orders, and differ.
std::vector<EnclosedMoments> merged_classes(const std::vector<EnclosedMoments>& classes,
                                            const std::vector<Integer>& residues, std::size_t period) {
  std::vector<EnclosedMoments> merged;
  for (const Integer& residue : residues) {
    const auto first = static_cast<std::size_t>(to_int64(residue % period));
    std::vector<Interval>& rests = merged.emplace_back(classes[first]).rests;
    for (std::size_t other = first + period; other < classes.size(); other += period)
      std::ranges::transform(rests, classes[other].rests, rests.begin(), hull);
  }
  return merged;
}

}  // namespace

bool has_hyper_moments(const Family& family) {
  const std::optional<QueenParts> parts = as_hyper_piece(family.moves);
  return parts && parts->bishop && family.k == 3 && family.has_cubes() && family.features().has(Feature::box);
}

Integer hyper_moment_period(const Family& /*family*/, std::size_t order) {
  if (order < 6) return 1;
  return order < 9 ? 2 : plane_moment_period;
}

Plan<std::vector<EnclosedMoments>> plan_hyper_moments(const Family& family, std::size_t length,
                                                      const std::vector<Integer>& residues,
                                                      Precision precision, const Context& /*context*/) {
  constexpr std::size_t max_length = 100;
  if (length > max_length)
    throw TooLargeError("so many orders of a hyper piece's expansion are out of reach");
  const QueenParts parts = as_hyper_piece(family.moves).value();
  const AlphaSeries alpha =
      parts.rook ? AlphaSeries{family.density(), 41, 60} : AlphaSeries{family.density(), 17, 24};
  const std::size_t degree = taylor_degree(alpha, length, precision);
  const auto period = static_cast<std::size_t>(to_int64(hyper_moment_period(family, length - 1)));
  const int own_cell = attacks_own_cell(family.model.own_cell()) ? 0 : alpha_unit;
  const Plan<std::vector<PlaneMoments>> moments =
      plan_plane_moments(parts, {alpha_unit, {own_cell, 0, alpha.centre}}, degree);

  // The terms of the Taylor series are up to exp(d) times their sum, and d is below the degree.
  const Precision working = precision + static_cast<Precision>(2 * degree + 16 * length) + 64;
  const double products = static_cast<double>(plane_moment_period * length) * 2 * std::pow(degree + 2, 2);
  return {"moments", moments.cost + Cost{products * seconds_per::fraction_operation / 2, 0},
          [=, run = moments.run](const Context& running) {
            const std::vector<PlaneMoments> exact = run(running);
            std::vector<EnclosedMoments> enclosed(exact.size());
            parallel_for(running, exact.size(), [&](std::size_t index) {
              enclosed[index] = enclose_moments(alpha, exact[index], length, working, running);
            });
            return merged_classes(enclosed, residues, period);
          }};
}

}  // namespace safesquares
