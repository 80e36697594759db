// The limit of the hyper-bishop's mean: the sum over the simplices of the chamber of the mean of exp(-d g) on
// each, by Gauss rules with proven errors. The estimates of its cost bear on no enclosure's truth.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>
#include <optional>
#include <utility>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "base/unit_costs.hpp"
#include "limits/cubature/bernstein.hpp"
#include "limits/cubature/gauss_rule.hpp"
#include "limits/cubature/hyper_limit.hpp"
#include "limits/cubature/product_rule.hpp"
#include "safesquares/decimal.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace cubature {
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

/// Encloses the mean of exp(-d g) over one simplex after another. Several threads may use it at once.
class SimplexMeans {
 public:
  /// The density d is not negative. Results have the given precision.
  SimplexMeans(Sides sides, Rational d, Precision precision)
      : sides_(std::move(sides)),
        d_(std::move(d)),
        precision_(precision),
        monomials_(static_cast<int>(sides_.size())),
        rules_(monomials_.k()) {}

  /// The enclosure is about as wide as the tolerance, or narrower. No wall may pass through the simplex.
  Interval enclose(Simplex simplex, const Interval& tolerance, const Context& context) {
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

 private:
  /// Returns the Bernstein coefficients of x = 1 - d (g - least) / 2^scale, rounded down.
  FixedArray scaled_coefficients(const BernsteinForm& form, std::int64_t least, int scale,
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

  Sides sides_;
  Rational d_;
  Precision precision_;
  Monomials monomials_;
  ProductRules rules_;
};

constexpr int hyper_guard_digits = 2;

/// A number below the limit turns a relative tolerance into an absolute one. This takes Jensen's inequality
/// on the whole box, or on its copies of relative size `side` at its corners, whichever gives more.
Interval limit_lower_bound(const Sides& sides, const Rational& d) {
  const auto k = static_cast<int>(sides.size());
  const Integer diagonals = Integer(1) << (k - 1);
  // The mean of f(s.u) is the integral of f^2, which is the density at 0 of two such sums together.
  Sides twice = sides;
  twice.insert(twice.end(), sides.begin(), sides.end());
  const Rational mean_exponent = sum_density(twice, 0) * diagonals;
  Point corner{1};
  std::ranges::copy(sides, corner.begin() + 1);
  Rational corner_exponent;
  for (const AffineForm& diagonal : diagonal_forms(k))
    corner_exponent += sum_density(sides, scaled_value(diagonal, corner));
  // Along the whole of an axis, g changes by at most `diagonals`.
  const Rational side = 2 / std::max(Rational(d * diagonals), Rational(4));
  Interval whole = exp(Interval(Rational(-d * mean_exponent), 64));
  Interval corners = pow(Interval(Rational(2 * side), 64), k) *
                     exp(Interval(Rational(-d * (corner_exponent + side * diagonals * k / 2)), 64));
  return mpfr_less_p(whole.lower(), corners.lower()) != 0 ? std::move(corners) : std::move(whole);
}

Interval integrate_chamber(const Sides& sides, const Rational& d, int digits, const Context& context) {
  const std::vector<Simplex> simplices = chamber_simplices(sides, context);
  const Precision precision = precision_for_digits(std::int64_t{digits} + hyper_guard_digits) + 64;
  SimplexMeans means(sides, d, precision);
  // An equal part for each simplex, so that small ones get few points. Half is left for the interval sums.
  Interval tolerance = limit_lower_bound(sides, d);
  tolerance /= power(10, std::uint64_t{hyper_guard_digits} + digits) * 2 * simplices.size();

  std::vector<Rational> shares(simplices.size());
  std::vector<Interval> parts(simplices.size());
  parallel_for(context, simplices.size(), [&](std::size_t i) {
    shares[i] = chamber_share(simplices[i], sides);
    parts[i] = means.enclose(simplices[i], tolerance / Interval(shares[i], 64), context) *
               Interval(shares[i], precision);
  });

  if (std::accumulate(shares.begin(), shares.end(), Rational()) != 1)
    throw InternalError("the simplices do not tile the chamber");
  return std::accumulate(parts.begin(), parts.end(), Interval(precision));
}

constexpr Cost out_of_reach{std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};

/// What was measured of the cubature in one dimension.
struct CubatureTuning {
  /// These digits take a few seconds, or little more than the set-up.
  int quick_digits;
  /// These take about a minute on two cores.
  int max_digits;
  /// Finding each simplex's polynomial and its bounds takes as long as so many operations on fractions.
  double setup_operations;
  /// The rest of the work is that of so many simplices, across which g changes by so much.
  double simplices;
  double slope;
};

/// The rows for cubes start at k = 2.
constexpr std::array<CubatureTuning, max_dimensions - 1> cube_tunings{{
    {default_digits, 2000, 2e3, 1, 1.5},
    {default_digits, 500, 3e3, 3, 2},
    {default_digits, 150, 4e3, 9, 1},
    {default_digits, 60, 1e4, 6, 3},
    {12, 20, 7e4, 55, 2},
    {4, 7, 1.8e7, 32, 6},
}};

/// Unequal sides leave less symmetry and more walls. The work is for each simplex.
constexpr std::array<CubatureTuning, 3> box_tunings{{
    {default_digits, 1000, 100, 1, 1.5},
    {default_digits, 200, 200, 1, 2},
    {12, 30, 400, 1, 2},
}};

CubatureTuning tuning_for(const Sides& sides) {
  const std::size_t index = sides.size() - 2;
  return sides.front() == sides.back() ? cube_tunings.at(index) : box_tunings.at(index);
}

/// n points leave an error of about exp(growth) / (4 R)^(2n), where growth bounds the exponent within R.
double typical_points(int k, double slope, double digits) {
  constexpr double curvature = 0.3;
  double points = std::numeric_limits<double>::infinity();
  for (int step = -2; step < 60; ++step) {
    const double radius = std::exp2(step / 2.0);
    const double growth = slope * (std::pow(1 + curvature * radius, k - 1) - 1) / (curvature * (k - 1));
    points = std::min(points, (digits * std::numbers::ln10 + growth) / (2 * std::log(4 * radius)));
  }
  return points + 1;
}

/// Returns nothing where the simplices are too many or the sides too long.
std::optional<Sides> sides_in_reach(const std::vector<Integer>& shape) {
  const auto [shortest, longest] = std::ranges::minmax(shape);
  const std::size_t most = 1 + (shortest == longest ? cube_tunings.size() : box_tunings.size());
  if (shape.size() > most || longest > longest_side) return std::nullopt;
  return sorted_sides(shape);
}

/// The density d is above 0. The estimate is within a factor of about 3 where it was measured.
Cost estimate_cost(const Sides& sides, const Rational& d, int digits) {
  const auto k = static_cast<int>(sides.size());
  const double density = mpq_get_d(raw(std::min(Rational(d / sides.back()), Rational(1'000'000'000))));
  if (density >= 1e9) return out_of_reach;
  CubatureTuning tuning = tuning_for(sides);
  if (sides.front() != sides.back()) {
    const polytopes::Polytope chamber = chamber_of(sides);
    tuning.simplices =
        polytopes::estimate_cells(chamber, polytopes::simplified(walls_of(sides), chamber)).simplices;
    tuning.setup_operations *= tuning.simplices;
  }

  const double guarded = digits + 3.0;
  const double points = typical_points(k, density * tuning.slope, guarded);
  const double squarings = std::log2(1 + density * tuning.slope / 8);
  const double limbs =
      std::max(1.0, (3.33 * guarded + 12 + squarings + k * std::log2(1 + density)) / 64 + 0.5);
  const double products = k + 2 * std::sqrt(8 * limbs) + squarings;
  const double product_seconds =
      (limbs < 2.5 ? limbs * limbs : 4 + 0.8 * limbs * limbs) * seconds_per::word_operation;
  const double node_limbs = limbs + points / 10;
  const double rule_seconds =
      points * points *
      (1.5 * seconds_per::fraction_operation + 2 * node_limbs * node_limbs * seconds_per::word_operation);
  // A long fraction for d takes part in the scaling of every coefficient.
  const auto density_bits = static_cast<double>(length_in_bits(d));

  return {.seconds = tuning.setup_operations * (1 + density_bits / 2000) * seconds_per::fraction_operation +
                     k * rule_seconds + tuning.simplices * std::pow(points, k) * products * product_seconds,
          .bytes = 4e6 + 2 * tuning.setup_operations + 4 * density_bits + 100 * points * node_limbs +
                   (500.0 * k * k * points + 2e4 * std::sqrt(limbs)) * limbs};
}

}  // namespace
}  // namespace cubature

Plan<Interval> plan_hyper_bishop_limit(const std::vector<Integer>& shape, const Rational& d, int digits) {
  if (shape.size() < 2)
    throw InputError(fmt::format("k = {} is too small for a limit; use 2 or more", shape.size()));
  if (d < 0) throw InputError("the density is negative; use 0 or more");
  if (digits < 1) throw InputError(fmt::format("{} digits are too few; use 1 or more", digits));
  if (d == 0) return {"cubature", {}, [](const Context&) { return Interval(1, 64); }};
  const std::optional<cubature::Sides> sides = cubature::sides_in_reach(shape);
  return {"cubature", sides ? cubature::estimate_cost(*sides, d, digits) : cubature::out_of_reach,
          [=](const Context& context) {
            if (!sides) throw TooLargeError("this box is out of reach for the cubature");
            return cubature::integrate_chamber(*sides, d, digits, context);
          }};
}

int default_hyper_digits(const std::vector<Integer>& shape) {
  const auto sides = cubature::sides_in_reach(shape);
  return sides ? cubature::tuning_for(*sides).quick_digits : 0;
}

int max_hyper_digits(const std::vector<Integer>& shape) {
  const auto sides = cubature::sides_in_reach(shape);
  return sides ? cubature::tuning_for(*sides).max_digits : 0;
}

}  // namespace safesquares
