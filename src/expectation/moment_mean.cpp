#include "expectation/moment_mean.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <utility>

#include "base/integers.hpp"
#include "board/model_rules.hpp"
#include "census/cones.hpp"
#include "census/line_moments.hpp"
#include "expectation/moment_sum.hpp"

namespace safesquares {
namespace {

/// One way to the moments of a census.
struct MomentSource {
  /// Under the model's own-cell rule.
  AttackerRange range;
  /// What is done once, whatever the precision.
  Plan<TiltedMoments> prepare;
  std::function<Cost(double degree, Precision)> cost;
};

AttackerRange under_model(AttackerRange range, const Model& model) {
  if (!attacks_own_cell(model.own_cell())) --range.most;
  return range;
}

double interval_product_seconds(double limbs) { return 1.5e-7 + 5e-9 * std::pow(limbs, 1.6); }

std::optional<AttackerRange> range_on_cube(const Board& board, const Moves& moves) {
  if (!board.is_cube()) return std::nullopt;
  const Integer& n = board.sides()[0];
  const int k = board.dimension();
  if (const auto parts = as_line_piece(moves)) {
    const CentreAttackers centre = centre_attackers(*parts, k, n % 2 == 0);
    const bool uniform = !parts->bishop || board.is_torus();
    return AttackerRange{centre.slope * n + centre.offset, uniform ? Integer(0) : corner_deficit(n, k)};
  }
  if (const auto parts = as_hyper_piece(moves); parts && !parts->bishop) {
    return AttackerRange{board.cell_count() - power(n - 1, static_cast<std::uint64_t>(k)), 0};
  }
  return std::nullopt;
}

/// The walk over rings, which reaches line pieces in any number of dimensions.
std::optional<MomentSource> moments_by_rings(const CensusJob& job, const Model& model) {
  const std::optional<AttackerRange> range = range_on_cube(job.board, job.moves);
  if (!range) return std::nullopt;
  const Integer& n = job.board.sides()[0];
  const int k = job.board.dimension();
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
  Plan<TiltedMoments> plan{"rings", {}, prepare};
  return MomentSource{under_model(*range, model), std::move(plan), cost};
}

std::optional<MomentSource> moments_by_cones(const CensusJob& job, const Draw& draw, Precision precision,
                                             const Model& model, double seconds_to_beat) {
  if (seconds_to_beat < least_cones_seconds) return std::nullopt;
  const AttackerRange own{job.shape.most, job.shape.most - job.shape.least};
  const AttackerRange range = under_model(own, model);
  if (own.spread == 0 || draw.pieces == 0 || !moment_sum_degree(range, draw, precision)) return std::nullopt;
  std::optional<GeneratingPlan> plan = plan_generating_function(job, seconds_to_beat);
  if (!plan) return std::nullopt;
  const auto prepare = [own, cells = draw.cells, run = plan->run](const Context& context) -> TiltedMoments {
    const auto function = std::make_shared<const polytopes::GeneratingFunction>(run(context));
    return [=](const Interval& tilt, std::size_t degree) {
      std::vector<Interval> moments = tilted_sums(*function, own.most, own.spread, tilt, degree, context);
      for (Interval& moment : moments) moment /= cells;
      return moments;
    };
  };
  const auto cost = [size = plan->size, k = job.board.dimension(), spread = own.spread,
                     log2_tilt = moment_sum_log2_tilt(range, draw)](double degree, Precision bits) {
    return tilted_sums_cost(size, k, spread, log2_tilt, degree, bits);
  };
  return MomentSource{range, {plan->method, plan->cost, prepare}, cost};
}

std::optional<Plan<Real>> plan_from_source(std::optional<MomentSource> source, const Draw& draw,
                                           Precision planned) {
  if (!source) return std::nullopt;
  const AttackerRange range = source->range;
  const bool uniform = range.spread == 0 || draw.pieces == 0;
  // Empty where the series would not converge.
  const auto cost_at = [=, moments_cost = source->cost](Precision precision) -> std::optional<Cost> {
    const Cost chance = miss_sum_interval_cost({range.most, range.most, 1}, draw, precision);
    if (uniform) return chance;
    const std::optional<double> degree = moment_sum_degree(range, draw, precision);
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
      return uniform ? miss_chance_interval(range.most, draw, precision, context)
                     : moment_sum(range, moments, draw, precision, context);
    };
    const auto too_slow = [=](Precision precision) {
      const std::optional<Cost> more = cost_at(precision);
      return !more || !affordable_extra(*more, cost, context);
    };
    return Real{enclosure, {}, too_slow};
  };
  return Plan<Real>{"moments", cost, run};
}

}  // namespace

std::optional<Plan<Real>> plan_mean_by_moments(const CensusJob& job, const Integer& p, int digits,
                                               const Model& model, double seconds_to_beat) {
  const Draw draw{job.board.cell_count(), p, model.placement()};
  const Precision precision = precision_for_digits(digits) + 64;
  std::optional<Plan<Real>> rings = plan_from_source(moments_by_rings(job, model), draw, precision);
  if (rings) seconds_to_beat = std::min(seconds_to_beat, rings->cost.seconds);
  std::optional<Plan<Real>> cones =
      plan_from_source(moments_by_cones(job, draw, precision, model, seconds_to_beat), draw, precision);
  if (!cones || (rings && rings->cost.seconds <= cones->cost.seconds)) return rings;
  return cones;
}

}  // namespace safesquares
