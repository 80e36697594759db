// Sums of powers over the coefficients of a generating function, without listing those.
//
// For `power_sums`, put q = exp(-z) and expand in z, exactly. The fractions have poles at z = 0, which cancel
// in their sum. For `tilted_sums`, put q = exp(-(tilt + z) / spread) and expand in intervals. Each fraction
// has a pole at z = -tilt, which their sum has not, so the working precision allows for what cancels.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <utility>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "base/unit_costs.hpp"
#include "polytopes/generating_function.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::polytopes {
namespace {

/// Entry i is the coefficient of z^(i - poles), where `poles` is the depth of the whole tree.
using LaurentSeries = std::vector<Rational>;

void add_exponentials(std::span<Rational> series, const std::map<Integer, Rational>& terms,
                      const Integer& origin, const Context& context) {
  Integer common = common_denominator(terms);
  std::vector<Integer> sums(series.size());
  for (const auto& [exponent, coefficient] : terms) {
    context.throw_if_stopped();
    const Integer rate = origin - exponent;
    Integer term = common / denominator(coefficient) * numerator(coefficient);
    for (Integer& sum : sums) {
      sum += term;
      term *= rate;
    }
  }
  for (std::size_t j = 0; j < series.size(); common *= ++j) series[j] += fraction(sums[j], common);
}

/// The first `length` entries for q^-origin times the node.
LaurentSeries expand_at_one(const GeneratingFunction& node, const Integer& origin, std::size_t poles,
                            std::size_t length, const Context& context) {
  LaurentSeries series(node.stride > 0 ? length + 1 : length);
  add_exponentials(std::span(series).subspan(poles), node.terms, origin, context);
  for (const GeneratingFunction& part : node.parts) {
    const LaurentSeries added = expand_at_one(part, origin, poles, series.size(), context);
    for (std::size_t i = 0; i < series.size(); ++i) series[i] += added[i];
  }
  if (node.stride == 0) return series;
  // Divide by z, and then by (1 - q^stride) / z.
  series.erase(series.begin());
  return over_one_less_exp(std::move(series), -node.stride, context);
}

/// Entry j is the coefficient of z^j.
using TaylorSeries = std::vector<Interval>;

/// With fewer terms, and a shorter series, a second thread costs more than it saves.
constexpr std::size_t terms_for_a_thread = 5000;
constexpr std::size_t length_for_a_thread = 30;

/// The poles have an order up to the dimension, and each power of z loses about log2(degree / tilt) bits
/// more.
double cancelled_bits(double dimension, const Integer& spread, double log2_tilt, double degree) {
  const double each_pole = static_cast<double>(bit_length(spread)) + std::max(0.0, -log2_tilt);
  return 96 + dimension * each_pole + (degree + dimension) * std::max(0.0, std::log2(degree + 1) - log2_tilt);
}

std::size_t count_terms(const GeneratingFunction& node) {
  std::size_t count = node.terms.size();
  for (const GeneratingFunction& part : node.parts) count += count_terms(part);
  return count;
}

class TiltedExpansion {
 public:
  /// `rate` is the tilt over the spread.
  TiltedExpansion(Integer most, const Integer& spread, Interval rate, std::size_t degree)
      : most_attackers_(std::move(most)),
        rate_(std::move(rate)),
        unit_(Integer(1) << rate_.precision()),
        scales_{Interval(std::int64_t{1}, rate_.precision())} {
    for (std::size_t j = 1; j <= degree; ++j) scales_.push_back(Interval(scales_.back()) /= spread * j);
  }

  /// Expands q^-most times the node.
  TaylorSeries expand(const GeneratingFunction& node, const Context& context) const {
    TaylorSeries sum = expand_terms(node.terms, context);
    std::vector<TaylorSeries> parts(node.parts.size());
    const auto expand_part = [&](std::size_t part) { parts[part] = expand(node.parts[part], context); };
    if (sum.size() > length_for_a_thread || count_terms(node) > terms_for_a_thread) {
      parallel_for(context, parts.size(), expand_part);
    } else {
      for (std::size_t part = 0; part < parts.size(); ++part) expand_part(part);
    }
    for (const TaylorSeries& part : parts) {
      for (std::size_t j = 0; j < sum.size(); ++j) sum[j] += part[j];
    }
    if (node.stride > 0) divide(sum, node.stride, context);
    return sum;
  }

 private:
  Interval power_of_q(const Integer& exponent) const { return exp(Interval(rate_) *= -exponent); }

  /// A power of q up to 1, in units of 2^-precision, rounded down.
  struct FixedPower {
    Integer value;
    /// The most that it may fall short.
    Integer error;
  };

  FixedPower fixed_power_of_q(const Integer& exponent) const {
    const Interval scaled = power_of_q(exponent) *= unit_;
    FixedPower fixed;
    mpfr_get_z(raw(fixed.value), scaled.lower(), MPFR_RNDD);
    mpfr_get_z(raw(fixed.error), scaled.upper(), MPFR_RNDU);
    fixed.error -= fixed.value;
    return fixed;
  }

  /// There can be millions of terms, so they are added in fixed point, relative to the first power of q. Each
  /// power follows from the last by one of a few factors. As none is over 1, their errors only add up.
  TaylorSeries expand_terms(const std::map<Integer, Rational>& terms, const Context& context) const {
    const Precision precision = rate_.precision();
    if (terms.empty()) return {scales_.size(), Interval(precision)};
    const Integer common = common_denominator(terms);
    const Integer& first = terms.begin()->first;
    const Integer* previous = &first;
    std::map<Integer, FixedPower> factors;
    FixedPower power{unit_, 0};
    std::vector<Integer> sums(scales_.size());
    Integer error;
    Integer gap;
    Integer term;
    Integer deficit;
    for (const auto& [exponent, coefficient] : terms) {
      context.throw_if_stopped();
      gap = exponent - *std::exchange(previous, &exponent);
      auto factor = factors.find(gap);
      if (factor == factors.end()) factor = factors.emplace(gap, fixed_power_of_q(gap)).first;
      term = power.value * factor->second.value;
      power.value = term >> precision;
      ++(power.error += factor->second.error);
      mpz_divexact(raw(term), raw(common), mpq_denref(raw(coefficient)));
      mpz_mul(raw(term), raw(term), mpq_numref(raw(coefficient)));
      (term < 0 ? mpz_submul : mpz_addmul)(raw(error), raw(term), raw(power.error));
      term *= power.value;
      deficit = most_attackers_ - exponent;
      for (Integer& sum : sums) {
        sum += term;
        term *= deficit;
      }
    }
    const Interval scale = power_of_q(first - most_attackers_) /= common * unit_;
    const Integer largest_deficit = std::max<Integer>(abs(most_attackers_ - first), abs(deficit));
    TaylorSeries series;
    for (std::size_t j = 0; j < sums.size(); ++j, error *= largest_deficit)
      series.push_back(widened(Interval(sums[j], precision), Interval(error, precision)) * scale *
                       scales_[j]);
    return series;
  }

  /// Divides by 1 - q^stride: the quotient is the series plus q^stride times the quotient.
  void divide(TaylorSeries& series, std::int64_t stride, const Context& context) const {
    Interval product = power_of_q(stride);
    const Interval rest = Interval(std::int64_t{1}, rate_.precision()) - product;
    TaylorSeries shift;
    for (const Interval& scale : scales_) {
      shift.push_back(product * scale);
      product *= Integer(-stride);
    }
    for (std::size_t j = 0; j < series.size(); ++j) {
      context.throw_if_stopped();
      for (std::size_t i = 1; i <= j; ++i) {
        mpfi_mul(product.get(), shift[i].get(), series[j - i].get());
        series[j] += product;
      }
      series[j] /= rest;
    }
  }

  Integer most_attackers_;
  Interval rate_;
  Integer unit_;
  /// Entry j is 1 / (j! spread^j).
  std::vector<Interval> scales_;
};

}  // namespace

std::vector<Integer> power_sums(const GeneratingFunction& function, const Integer& origin, std::size_t degree,
                                const Context& context) {
  const std::size_t poles = function.depth();
  const LaurentSeries series = expand_at_one(function, origin, poles, poles + degree + 1, context);
  if (!std::ranges::all_of(std::span(series).first(poles), &Rational::is_zero))
    throw InternalError("the poles of a generating function do not cancel");
  std::vector<Integer> sums;
  for (std::size_t j = 0; j <= degree; ++j) sums.push_back(floor_of(series[poles + j] * factorial(j)));
  return sums;
}

Cost power_sums_cost(const FunctionSize& size, int dimension, const Integer& origin, double degree) {
  const double length = degree + 1.5 * dimension + 1;
  const auto origin_bits = static_cast<double>(bit_length(origin));
  const double bits = length * (origin_bits + std::log2(length));
  // The denominators are about as long as a factorial.
  const double fraction_step =
      seconds_per::fraction_operation / 4 +
      seconds_per::word_operation * bits * std::sqrt(length * std::log2(length + 1)) / 100;
  const double power_step =
      seconds_per::integer_operation + (length + 1) * seconds_per::product(origin_bits) / 16;
  return {size.terms * (6 * seconds_per::allocation + length * power_step) +
              size.nodes * length * (length + 6) / 2 * fraction_step,
          (dimension + 3) * length * (100 + bits / 4)};
}

std::vector<Interval> tilted_sums(const GeneratingFunction& function, const Integer& most,
                                  const Integer& spread, const Interval& tilt, std::size_t degree,
                                  const Context& context) {
  const auto log2_tilt = static_cast<double>(mpfr_get_exp(tilt.lower()) - 1);
  const Precision working =
      tilt.precision() + static_cast<Precision>(cancelled_bits(static_cast<double>(function.depth()), spread,
                                                               log2_tilt, static_cast<double>(degree)));
  // What cancels would magnify the tilt's width too. So one of its ends stands for it, and the width goes
  // into a factor of every term.
  Interval end(working);
  mpfi_set_fr(end.get(), tilt.lower());
  Interval scale = exp(hull(Interval(working), tilt - end));
  std::vector<Interval> sums = TiltedExpansion(most, spread, end /= spread, degree).expand(function, context);
  for (std::size_t j = 0; j <= degree; ++j) {
    sums[j] *= scale;
    scale *= Integer(j + 1);
  }
  return sums;
}

Cost tilted_sums_cost(const FunctionSize& size, int dimension, const Integer& spread, double log2_tilt,
                      double degree, Precision precision) {
  const double limbs =
      (static_cast<double>(precision) + cancelled_bits(dimension, spread, log2_tilt, degree)) / 64;
  const double short_product =
      seconds_per::integer_operation +
      1.5 * seconds_per::word_operation * limbs * (1 + static_cast<double>(bit_length(spread)) / 64);
  const double product = 3 * seconds_per::allocation + 5 * seconds_per::word_operation * std::pow(limbs, 1.6);
  return {size.terms * (product / 2 + (degree + 1) * short_product) +
              size.nodes * product * (300 + (degree + 1) * (degree + 10) / 2),
          std::min(size.nodes, 100.0) * (degree + 1) * (128 + 16 * limbs)};
}

}  // namespace safesquares::polytopes
