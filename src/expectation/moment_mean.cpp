// Two methods that find the mean on huge boards from the moments of the census, without the census itself.
//
// "moments" encloses it, at a cost that grows with log n. It takes rooks and line pieces on a cube whose axes
// may wrap, and any census with a generating function. A cell with s fewer attackers than the most has the
// chance R(most) exp(tilt u + bend(u)), where u = s / spread. On a large board the bend is tiny, so a
// polynomial of low degree stands for exp(bend). docs/limits.md has the error bounds.
//
// "polynomial" gives the fraction for a few pieces. With N and p fixed, R(a) is a polynomial of degree p in
// a, so its sum over the cells needs only the first p moments.
#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "census/cones.hpp"
#include "census/line_moments.hpp"
#include "expectation/attack_weight.hpp"
#include "expectation/chance_ratio.hpp"
#include "expectation/mean_methods.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// Entry j, up to the degree, is the mean over cells of u^j exp(tilt x u), at the precision of the tilt.
using TiltedMoments = std::function<std::vector<Interval>(const Interval& tilt, std::size_t degree)>;

/// Past this size of the bend, its exponential needs thousands of terms.
constexpr double largest_bend = 1000;

/// Returns log2 of the bend at u = 1, which is about p spread^2 / (2 top bottom).
double log2_bend(const AttackerRange& range, const PlacementLaw& law) {
  if (law.coin) return -std::numeric_limits<double>::infinity();
  const auto [top, bottom] = ratio_parts(range, law);
  return log2_of_positive(std::max(law.pieces, Integer(1))) +
         2 * log2_of_positive(Integer(range.spread + 1)) - log2_of_positive(top) - log2_of_positive(bottom) -
         1;
}

/// Whether the board has room enough for the series of log R to converge.
bool has_room(const AttackerRange& range, const PlacementLaw& law) {
  return law.coin || 4 * range.spread <= ratio_parts(range, law).bottom;
}

/// About how many moments the sum asks for. It is empty where the series would be too long.
std::optional<double> moment_sum_degree(const AttackerRange& range, const PlacementLaw& law,
                                        Precision precision) {
  const double weight_degree = approximate(law.attacking);
  if (law.coin) return weight_degree;
  if (!has_room(range, law)) return std::nullopt;
  const Integer bottom = ratio_parts(range, law).bottom;
  const double bend = log2_bend(range, law);
  if (bend > std::log2(largest_bend / 8)) return std::nullopt;

  const auto bits = static_cast<double>(precision);
  const double fall = log2_of_positive(bottom) - log2_of_positive(range.spread);
  const double log_terms = std::max(0.0, (bits + bend) / fall + 1);
  // The coefficients of S_r grow like r! / (2 pi)^r, which must not outgrow bottom^r.
  if (law.kind() == LawKind::distinct && log_terms > approximate(bottom)) return std::nullopt;
  // The term in u^2j of the exponential is bend^j / j!.
  double j = 1;
  while (j * (std::log2(j / std::exp(1.0)) - bend) < bits) j = std::ceil(1.1 * j);
  return std::max(2 * (j - 1), log_terms) + weight_degree;
}

/// About the length of the tilt.
Precision tilt_bits_of(const AttackerRange& range, const PlacementLaw& law) {
  return static_cast<Precision>(
      bit_length(floor_of(effective_pieces(law) * range.spread / ratio_parts(range, law).bottom)));
}

/// The cells that matter most have the fewest attackers. Their weight is below the sum of the sizes of its
/// coefficients by about so many bits, for each of its factors.
double bits_lost_per_factor(const AttackerRange& range, const PlacementLaw& law) {
  const double least =
      log2_of_positive(std::max(Integer(1), Integer(range.most - range.spread - law.attacking)));
  return std::min(log2_of_positive(Integer(range.most + range.spread)) - least,
                  3 + static_cast<double>(tilt_bits_of(range, law)));
}

Precision with_weight_bits(Precision precision, const AttackerRange& range, const PlacementLaw& law) {
  if (law.attacking.is_zero()) return precision;
  return precision + static_cast<Precision>(
                         std::min(approximate(law.attacking) * bits_lost_per_factor(range, law), 1e15));
}

/// Encloses the mean of W R over the cells, with a relative width of about 2^-precision. The spread must be
/// positive, and `moment_sum_degree` must not be empty.
Interval moment_sum(const AttackerRange& range, const TiltedMoments& moments, const PlacementLaw& law,
                    Precision precision, const Context& context) {
  const Interval least_chance = miss_chance_interval(range.most, law, precision + 4, context);
  // It is positive, so it has underflowed, and no precision would help. The mean itself need not be small.
  if (least_chance.contains_zero()) {
    throw TooLargeError(
        "the decimal exponent of a cell's chance has over 17 digits; use a smaller p or density");
  }
  // The series of exp(bend) alternates, so it loses up to twice the bend; exp(tilt) loses the tilt's length.
  const auto cancelled = static_cast<Precision>(8 * std::exp2(log2_bend(range, law)));
  const Precision target = with_weight_bits(precision, range, law) + cancelled / 2 + 4;
  const Precision working = target + cancelled + tilt_bits_of(range, law) + 48;
  const LogRatio logarithm = log_ratio(range, law, target, working, context);

  if (size_of(logarithm.bend).midpoint() > 0.5 * static_cast<double>(cancelled) + 8) {
    throw TooLargeError("the method 'moments' cannot give so many digits on so small a board; use another");
  }
  auto [series, tail] = exponential_of(logarithm.bend, target, context);
  multiply_by_weight(series, range.most, range.spread, law, context);
  // No cell has a larger weight than those with the most attackers.
  tail *= weight_interval(range.most, law, working);

  const std::vector<Interval> means = moments(logarithm.tilt, series.size() - 1);
  Interval sum(working);
  for (std::size_t j = 0; j < series.size(); ++j) sum += series[j] * means[j];
  return widened(sum, tail * means[0]) * exp(widened(Interval(working), logarithm.error)) * least_chance;
}

/// Describes one way to find the moments of a census.
struct MomentSource {
  /// The range follows the model's own-cell rule.
  AttackerRange range;
  /// This is done once, whatever the precision.
  Plan<TiltedMoments> prepare;
  std::function<Cost(double degree, Precision)> cost;
};

AttackerRange range_of(const HistogramBounds& bounds) { return {bounds.most, bounds.most - bounds.least}; }

double interval_product_seconds(double limbs) {
  return 3 * seconds_per::allocation + 5 * std::pow(limbs, 1.6) * seconds_per::word_operation;
}

std::optional<AttackerRange> range_on_cube(const CensusJob& job) {
  if (!job.board.is_cube() || !job.board.holes().empty()) return std::nullopt;
  const int own_cell = attacks_own_cell(job.model.own_cell()) ? 0 : 1;
  if (const UniformPlan count = plan_closed_count(job)) return AttackerRange{count->run({}) - own_cell, 0};
  const std::optional<HistogramBounds> bounds = line_piece_bounds(job.board, job.moves);
  if (!bounds) return std::nullopt;
  return AttackerRange{bounds->most - own_cell, bounds->most - bounds->least};
}

/// The walk over rings reaches line pieces in any number of dimensions.
std::optional<MomentSource> moments_by_rings(const MeanJob& job) {
  const std::optional<AttackerRange> range = range_on_cube(job);
  if (!range) return std::nullopt;
  const Integer& n = job.board.sides()[0];
  const int k = axes_with_edges(job.board.wraps());
  const auto prepare = [=](const Context& context) -> TiltedMoments {
    return [=](const Interval& tilt, std::size_t degree) {
      return deficit_moments(n, k, tilt, degree, context);
    };
  };
  const auto cost = [=](double degree, Precision precision) {
    const double limbs = (static_cast<double>(precision) + static_cast<double>(bit_length(n))) / 64 + 2;
    return Cost{deficit_moment_products(n, k, degree) * interval_product_seconds(limbs),
                deficit_moment_intervals(k, degree) * (128 + 16 * limbs)};
  };
  const Plan<TiltedMoments> preparation{.run = prepare};
  return MomentSource{*range, preparation, cost};
}

std::optional<MomentSource> moments_by_cones(const MeanJob& job, Precision precision,
                                             double seconds_to_beat) {
  if (seconds_to_beat < least_cones_seconds) return std::nullopt;
  const PlacementLaw& law = job.law;
  const AttackerRange own = range_of(job.bounds);
  const AttackerRange range = range_of(job.model_bounds());
  if (own.spread == 0 || effective_pieces(law) == 0 || !moment_sum_degree(range, law, precision))
    return std::nullopt;
  std::optional<GeneratingPlan> plan = plan_generating_function(job, seconds_to_beat);
  if (!plan) return std::nullopt;
  const auto prepare = [own, cells = law.cells, run = plan->run](const Context& context) -> TiltedMoments {
    const auto function = std::make_shared<const polytopes::GeneratingFunction>(run(context));
    return [=](const Interval& tilt, std::size_t degree) {
      std::vector<Interval> moments = tilted_sums(*function, own.most, own.spread, tilt, degree, context);
      for (Interval& moment : moments) moment /= cells;
      return moments;
    };
  };
  const double log2_tilt = log2_of_positive(Rational(effective_pieces(law) * range.spread / law.cells));
  const auto cost = [size = plan->size, k = plan->dimension, spread = own.spread, log2_tilt](double degree,
                                                                                             Precision bits) {
    return tilted_sums_cost(size, k, spread, log2_tilt, degree, bits);
  };
  const Plan<TiltedMoments> preparation{.cost = plan->cost, .run = prepare};
  return MomentSource{range, preparation, cost};
}

EnclosurePlan plan_from_source(std::optional<MomentSource> source, const PlacementLaw& law,
                               Precision planned) {
  if (!source) return std::nullopt;
  const AttackerRange range = source->range;
  const bool uniform = range.spread == 0 || (effective_pieces(law) == 0 && law.attacking.is_zero());
  if (least_weighted(law) > range.most || !(uniform || has_room(range, law))) return std::nullopt;
  // There is no cost where the series would not converge.
  const auto cost_at = [=, moments_cost = source->cost](Precision precision) -> std::optional<Cost> {
    const Cost chance = interval_sum_cost({range.most, range.most, 1}, law, precision);
    if (uniform) return chance;
    precision = with_weight_bits(precision, range, law);
    const std::optional<double> degree = moment_sum_degree(range, law, precision);
    if (!degree) return std::nullopt;
    // The logarithm and its exponential take about 3 degree^2 products, and some setting up.
    const double series =
        (3 * *degree * *degree + 300) * interval_product_seconds(static_cast<double>(precision) / 64 + 2);
    return chance + Cost{series, 0} + moments_cost(*degree, precision);
  };
  const std::optional<Cost> once = cost_at(planned);
  if (!once) return std::nullopt;
  const Cost cost = source->prepare.cost + *once;
  const auto run = [=, prepare = std::move(source->prepare.run)](const Context& context) {
    const auto enclosure = [=, moments = prepare(context)](Precision precision) {
      return uniform ? enclose_safe_probabilities(Histogram::from_map({{range.most, 1}}), law, 0, precision,
                                                  context)
                     : moment_sum(range, moments, law, precision, context);
    };
    const auto too_slow = [=](Precision precision) {
      const std::optional<Cost> more = cost_at(precision);
      return !more || !affordable_extra(*more, cost, context);
    };
    return Real{enclosure, {}, too_slow};
  };
  return Plan<Real>{.cost = cost, .run = run};
}

/// Past this degree, the moments cost more than they save.
constexpr int max_polynomial_degree = 300;

/// Within a residue class of the side, a line piece's moments are polynomials in the side. So the sum on the
/// large cube is extrapolated, exactly, from the same sum over the censuses of a few small cubes.
FractionPlan plan_extrapolated_mean(const MeanJob& job, const Context& context) {
  if (!job.board.is_cube() || !(Feature::riders | Feature::box).includes(job.attack_features()) ||
      !as_line_piece(job.moves))
    return std::nullopt;
  const int k = job.board.dimension();
  const Integer period = 2;
  const Integer degree = k + job.p;
  const Integer& n = job.board.sides().front();
  const Integer first = (n - 1) % period + 1;
  const Integer steps = (n - first) / period;
  if (degree > max_polynomial_degree || steps <= 4 * degree) return std::nullopt;

  const auto plan_node = [=](const Integer& node, const Context& planning) {
    const Problem small(Board::cube(first + node * period, k), job.kinds.front().piece, job.model);
    return plan_exact_sum(plan_census(small, planning), job.law, 1, planning);
  };
  const auto run = [=](const Context& running) {
    Rational sum;
    for (Integer node = 0; node <= degree; ++node) {
      // Lagrange's weight for equally spaced nodes, at a point beyond them.
      Integer weight = binomial(steps, node) * binomial(steps - node - 1, degree - node);
      if ((degree - node) % 2 != 0) weight = -weight;
      sum += weight * plan_node(node, running).run(running);
    }
    return sum;
  };
  const Cost each = plan_node(degree, context).cost;
  const double planning_seconds = 400 * seconds_per::allocation;
  return Plan<Rational>{
      .cost = {approximate(degree + 1) * (planning_seconds + 2 * each.seconds), 2 * each.bytes}, .run = run};
}

/// The mean of W R, from the sums over the cells of each power of N - a, up to the p-th.
Rational mean_from_power_sums(std::vector<Integer> sums, const PlacementLaw& law) {
  const int step = shares_cells(law.placement) ? 0 : 1;
  Integer ways = law.cells;
  // Each piece takes one more factor into the sums: a - taken if it attacks, and else N - a - taken.
  for (Integer piece = 0; sums.size() > 1; ++piece) {
    const bool attacks = piece < law.attacking;
    const Integer root =
        attacks ? Integer(law.cells - step * piece) : Integer(step * (piece - law.attacking));
    for (std::size_t j = 0; j + 1 < sums.size(); ++j)
      sums[j] = (sums[j + 1] - root * sums[j]) * (attacks ? -1 : 1);
    sums.pop_back();
    ways *= law.cells - step * piece;
  }
  return fraction(sums.front() * binomial(law.pieces + law.attacking, law.attacking), std::move(ways));
}

FractionPlan plan_mean_over_cones(const MeanJob& job, double seconds_to_beat) {
  const std::optional<GeneratingPlan> function = plan_generating_function(job, seconds_to_beat);
  if (!function) return std::nullopt;
  // The generating function counts a cell among its own attackers.
  const Integer origin = job.law.cells + (attacks_own_cell(job.model.own_cell()) ? 0 : 1);
  const auto degree = static_cast<std::size_t>(job.p);
  return Plan<Rational>{.cost = function->cost + power_sums_cost(function->size, function->dimension, origin,
                                                                 static_cast<double>(degree)),
                        .run = [=, law = job.law, run = function->run](const Context& context) {
                          return mean_from_power_sums(power_sums(run(context), origin, degree, context), law);
                        }};
}

/// The cones are planned last, since their estimate is skipped where they could not win.
template <typename Result, typename PlanCones>
std::optional<Plan<Result>> quicker_of(std::optional<Plan<Result>> plan, double seconds_to_beat,
                                       const PlanCones& plan_cones) {
  auto cones = plan_cones(plan ? std::min(seconds_to_beat, plan->cost.seconds) : seconds_to_beat);
  return cones && (!plan || cones->cost.seconds < plan->cost.seconds) ? cones : plan;
}

}  // namespace

EnclosurePlan plan_moments_mean(const MeanJob& job, double seconds_to_beat, const Context& /*context*/) {
  const Precision precision = precision_for_digits(job.digits) + 64;
  return quicker_of(plan_from_source(moments_by_rings(job), job.law, precision), seconds_to_beat,
                    [&](double seconds) {
                      return plan_from_source(moments_by_cones(job, precision, seconds), job.law, precision);
                    });
}

FractionPlan plan_polynomial_mean(const MeanJob& job, double seconds_to_beat, const Context& context) {
  if (job.p > max_polynomial_degree || forced_method(context, census_methods())) return std::nullopt;
  return quicker_of(plan_extrapolated_mean(job, context), seconds_to_beat,
                    [&](double seconds) { return plan_mean_over_cones(job, seconds); });
}

}  // namespace safesquares
