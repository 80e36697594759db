// The limit of the mean for hyper-bishops and other flats: the sum over the simplices of the chamber of the
// mean of exp(-d g) on each, by Gauss rules with proven errors. The estimates of its cost bear on no
// enclosure's truth.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <memory>
#include <numbers>
#include <numeric>
#include <optional>
#include <tuple>
#include <utility>

#include "base/integers.hpp"
#include "base/memo.hpp"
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
    const auto difference = static_cast<double>(__int128_t{from[i]} * to[0] - __int128_t{to[i]} * from[0]);
    sum += difference * difference;
  }
  const auto denominator = static_cast<double>(__int128_t{from[0]} * to[0]);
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

/// The factor for the attacks is taken relative to its value at a corner, where it is least.
Rational relative_height(const Exponent& exponent, const Attacks& attacks, const Rational& g) {
  return (g + attacks.uniform) / (exponent.corner + attacks.uniform);
}

/// Where the exponent is at most g, the integrand is as smooth as that of the safe cells at this density.
Rational steepness(const Rational& d, const Attacks& attacks, const Rational& g) {
  return attacks.count == 0 ? d : d + attacks.count / (g + attacks.uniform);
}

/// Encloses the mean of exp(-d g), times the relative factor for the attacks, over one simplex after another.
/// Several threads may use it at once.
class SimplexMeans {
 public:
  /// The density d is not negative. Results have the given precision.
  SimplexMeans(const Exponent& exponent, const Rational& d, const Attacks& attacks, Precision precision)
      : exponent_(exponent),
        attacks_(attacks),
        d_(d * exponent.scale),
        precision_(precision),
        monomials_(static_cast<int>(exponent.sides.size()), exponent.degree()),
        rules_(monomials_.k(), exponent.degree(), attacks.count > 0) {}

  /// The enclosure is about as wide as the tolerance, or narrower. No wall may pass through the simplex.
  Interval enclose(Simplex simplex, const Interval& tolerance, const Context& context) {
    const WideExponents held;
    const int k = monomials_.k();
    put_outliers_first(simplex);
    const BernsteinForm form = exponent_on(simplex, exponent_);
    const ExponentBounds bounds = bounds_of(form, monomials_);

    // What remains after this factor lies in (0, 1].
    const Rational d_per_bound = d_ / (Integer(1) << bound_bits);
    Interval peak = exp(Interval(Rational(-d_per_bound * bounds.least), precision_));
    Interval rough_d(d_per_bound, 64);
    Rational most;
    if (attacks_.count > 0) {
      const Rational unit = fraction(exponent_.scale, Integer(1) << bound_bits);
      most = unit * bounds.most;
      peak *= pow(Interval(relative_height(exponent_, attacks_, most), precision_), attacks_.count);
      rough_d = Interval(Rational(steepness(d_ / exponent_.scale, attacks_, most) * unit), 64);
    }
    Interval allowed;
    mpfi_div(allowed.get(), tolerance.get(), peak.get());
    if (mpfr_cmp_ui(allowed.lower(), 1) >= 0) return hull(Interval(precision_), peak);
    // Each axis widens the result on both sides, and rounding takes the last share.
    allowed /= Integer(2 * k + 1);

    RuleShape shape{.points = {}, .power = attacks_.count};
    Interval truncation;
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
        rules_.apply(shape, scaled_coefficients(form, bounds.least, most, shape.scale, limbs), context);
    const Interval in_units = hull(Interval(units, precision_),
                                   Interval(Integer(units + rounding_shortfall(shape, limbs)), precision_));
    return peak *
           widened(times_power_of_two(in_units, -limb_bits * static_cast<std::int64_t>(limbs)), truncation);
  }

 private:
  /// Returns the Bernstein coefficients of x = 1 - d (g - least) / 2^scale, rounded down. With attacks, those
  /// of y = (g + uniform) / (most + uniform) follow.
  FixedArray scaled_coefficients(const BernsteinForm& form, std::int64_t least, const Rational& most,
                                 int scale, std::size_t limbs) const {
    const Integer one = Integer(1) << (limb_bits * limbs);
    const Integer top = numerator(d_) * one;
    const Integer bottom = denominator(d_) << (bound_bits + scale);
    const std::size_t size = form.numerators.size();
    FixedArray coefficients(attacks_.count > 0 ? 2 * size : size, limbs);
    Integer units;
    Integer divisor;
    for (std::size_t i = 0; i < size; ++i) {
      assign_wide(units, form.numerators[i]);
      units <<= bound_bits;
      assign_wide(divisor, form.denominators[i]);
      mpz_submul_ui(raw(units), raw(divisor), least);
      units *= top;
      divisor *= bottom;
      mpz_cdiv_q(raw(units), raw(units), raw(divisor));
      mpz_sub(raw(units), raw(one), raw(units));
      coefficients.set_units(i, units);
    }
    if (attacks_.count == 0) return coefficients;
    // The form leaves out the exponent's scale.
    const Integer slope = exponent_.scale * denominator(attacks_.uniform);
    const Integer offset = numerator(attacks_.uniform);
    const Rational height = (most + attacks_.uniform) * denominator(attacks_.uniform) / one;
    for (std::size_t i = 0; i < size; ++i) {
      assign_wide(units, form.numerators[i]);
      assign_wide(divisor, form.denominators[i]);
      coefficients.set_units(
          size + i, (units * slope + divisor * offset) * denominator(height) / (divisor * numerator(height)));
    }
    return coefficients;
  }

  const Exponent& exponent_;
  const Attacks& attacks_;
  Rational d_;
  Precision precision_;
  Monomials monomials_;
  ProductRules rules_;
};

constexpr int hyper_guard_digits = 2;

/// A number below the limit turns a relative tolerance into an absolute one. This takes Jensen's inequality
/// on the whole box, or on its copies of relative size `side` at its corners, whichever gives more.
Interval limit_lower_bound(const Exponent& exponent, const Rational& d) {
  const std::size_t k = exponent.sides.size();
  const Rational side = 2 / std::max(Rational(d * exponent.change), Rational(4));
  Interval whole = exp(Interval(Rational(-d * exponent.mean), 64));
  Interval corners = pow(Interval(Rational(2 * side), 64), k) *
                     exp(Interval(Rational(-d * (exponent.corner + side * exponent.change * k / 2)), 64));
  return mpfr_less_p(whole.lower(), corners.lower()) != 0 ? std::move(corners) : std::move(whole);
}

Interval integrate_chamber(const Exponent& exponent, const Rational& d, const Attacks& attacks, int digits,
                           const Context& context) {
  const Sides& sides = exponent.sides;
  const std::vector<Simplex> simplices = chamber_simplices(exponent, context);
  const Precision precision = precision_for_digits(std::int64_t{digits} + hyper_guard_digits) + 64;
  SimplexMeans means(exponent, d, attacks, precision);
  // An equal part for each simplex, so that small ones get few points. Half is left for the interval sums.
  Interval tolerance = limit_lower_bound(exponent, d);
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
  const Interval at_corner(Rational(d * (exponent.corner + attacks.uniform)), precision);
  return std::accumulate(parts.begin(), parts.end(), Interval(precision)) *
         (pow(at_corner, attacks.count) /= factorial(attacks.count));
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

constexpr double least_rule_bytes = 4e6;

/// The work of a rule with so many points on an axis, for an exponent that varies by `spread`.
struct RuleCost {
  RuleCost(int k, int degree, double points, double spread, double bits, int power) {
    const double squarings = std::log2(1 + spread / 8);
    const double limbs = std::max(1.0, (bits + 12 + squarings) / 64 + 0.5);
    const double products = (power > 0 ? 2 : 1) * (degree + 1) + 2 * std::sqrt(8 * limbs) + squarings +
                            1.5 * std::log2(1 + power);
    node_seconds =
        products * (limbs < 2.5 ? limbs * limbs : 4 + 0.8 * limbs * limbs) * seconds_per::word_operation;
    const double node_limbs = limbs + points / 10;
    tables = {k * points * points *
                  (1.5 * seconds_per::fraction_operation +
                   2 * node_limbs * node_limbs * seconds_per::word_operation),
              least_rule_bytes + 100 * points * node_limbs +
                  (500.0 * k * k * points + 2e4 * std::sqrt(limbs)) * limbs};
  }

  double node_seconds;
  Cost tables;
};

/// Returns nothing unless the flats are a hyper-bishop's, the simplices few and the sides short.
std::optional<Sides> tuned_sides(const Slices& slices) {
  if (!slices.is_hyper_bishop()) return std::nullopt;
  const std::vector<Integer>& shape = slices.shape;
  const auto [shortest, longest] = std::ranges::minmax(shape);
  const std::size_t most = 1 + (shortest == longest ? cube_tunings.size() : box_tunings.size());
  if (shape.size() > most || longest > longest_side) return std::nullopt;
  return sorted_sides(shape);
}

/// The density d is above 0. The estimate is within a factor of about 3 where it was measured.
Cost estimate_cost(const Sides& sides, const Rational& d, const Attacks& attacks, int digits) {
  const auto k = static_cast<int>(sides.size());
  if (d / sides.back() >= 1'000'000'000) return out_of_reach;
  const Exponent exponent(sides);
  const double density = mpq_get_d(raw(Rational(steepness(d, attacks, exponent.mean) / sides.back())));
  CubatureTuning tuning = tuning_for(sides);
  if (sides.front() != sides.back()) {
    const polytopes::Polytope chamber = chamber_of(sides);
    tuning.simplices =
        polytopes::estimate_cells(chamber, polytopes::simplified(walls_of(exponent), chamber)).simplices;
    tuning.setup_operations *= tuning.simplices;
  }

  const double guarded =
      digits + 3.0 +
      attacks.count * std::log10(mpq_get_d(raw(relative_height(exponent, attacks, exponent.mean))));
  const double points = typical_points(k, density * tuning.slope, guarded);
  const RuleCost rule(k, k - 1, points, density * tuning.slope, 3.33 * guarded + k * std::log2(1 + density),
                      attacks.count);
  // A long fraction for d takes part in the scaling of every coefficient.
  const auto density_bits = static_cast<double>(length_in_bits(d));

  return {.seconds = tuning.setup_operations * (1 + density_bits / 2000) * seconds_per::fraction_operation +
                     rule.tables.seconds + tuning.simplices * std::pow(points, k) * rule.node_seconds,
          .bytes = 2 * tuning.setup_operations + 4 * density_bits + rule.tables.bytes};
}

/// No table suits other flats, so their work is estimated from the bounds on a sample of their simplices.
class SampledCubature {
 public:
  /// Gives null where the simplices are too many or the numbers too long. Rows and bisections share a sample.
  static std::shared_ptr<const SampledCubature> of(const Slices& slices) {
    using Sample = std::shared_ptr<const SampledCubature>;
    static Memo<std::tuple<std::vector<Integer>, std::vector<Step>, bool>, Sample> known(16);
    return *known.get({slices.shape, slices.normals, slices.times_volume}, [&]() -> Sample {
      constexpr int most_walls = 6000;
      if (slices.is_hyper_bishop() || slices.shape.size() > max_dimensions) return nullptr;
      Integer walls;
      for (const Step& normal : slices.normals)
        walls += count_directions(normal, static_cast<int>(slices.shape.size())) << (normal.size() - 1);
      try {
        auto sample = walls > most_walls ? nullptr : std::make_shared<const SampledCubature>(slices);
        return sample && !sample->sample_.empty() ? sample : nullptr;
      } catch (const TooLargeError&) {
        return nullptr;
      }
    });
  }

  explicit SampledCubature(const Slices& slices) : exponent(slices) {
    constexpr double most_simplices = 3e6;
    const polytopes::Polytope chamber = chamber_of(exponent.sides);
    const polytopes::CellEstimate cells =
        polytopes::estimate_cells(chamber, polytopes::simplified(walls_of(exponent), chamber));
    if (cells.simplices > most_simplices) return;
    const Monomials monomials(static_cast<int>(exponent.sides.size()), exponent.degree());
    for (const polytopes::Polytope& cell : cells.sample) {
      std::vector<Simplex> parts = simplices_of(cell);
      Simplex& simplex = parts[parts.size() / 2];
      put_outliers_first(simplex);
      sample_.push_back({bounds_of(exponent_on(simplex, exponent), monomials),
                         mpq_get_d(raw(chamber_share(simplex, exponent.sides))),
                         cells.cells_for_each * static_cast<double>(parts.size())});
      simplices_ += sample_.back().stands_for;
    }
    const auto coefficients = static_cast<double>(monomials.of_degree(exponent.degree()).size());
    const auto flats = static_cast<double>(exponent.flats.size());
    setup_seconds_ = cells.seconds + simplices_ *
                                         (20.0 * monomials.k() + coefficients * (0.4 + flats / 200)) *
                                         seconds_per::fraction_operation;
  }

  /// The density d is above 0.
  Cost cost(const Rational& d, int digits, const Attacks& attacks = {}) const {
    if (d * exponent.height > 1'000'000'000) return out_of_reach;
    const auto k = static_cast<int>(exponent.sides.size());
    const double unit = std::ldexp(mpq_get_d(raw(Rational(d * exponent.scale))), -bound_bits);
    const double steep_unit = std::ldexp(
        mpq_get_d(raw(Rational(steepness(d, attacks, exponent.mean) * exponent.scale))), -bound_bits);
    const double log_tolerance =
        log(limit_lower_bound(exponent, d)).midpoint() - (digits + 2.0) * std::numbers::ln10 -
        std::log(2 * simplices_ * (2 * k + 1)) -
        attacks.count * std::log(mpq_get_d(raw(relative_height(exponent, attacks, exponent.mean))));
    Cost tables;
    double seconds = setup_seconds_ * (1 + static_cast<double>(length_in_bits(d)) / 2000);
    for (const auto& [bounds, share, stands_for] : sample_) {
      const double gain =
          std::max(0.0, std::log(share) - log_tolerance - unit * static_cast<double>(bounds.least));
      double nodes = 1;
      double most = 1;
      for (const std::vector<std::int64_t>& taylor : bounds.taylor) {
        const double points = sampled_points(taylor, steep_unit, gain);
        seconds += stands_for * points * (exponent.degree() + 2) * seconds_per::fraction_operation;
        nodes *= points;
        most = std::max(most, points);
      }
      const RuleCost rule(k, exponent.degree(), most, unit * static_cast<double>(bounds.most - bounds.least),
                          gain / std::numbers::ln2, attacks.count);
      seconds += stands_for * nodes * rule.node_seconds;
      // The simplices differ in their points, and each number of them has its tables.
      const double kinds = std::min(simplices_, most / 4);
      tables = {std::max(tables.seconds, kinds * rule.tables.seconds),
                std::max(tables.bytes, rule.tables.bytes + kinds * (rule.tables.bytes - least_rule_bytes))};
    }
    return tables + Cost{seconds, simplices_ * (100.0 * k + 400 + digits)};
  }

  /// The most digits, up to `most`, that take so long at a density at which each flat adds about 1 to alpha.
  int digits_within(double seconds, int most) const {
    const Rational d = std::min<Rational>(1, exponent.flats.size() / exponent.height);
    int cheap = 0;
    for (int expensive = most + 1; cheap + 1 < expensive;) {
      const int middle = (cheap + expensive) / 2;
      (cost(d, middle).seconds <= seconds ? cheap : expensive) = middle;
    }
    return cheap;
  }

  double setup_seconds() const { return setup_seconds_; }

  Exponent exponent;

 private:
  /// This is `typical_points` with the bounds of one axis, for an error of exp(-gain).
  static double sampled_points(const std::vector<std::int64_t>& taylor, double unit, double gain) {
    double points = std::numeric_limits<double>::infinity();
    for (int step = -2; step < 60; ++step) {
      const double radius = std::exp2(step / 2.0);
      double growth = 0;
      for (std::size_t j = taylor.size(); j-- > 0;)
        growth = (growth + unit * static_cast<double>(taylor[j])) * radius;
      points = std::min(points, (gain + growth) / (2 * std::log(4 * radius)));
    }
    return std::max(1.0, points);
  }

  struct SampledSimplex {
    ExponentBounds bounds;
    double share;
    double stands_for;
  };
  std::vector<SampledSimplex> sample_;
  double simplices_ = 0;
  double setup_seconds_ = 0;
};

}  // namespace
}  // namespace cubature

Plan<Interval> plan_slices_limit(const cubature::Slices& slices, const Rational& d, int digits,
                                 const cubature::Attacks& attacks) {
  if (const std::optional<cubature::Sides> sides = cubature::tuned_sides(slices)) {
    return {"cubature", cubature::estimate_cost(*sides, d, attacks, digits), [=](const Context& context) {
              return cubature::integrate_chamber(cubature::Exponent(*sides), d, attacks, digits, context);
            }};
  }
  const auto sample = cubature::SampledCubature::of(slices);
  if (!sample) throw TooLargeError("these flats are out of reach for the cubature");
  return {"cubature", sample->cost(d, digits, attacks), [=](const Context& context) {
            return cubature::integrate_chamber(sample->exponent, d, attacks, digits, context);
          }};
}

std::pair<int, int> slices_digits(const cubature::Slices& slices) {
  if (const std::optional<cubature::Sides> sides = cubature::tuned_sides(slices))
    return {cubature::tuning_for(*sides).quick_digits, cubature::tuning_for(*sides).max_digits};
  constexpr double quick_seconds = 4;
  constexpr double patient_seconds = 150;
  const auto sample = cubature::SampledCubature::of(slices);
  const int most = sample ? sample->digits_within(patient_seconds, 500) : 0;
  if (most == 0) return {0, 0};
  const double seconds = std::max(quick_seconds, 2 * sample->setup_seconds());
  return {std::max(std::min(most, 4), sample->digits_within(seconds, std::min(most, default_digits))), most};
}

}  // namespace safesquares
