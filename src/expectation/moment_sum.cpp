#include "expectation/moment_sum.hpp"

#include <algorithm>
#include <cmath>

#include "base/integers.hpp"
#include "base/real.hpp"
#include "board/model_rules.hpp"
#include "expectation/power_sums.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// Past this size of the bend, its exponential needs thousands of terms.
constexpr double largest_bend = 1000;

/// log(R(most - s) / R(most)) is the sum over i < s of log((top + i) / (bottom + i)) on distinct cells, and
/// p log(1 + s / bottom) under independent placement. Both are series in s / bottom.
struct RatioParts {
  Integer top;
  Integer bottom;
};

RatioParts ratio_parts(const AttackerRange& range, const Draw& draw) {
  const Integer free = draw.cells - range.most;
  switch (draw.placement) {
    case Placement::distinct:
      return {free + 1, free + 1 - draw.pieces};
    case Placement::independent:
      return {free, free};
  }
  unknown_enumerator();
}

/// Whether R is a ratio of falling factorials, whose logarithm needs power sums, and not a plain power.
bool is_factorial_ratio(const Draw& draw) {
  switch (draw.placement) {
    case Placement::distinct:
      return true;
    case Placement::independent:
      return false;
  }
  unknown_enumerator();
}

double log2_of_positive(const Integer& value) {
  long exponent = 0;
  const double mantissa = mpz_get_d_2exp(&exponent, raw(value));
  return std::log2(mantissa) + static_cast<double>(exponent);
}

/// The logarithm of the ratio is tilt u + the polynomial `bend` in u, to within `error`.
struct LogRatio {
  Interval tilt;
  std::vector<Interval> bend;
  Interval error;
};

bool is_below(const Interval& value, Precision bits) { return mpfr_cmp_ui_2exp(value.upper(), 1, -bits) < 0; }

LogRatio log_ratio(const AttackerRange& range, const Draw& draw, Precision target, Precision precision,
                   const Context& context) {
  const auto [top, bottom] = ratio_parts(range, draw);
  const bool distinct = is_factorial_ratio(draw);
  const Interval ratio = Interval(range.spread, precision) /= bottom;
  const Interval slope = (Interval(draw.pieces, precision) *= range.spread) /= top;
  LogRatio result{slope, {Interval(precision), Interval(precision)}, slope * ratio};
  if (distinct) {
    mpfi_log1p(result.tilt.get(), (Interval(draw.pieces, precision) /= bottom).get());
    result.tilt *= range.spread;
  }
  // Term r is at most slope x ratio^r, and the ratio is below 1/2.
  result.error *= Integer(2);

  // On distinct cells term r is (-1)^r (bottom^-r - top^-r) S_r(s) / r. The difference is built up as `gap`,
  // times spread^(r+1), by a recurrence in which nothing cancels.
  const Interval top_ratio = Interval(range.spread, precision) /= top;
  Interval power = slope;
  Interval gap(precision);
  PowerSums sums;
  for (std::size_t r = 1; !is_below(result.error, target); ++r) {
    context.throw_if_stopped();
    const int sign = r % 2 == 0 ? 1 : -1;
    power *= ratio;
    result.error *= ratio;
    if (!distinct) {
      result.bend.push_back(Interval(power) /= sign * Integer(r + 1));
      continue;
    }
    gap = gap * top_ratio + power;
    sums.advance();
    result.bend.emplace_back(precision);
    Interval factor = Interval(gap) /= sign * Integer(r);
    for (std::size_t m = r + 1; m > 0; --m) {
      if (sums.coefficients()[m] != 0) result.bend[m] += factor * Interval(sums.coefficients()[m], precision);
      factor /= range.spread;
    }
  }
  return result;
}

/// Appends the next Taylor coefficient of exp(polynomial), by j e_j = the sum of m b_m e_(j-m).
void extend_exponential(std::vector<Interval>& series, const std::vector<Interval>& polynomial) {
  const std::size_t j = series.size();
  Interval sum(series[0].precision());
  for (std::size_t m = 1; m <= j && m < polynomial.size(); ++m) {
    sum += (polynomial[m] * series[j - m]) *= Integer(m);
  }
  series.push_back(sum /= Integer(j));
}

/// log2 of the bend at u = 1, which is about p spread^2 / (2 top bottom).
double log2_bend(const AttackerRange& range, const Draw& draw) {
  const auto [top, bottom] = ratio_parts(range, draw);
  return log2_of_positive(std::max(draw.pieces, Integer(1))) + 2 * log2_of_positive(range.spread + 1) -
         log2_of_positive(top) - log2_of_positive(bottom) - 1;
}

}  // namespace

std::optional<double> moment_sum_degree(const AttackerRange& range, const Draw& draw, Precision precision) {
  const Integer bottom = ratio_parts(range, draw).bottom;
  if (4 * range.spread > bottom) return std::nullopt;
  const double bend = log2_bend(range, draw);
  if (bend > std::log2(largest_bend / 8)) return std::nullopt;

  const auto bits = static_cast<double>(precision);
  const double fall = log2_of_positive(bottom) - log2_of_positive(range.spread);
  const double log_terms = std::max(0.0, (bits + bend) / fall + 1);
  // The coefficients of S_r grow like r! / (2 pi)^r, which must not outgrow bottom^r.
  if (is_factorial_ratio(draw) && log_terms > approximate(bottom)) return std::nullopt;
  // The term in u^2j of the exponential is bend^j / j!.
  double j = 1;
  while (j * (std::log2(j / std::exp(1.0)) - bend) < bits) j = std::ceil(1.1 * j);
  return std::max(2 * (j - 1), log_terms);
}

double moment_sum_log2_tilt(const AttackerRange& range, const Draw& draw) {
  return log2_of_positive(draw.pieces * range.spread) - log2_of_positive(draw.cells);
}

Interval moment_sum(const AttackerRange& range, const TiltedMoments& moments, const Draw& draw,
                    Precision precision, const Context& context) {
  const Interval least_chance = miss_chance_interval(range.most, draw, precision + 4, context);
  // It is positive, so it has underflowed, and no precision would help.
  if (least_chance.contains_zero()) refuse_exponent();
  // The series of exp(bend) alternates, so it loses up to twice the bend; exp(tilt) loses the tilt's length.
  const auto cancelled = static_cast<Precision>(8 * std::exp2(log2_bend(range, draw)));
  const auto tilt_bits =
      static_cast<Precision>(bit_length(draw.pieces * range.spread / ratio_parts(range, draw).bottom));
  const Precision target = precision + cancelled / 2 + 4;
  const Precision working = target + cancelled + tilt_bits + 48;
  const LogRatio logarithm = log_ratio(range, draw, target, working, context);

  // The same series with every sign made positive bounds the tail, for all u from 0 to 1.
  std::vector<Interval> majorant;
  Interval size(working);
  for (const Interval& coefficient : logarithm.bend) size += majorant.emplace_back(abs(coefficient));
  if (size.midpoint() > 0.5 * static_cast<double>(cancelled) + 8) {
    throw TooLargeError("the method 'moments' cannot give so many digits on so small a board; use another");
  }
  std::vector<Interval> series{Interval(std::int64_t{1}, working)};
  std::vector<Interval> bounds = series;
  Interval tail = exp(size) - bounds[0];
  while (!is_below(tail, target)) {
    context.throw_if_stopped();
    extend_exponential(series, logarithm.bend);
    extend_exponential(bounds, majorant);
    tail -= bounds.back();
  }

  const std::vector<Interval> means = moments(logarithm.tilt, series.size() - 1);
  Interval sum(working);
  for (std::size_t j = 0; j < series.size(); ++j) sum += series[j] * means[j];
  return widened(sum, tail * means[0]) * exp(widened(Interval(working), logarithm.error)) * least_chance;
}

}  // namespace safesquares
