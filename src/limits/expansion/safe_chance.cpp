// The logarithm of R(a) is minus the sum, over r >= 1, of
//   (S_r(a + p) - S_r(a) - S_r(p)) / (r N^r)   on distinct cells, with S_r(x) = 0^r + ... + (x-1)^r,
//   p a^r / (r N^r)                            under independent placement.
// Term r is O(n^(1-r)). docs/expansions.md bounds the rest.
#include "limits/expansion/safe_chance.hpp"

#include <utility>

#include "base/integers.hpp"
#include "board/model_rules.hpp"
#include "expectation/power_sums.hpp"

namespace safesquares {
namespace {

/// The terms of log R(a), other than -tilt x alpha, as a series in 1/n.
struct ChanceLogarithm {
  /// Subtracts coefficient x a^a_power p^p_power / N^r.
  void subtract(Rational coefficient, std::size_t a_power, std::size_t p_power, std::size_t r) {
    const auto k = static_cast<std::size_t>(growth.k);
    const auto e = static_cast<std::size_t>(growth.exponent);
    std::size_t order = k * r - (k - e) * a_power - e * p_power;
    if (order >= series.size()) return;
    coefficient *= fraction_power(growth.scale, p_power) / power(growth.volume, r);
    // The binomial theorem for (scale - shortfall / n^e)^p_power.
    for (std::size_t i = 0; order < series.size() && coefficient != 0; ++i, order += e) {
      if (order > 0) series[order].add_term(-coefficient, a_power);
      coefficient *= -shortfall / growth.scale * (p_power - i) / (i + 1);
    }
  }

  const PieceGrowth& growth;
  const Rational& shortfall;
  ChanceSeries series;
};

/// Gives the terms r <= length of the same logarithm at this n, with every sign made positive. Independent
/// placement has only some of the monomials of distinct cells, so one bound serves both.
Interval logarithm_majorant(const PieceGrowth& growth, const Interval& alpha, std::size_t length,
                            const Integer& n, const Context& context) {
  const Interval side(n, bound_precision);
  const Interval shortfall(Rational(1 - fraction(1, growth.period())), bound_precision);
  const Interval a = alpha * pow(side, growth.k - growth.exponent);
  const Interval p = Interval(growth.scale, bound_precision) * pow(side, growth.exponent) + shortfall;
  const Interval cells = pow(side, growth.k) *= growth.volume;

  // Entry m is (a + p)^m - a^m - p^m, by a recurrence in which nothing cancels.
  std::vector<Interval> mixed(2, Interval(bound_precision));
  for (std::size_t m = 1; m <= length; ++m)
    mixed.push_back((a + p) * mixed[m] + a * pow(p, m) + p * pow(a, m));
  Interval majorant = a * shortfall / cells;
  PowerSums sums;
  sums.advance();
  for (std::size_t r = 2; r <= length; ++r) {
    context.throw_if_stopped();
    sums.advance();
    Interval term(bound_precision);
    for (std::size_t m = 2; m <= r + 1; ++m)
      term += abs(Interval(sums.coefficients()[m], bound_precision)) * mixed[m];
    majorant += (term /= Integer(r)) / pow(cells, r);
  }
  return majorant;
}

/// The chance of j attacks is R(a) for p - j pieces, times a factor for each i below j. That is
/// (a - i)(p - i) / ((i + 1)(N - p + i + 1)) on distinct cells, and a (p - i) / ((i + 1) N) otherwise.
ChanceSeries attack_factor(const PieceGrowth& growth, const Rational& shortfall, int i, std::size_t length) {
  const auto series = [&](const Rational& first, const Rational& later, int order) {
    std::vector<Rational> terms(length);
    terms[0] = first;
    if (order < std::ssize(terms)) terms[order] += later;
    return terms;
  };
  const int distinct = shares_cells(growth.placement) ? 0 : 1;
  const int rays = growth.k - growth.exponent;
  std::vector<Rational> cells = series(growth.volume, distinct * (shortfall + i + 1), growth.k);
  add_shifted(cells, -distinct * growth.scale, {1}, rays);
  const std::vector<Rational> ratio =
      series_quotient(series(growth.scale, -shortfall - i, growth.exponent), cells);
  ChanceSeries factor(length);
  for (int order = 0; order < std::ssize(factor); ++order) {
    factor[order].add_term(ratio[order] / (i + 1), 1);
    if (order >= rays) factor[order].add_term(ratio[order - rays] * -distinct * i / (i + 1), 0);
  }
  return factor;
}

}  // namespace

PieceGrowth::PieceGrowth(const Family& family)
    : k(family.k), exponent(family.piece_count_exponent()), placement(family.model.placement()) {
  for (const Integer& side : family.shape()) volume *= side;
  scale = family.counts_by_side() ? family.density() : Rational(family.density() * volume);
}

Rational PieceGrowth::shortfall(const Integer& n) const {
  const Integer q = period();
  return fraction(numerator(scale) * Integer(powm(n, Integer(exponent), q)) % q, q);
}

Interval PieceGrowth::crowding(const Interval& alpha, const Integer& n) const {
  const Interval side(n, bound_precision);
  return (alpha / pow(side, exponent) + Interval(scale, bound_precision) / pow(side, k - exponent)) /= volume;
}

ChanceSeries safe_chance_series(const PieceGrowth& growth, const Rational& shortfall, std::size_t length,
                                const Context& context, int attacked) {
  const Rational fewer = shortfall + attacked;
  ChanceLogarithm logarithm{growth, fewer, ChanceSeries(length)};
  PowerSums sums;
  for (std::size_t r = 1; r <= length; ++r) {
    switch (growth.placement) {
      case Placement::distinct:
        break;
      case Placement::independent:
        logarithm.subtract(fraction(1, r), r, 1, r);
        continue;
    }
    sums.advance();
    for (std::size_t m = 2; m <= r + 1; ++m) {
      context.throw_if_stopped();
      if (sums.coefficients()[m] == 0) continue;
      for (std::size_t l = 1; l < m; ++l)
        logarithm.subtract(sums.coefficients()[m] * binomial(m, l) / r, l, m - l, r);
    }
  }
  ChanceSeries chance = series_exponential(logarithm.series, context);
  for (int i = 0; i < attacked; ++i)
    chance = series_product(attack_factor(growth, shortfall, i, length), chance, context);
  return chance;
}

std::optional<Interval> safe_chance_rest(const PieceGrowth& growth, const Interval& alpha, std::size_t length,
                                         const Integer& from, const Context& context) {
  const Interval crowding = growth.crowding(alpha, from);
  if (mpfr_cmp_d(crowding.upper(), 0.5) > 0) return std::nullopt;
  const auto tail_at = [&](const Integer& n) {
    return exp(logarithm_majorant(growth, alpha, length, n, context)) *
           pow(Interval(n, bound_precision), length);
  };
  Interval tail = tail_at(from);
  const Interval later_terms = tail * Interval(growth.tilt(), bound_precision) * alpha *
                               pow(crowding, length) /
                               (Interval(std::int64_t{1}, bound_precision) - crowding);
  // The first terms are a polynomial, so their majorant may also be taken at a smaller side.
  for (Integer n = from * 2 / 3; n > 0; n = n * 2 / 3) {
    Interval other = tail_at(n);
    if (!upper_is_below(other, tail)) break;
    tail = std::move(other);
  }
  return tail + later_terms;
}

}  // namespace safesquares
