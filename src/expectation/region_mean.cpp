// The method "regions" encloses the mean for hyper-bishops and hyper-queens on cubes with k = 3 or 4, at a
// cost that grows with log n. On each region the attackers a are a polynomial in the coordinates. R(a) is
// replaced there by a polynomial in a, and the composition is summed over the region's whole points. Where R
// falls steeply, regions are cut further, and those on which it is negligible are left out.
// docs/hyper-means.md has the error bounds.
#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <mutex>
#include <numbers>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "base/unit_costs.hpp"
#include "census/hyper_regions.hpp"
#include "expectation/attack_weight.hpp"
#include "expectation/chance_ratio.hpp"
#include "expectation/mean_methods.hpp"

namespace safesquares {
namespace {

/// Callers add 48 guard bits, which cost other methods nothing. Here each bit is expensive, so 8 must do.
constexpr Precision unused_guard_bits = 40;
constexpr Precision used_guard_bits = 8;

/// The tilt of a region is half the fall of log R over it. Past this tilt, a region in so many variables is
/// quicker, or far smaller in memory, as two.
double largest_tilt(std::size_t variables) { return variables == 4 ? 2 : 8; }

/// About the degree at which a polynomial is within 2^-bits of exp(tilt (u - 1)) for all u from -1 to 1.
double chance_degree(double tilt, double bits) {
  double degree = 0;
  for (double log2_error = std::log2(tilt) - tilt * std::numbers::log2e;
       degree < tilt || log2_error > -bits;) {
    const double more = std::ceil((degree + 1) / 100);
    degree += more;
    log2_error += more * std::log2(tilt / 2 / (degree + 1));
  }
  return degree;
}

/// Lowers the degree by taking away multiples of Chebyshev's polynomials, which stay from -1 to 1, while the
/// error is within the budget.
void economize(NearPolynomial& near, const Interval& budget) {
  std::vector<Interval>& coefficients = near.coefficients;
  for (std::size_t degree = coefficients.size() - 1; degree > 0; --degree) {
    Interval term = coefficients.back();
    const Interval error = near.error + (abs(term) /= Integer(1) << (degree - 1));
    if (mpfr_greater_p(error.upper(), budget.lower()) != 0) return;
    near.error = error;
    coefficients.pop_back();
    for (std::size_t i = 1; 2 * i <= degree; ++i) {
      term *= -Integer(degree - 2 * i + 2) * (degree - 2 * i + 1);
      term /= Integer(4 * i) * (degree - i);
      coefficients[degree - 2 * i] -= term;
    }
  }
}

/// Picks the sum of coordinates that follows the attackers most closely over the corners, and halves its
/// range.
polytopes::AffineForm halving_wall(const HyperRegion& part) {
  const polytopes::Polytope& shape = part.region.shape;
  const auto centred = [](std::vector<Rational> values) {
    const Rational mean = std::accumulate(values.begin(), values.end(), Rational()) / values.size();
    for (Rational& value : values) value -= mean;
    return values;
  };
  const auto inner = [](const std::vector<Rational>& left, const std::vector<Rational>& right) {
    return std::inner_product(left.begin(), left.end(), right.begin(), Rational());
  };
  std::vector<Rational> attackers(shape.corner_count());
  for (std::size_t i = 0; i < attackers.size(); ++i) attackers[i] = part.attackers.at(shape.corner(i));
  polytopes::AffineForm best;
  Rational best_fit = -1;
  for (unsigned axes = 1; axes < 1U << shape.dimension(); ++axes) {
    polytopes::AffineForm wall{0};
    for (std::size_t axis = 0; axis < shape.dimension(); ++axis) wall.emplace_back(axes >> axis & 1U);
    std::vector<Rational> sums(attackers.size());
    for (std::size_t i = 0; i < sums.size(); ++i)
      sums[i] = fraction(dot(wall, shape.corner(i)), shape.corner(i)[0]);
    const Rational middle = (std::ranges::min(sums) + std::ranges::max(sums)) / 2;
    sums = centred(std::move(sums));
    const Rational fit = fraction_power(inner(sums, attackers), 2) / inner(sums, sums);
    if (fit <= best_fit) continue;
    best_fit = fit;
    for (Integer& entry : wall) entry *= denominator(middle);
    wall.front() = -numerator(middle);
    best = std::move(wall);
  }
  return best;
}

double density_of(const MeanJob& job) {
  return std::exp2(std::min(
      log2_of_positive(effective_pieces(job.law)) - log2_of_positive(job.board.sides().front()), 900.0));
}

/// Returns the bits by which the mean is below the chance of a corner cell, roughly.
double corner_bits(const MeanJob& job) { return job.board.dimension() * std::log2(1 + density_of(job) / 2); }

struct RegionsEffort {
  Cost cost;
  int workers;
};

RegionsEffort regions_effort(const MeanJob& job, Precision precision) {
  // A region's typical tilt is this times the density.
  constexpr double tilt_per_density = 0.45;
  // No thread is added once the workers hold so much memory.
  constexpr double shared_bytes = 4e8;
  const int k = job.board.dimension();
  // Each factor of the weight about doubles from a corner to the centre.
  const double factors = std::min(approximate(job.law.attacking), 1e9);
  const double bits = static_cast<double>(precision) + factors;
  const double tilt = tilt_per_density * density_of(job);
  const double limit = largest_tilt(static_cast<std::size_t>(k));
  const double steps =
      1 + std::min(chance_degree(std::min(tilt, limit), bits + corner_bits(job)) + factors,
                   chance_degree(std::min(tilt, limit) + factors / 5, bits + corner_bits(job)));
  // Only regions in k variables matter. Cutting adds more, until the further ones are negligible.
  const double regions = (k == 3 ? 2 : 55) * std::clamp(tilt / limit, 1.0, 1 + bits / 40);
  const auto coefficients = [&](double degree) { return std::pow(degree, k) / (k == 3 ? 6 : 24); };
  const double products = 3 * coefficients((k == 3 ? 2 : 2.7) * steps) * (6 + steps * (1 + bits / 400));
  const auto side_bits = static_cast<double>(bit_length(job.board.sides().front()));
  const double geometry = 5e5 * std::pow(1 + side_bits / 500, 1.6);
  const double bytes = coefficients(1.1 * (k - 1) * steps) * (130 + bits / 2);
  const int workers = static_cast<int>(std::clamp(shared_bytes / bytes, 1.0, 1.0 * job.threads));
  return {{regions * (products + geometry) * seconds_per::integer_operation,
           workers * bytes + regions * (5e4 + 300 * side_bits)},
          workers};
}

class RegionSum {
 public:
  /// The relative width is to be about 2^-bits.
  RegionSum(const MeanJob& job, Precision bits, const Context& context)
      : job_(job),
        context_(context),
        bounds_(job.model_bounds()),
        own_cell_(attacks_own_cell(job.model.own_cell()) ? 0 : 1),
        bits_(bits + static_cast<Precision>(corner_bits(job)) + 1),
        working_(2 * (bits_ + to_int64(job.law.attacking)) + 128) {
    // The corner has the fewest attackers, and only the width depends on that.
    const Cell corner(job.board.sides().size(), 1);
    const Integer fewest = plan_attackers(job, corner, context).run(context);
    tolerance_ = (chance(fewest) * weight(fewest)) /= Integer(1) << bits_;
    if (tolerance_.contains_zero()) refuse_exponent();
  }

  Interval mean() const {
    std::vector<HyperRegion> parts = hyper_regions(job_.board.sides().front(), job_.board.dimension(),
                                                   as_hyper_piece(job_.moves).value(), context_);
    Interval total(working_);
    // In tolerances, this bounds the error at any one cell.
    Interval error(std::int64_t{1}, working_);
    while (!parts.empty()) {
      std::vector<Outcome> outcomes(parts.size());
      parallel_for_workers(context_, parts.size(), [&](std::size_t index, std::size_t /*worker*/) {
        outcomes[index] = treat(parts[index]);
      });
      parts.clear();
      for (Outcome& outcome : outcomes) {
        total += outcome.sum;
        error = hull(error, outcome.error);
        std::ranges::move(outcome.halves, std::back_inserter(parts));
      }
    }
    return widened(total /= job_.law.cells, error) * tolerance_;
  }

 private:
  /// A region is summed, in tolerances, or left out, or cut in two.
  struct Outcome {
    Interval sum = Interval();
    Interval error = Interval();
    std::vector<HyperRegion> halves = {};
  };

  Interval chance(const Integer& attackers) const {
    return miss_chance_interval(attackers, job_.law, working_, context_);
  }

  Interval weight(const Integer& attackers) const { return weight_interval(attackers, job_.law, working_); }

  Outcome treat(const HyperRegion& part) const {
    const auto [low, high] = part.attackers.bounds_on(part.region.shape);
    const Integer least = std::max<Integer>(ceil_of(low) - own_cell_, bounds_.least);
    const Integer most = std::min<Integer>(floor_of(high) - own_cell_, bounds_.most);
    if (least > most) return {};
    const Interval largest = chance(least) * weight(most) / tolerance_;
    if (mpfr_cmp_ui(largest.upper(), 1) <= 0) return {};

    const AttackerRange range{(least + most) / 2, (most - least) / 2 + 1};
    const auto bits = static_cast<double>(mpfr_get_exp(largest.upper()));
    const auto tilt =
        Rational(effective_pieces(job_.law) * range.spread / ratio_parts(range, job_.law).bottom)
            .convert_to<double>();
    const double limit = largest_tilt(part.region.shape.dimension());
    if (tilt <= limit || chance_degree(tilt, bits) <= chance_degree(limit, static_cast<double>(bits_)))
      return sum(part, range, chance_polynomial(range, static_cast<Precision>(bits)));
    Outcome outcome;
    polytopes::AffineForm wall = halving_wall(part);
    for (int side = 0; side < 2; ++side) {
      outcome.halves.push_back({part.region.where_positive(wall).value(), part.weight, part.attackers});
      for (Integer& entry : wall) entry = -entry;
    }
    return outcome;
  }

  /// Gives W R at most - spread x u, in tolerances, of which it has at most about 2^bits.
  NearPolynomial chance_polynomial(const AttackerRange& range, Precision bits) const {
    // The weight is at most this for all u, as its factors are positive and grow with the attackers.
    const Interval heaviest = weight(range.most + range.spread);
    const Precision target = bits + 8;
    LogRatio logarithm = log_ratio(range, job_.law, target, working_, context_);
    logarithm.bend[1] += logarithm.tilt;
    NearPolynomial near = exponential_of(logarithm.bend, target, context_);
    const Interval one(std::int64_t{1}, working_);
    near.error += exp(size_of(logarithm.bend)) * (exp(logarithm.error) - one);
    const Interval middle = chance(range.most) / tolerance_;
    for (Interval& coefficient : near.coefficients) coefficient *= middle;
    multiply_by_weight(near.coefficients, range.most, range.spread, job_.law, context_);
    near.error *= middle * heaviest;
    economize(near, one);
    return near;
  }

  Outcome sum(const HyperRegion& part, const AttackerRange& range, const NearPolynomial& near) const {
    const std::vector<polytopes::AxisScale> scales = polytopes::scales_around(part.region.shape);
    std::vector<polytopes::ExactTerm> deficit = part.attackers.terms(scales);
    deficit.front().coefficient -= range.most + own_cell_;
    for (polytopes::ExactTerm& term : deficit) term.coefficient /= -range.spread;
    // A tolerance has so many units that the rounding of all the coefficients stays below it.
    const std::size_t steps = near.coefficients.size();
    const Integer units = Integer(polytopes::monomial_count(scales.size(), 3 * steps)) << 16;

    polytopes::HornerFactor factor(std::move(deficit));
    polytopes::FixedPolynomial polynomial(scales.size(), 1);
    Interval error = Interval(near.error) *= units;
    for (std::size_t j = steps; j-- > 0;) {
      if (j + 1 < steps) error += Interval(Integer(factor.multiply(polynomial, context_)), working_);
      const Interval coefficient = Interval(near.coefficients[j]) *= units;
      Integer rounded;
      mpfr_get_z(raw(rounded), coefficient.lower(), MPFR_RNDN);
      polynomial.coefficients.front() += rounded;
      error += abs(coefficient - Interval(rounded, working_));
      error += Interval(polynomial.truncate(units / steps), working_);
    }
    const polytopes::RoundedSum found = sum_over_region(std::move(polynomial), part.region, scales, context_);
    Interval total = widened(Interval(found.value, working_), Interval(found.error, working_));
    return {(total *= part.weight) /= units, error /= units};
  }

  const MeanJob& job_;
  const Context& context_;
  HistogramBounds bounds_;
  int own_cell_;
  Precision bits_;
  Precision working_;
  /// Each cell's chance may be off by about this much.
  Interval tolerance_;
};

/// The first enclosure is made at once, and the best one so far is kept.
Real real_by_regions(const MeanJob& job, Precision planned, const Context& context) {
  struct Best {
    std::mutex mutex;
    Precision bits = 0;
    Interval value;
  };
  const auto best = std::make_shared<Best>();
  const auto enclosure = [=](Precision precision) {
    const std::scoped_lock lock(best->mutex);
    if (const Precision bits = precision - unused_guard_bits; bits > best->bits) {
      const auto [cost, workers] = regions_effort(job, bits);
      if (bits > planned) check_resource_limits(cost, context, "the mean to more digits");
      best->value = RegionSum(job, bits, context.with_threads(workers)).mean();
      best->bits = bits;
    }
    return best->value;
  };
  enclosure(planned + unused_guard_bits);
  const auto too_slow = [=](Precision precision) {
    return !affordable_extra(regions_effort(job, precision - unused_guard_bits).cost,
                             regions_effort(job, planned).cost, context);
  };
  return {.enclose = enclosure, .exact = {}, .too_slow = too_slow, .expensive_digits = true};
}

bool has_regions(const MeanJob& job) {
  const std::optional<QueenParts> parts = as_hyper_piece(job.moves);
  return parts && parts->bishop && job.board.is_cube() && job.board.dimension() <= max_region_axes;
}

}  // namespace

bool too_crowded_for_regions(const MeanJob& job) {
  return regions_support.includes(job.features()) && has_regions(job) &&
         effective_pieces(job.law) > power(job.board.sides().front(), 2);
}

EnclosurePlan plan_regions_mean(const MeanJob& job, double /*seconds_to_beat*/, const Context& /*context*/) {
  if (!has_regions(job) || too_crowded_for_regions(job)) return std::nullopt;
  const HistogramBounds bounds = job.model_bounds();
  if (job.law.attacking.is_zero() && effective_pieces(job.law) == 0) return std::nullopt;
  // Every cell has over n^2 / 2 attackers, so the weight is then positive in the middle of each region's
  // range.
  if (8 * job.law.attacking > power(job.board.sides().front(), 2)) return std::nullopt;
  const AttackerRange widest{bounds.most, (bounds.most - bounds.least) / 2 + 1};
  const Integer bottom = ratio_parts(widest, job.law).bottom;
  // The coefficients of the series of log R grow again once their order passes the free cells.
  if (4 * widest.spread > bottom || precision_for_digits(job.digits) > bottom) return std::nullopt;

  const Precision bits = precision_for_digits(job.digits) + used_guard_bits;
  return Plan<Real>{.cost = regions_effort(job, bits).cost,
                    .run = std::bind_front(real_by_regions, job, bits)};
}

}  // namespace safesquares
