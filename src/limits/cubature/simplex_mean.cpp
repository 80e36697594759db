#include "limits/cubature/simplex_mean.hpp"

#include <algorithm>
#include <utility>

#include "base/integers.hpp"
#include "limits/cubature/gauss_rule.hpp"

namespace safesquares::cubature {
namespace {

double squared_distance(const Point& from, const Point& to) {
  double sum = 0;
  for (std::size_t i = 1; i < from.size(); ++i) {
    const auto difference = static_cast<double>(from[i] * to[0] - to[i] * from[0]);
    sum += difference * difference;
  }
  const auto denominator = static_cast<double>(from[0] * to[0]);
  return sum / (denominator * denominator);
}

/// Puts the outlying vertices first, so that the later axes are short and need few points. Any order is
/// right.
void put_outliers_first(Simplex& simplex) {
  for (auto first = simplex.begin(); first != simplex.end(); ++first) {
    const auto remoteness = [&](const Point& vertex) {
      double sum = 0;
      for (auto other = first; other != simplex.end(); ++other) sum += squared_distance(vertex, *other);
      return sum;
    };
    std::iter_swap(first, std::ranges::max_element(first, simplex.end(), {}, remoteness));
  }
}

Interval times_power_of_two(Interval value, std::int64_t exponent) {
  mpfi_mul_2si(value.get(), value.get(), exponent);
  return value;
}

}  // namespace

SimplexMeans::SimplexMeans(Sides sides, Rational d, Precision precision)
    : sides_(std::move(sides)),
      d_(std::move(d)),
      precision_(precision),
      monomials_(static_cast<int>(sides_.size())),
      rules_(monomials_.k()) {}

/// Those of x = 1 - d (g - least) / 2^scale, rounded down.
FixedArray SimplexMeans::scaled_coefficients(const BernsteinForm& form, std::int64_t least, int scale,
                                             std::size_t limbs) const {
  const Integer one = Integer(1) << (limb_bits * limbs);
  const Integer top = numerator(d_) * one;
  const Integer bottom = denominator(d_) << (bound_bits + scale);
  FixedArray coefficients(form.numerators.size(), limbs);
  Integer units;
  Integer divisor;
  for (std::size_t i = 0; i < form.numerators.size(); ++i) {
    units = form.numerators[i];
    units <<= bound_bits;
    divisor = form.denominators[i];
    mpz_submul_ui(raw(units), raw(divisor), least);
    units *= top;
    divisor *= bottom;
    mpz_cdiv_q(raw(units), raw(units), raw(divisor));
    mpz_sub(raw(units), raw(one), raw(units));
    coefficients.set_units(i, units);
  }
  return coefficients;
}

Interval SimplexMeans::enclose(Simplex simplex, const Interval& tolerance, const Context& context) {
  const WideExponents held;
  const int k = monomials_.k();
  put_outliers_first(simplex);
  const BernsteinForm form = exponent_on(simplex, sides_);
  const ExponentBounds bounds = bounds_of(form, monomials_);

  // What remains after this factor lies in (0, 1].
  const Rational d_per_bound = d_ / (Integer(1) << bound_bits);
  const Interval peak = exp(Interval(Rational(-d_per_bound * bounds.least), precision_));
  Interval allowed;
  mpfi_div(allowed.get(), tolerance.get(), peak.get());
  if (mpfr_cmp_ui(allowed.lower(), 1) >= 0) return hull(Interval(precision_), peak);
  // Each axis widens the result on both sides, and rounding takes the last share.
  allowed /= Integer(2 * k + 1);

  RuleShape shape;
  Interval truncation;
  const Interval rough_d(d_per_bound, 64);
  for (int axis = 0; axis < k; ++axis) {
    std::vector<Interval> taylor;
    for (const std::int64_t bound : bounds.taylor[axis]) taylor.push_back(Interval(bound, 64) * rough_d);
    const AxisChoice choice = choose_points(k, axis, taylor, allowed, context);
    shape.points.push_back(choice.points);
    truncation += choice.error;
  }
  const Integer spread = floor_of(d_per_bound * (bounds.most - bounds.least));
  shape.scale = std::max(FixedExp::least_scale, static_cast<int>(bit_length(spread)));

  const auto allowed_bits = static_cast<std::size_t>(1 - mpfr_get_exp(allowed.lower()));
  std::size_t limbs = 1;
  while (limb_bits * limbs < allowed_bits + bit_length(rounding_shortfall(shape, limbs))) ++limbs;

  const Integer units =
      rules_.apply(shape, scaled_coefficients(form, bounds.least, shape.scale, limbs), context);
  const Interval in_units = hull(Interval(units, precision_),
                                 Interval(Integer(units + rounding_shortfall(shape, limbs)), precision_));
  return peak *
         widened(times_power_of_two(in_units, -limb_bits * static_cast<std::int64_t>(limbs)), truncation);
}

}  // namespace safesquares::cubature
