// The method "polynomial": the exact mean of a few pieces on a huge board. With N and p fixed, R(a) is a
// polynomial of degree p in a, so its sum over the cells needs only the first p moments of the census.
#include <algorithm>
#include <utility>
#include <vector>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "census/cones.hpp"
#include "expectation/mean_methods.hpp"

namespace safesquares {
namespace {

/// Past this degree, the moments cost more than they save.
constexpr int max_polynomial_degree = 300;

/// Within a residue class of the side, a line piece's moments are polynomials in the side. So the sum on the
/// large cube is extrapolated, exactly, from the same sum over the censuses of a few small cubes.
FractionPlan plan_extrapolated_mean(const MeanJob& job, const Context& context) {
  if (!job.board.is_cube() || !as_line_piece(job.moves)) return std::nullopt;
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

/// The mean of R, from the sums over the cells of each power of N - a, up to the p-th.
Rational mean_from_power_sums(std::vector<Integer> sums, const PlacementLaw& law) {
  Integer ways = law.cells;
  // Each step takes one more factor N - a - taken into the sums.
  for (Integer taken = 0; sums.size() > 1; taken += shares_cells(law.placement) ? 0 : 1) {
    for (std::size_t j = 0; j + 1 < sums.size(); ++j) sums[j] = sums[j + 1] - taken * sums[j];
    sums.pop_back();
    ways *= law.cells - taken;
  }
  return fraction(std::move(sums.front()), std::move(ways));
}

FractionPlan plan_mean_over_cones(const MeanJob& job, double seconds_to_beat) {
  const std::optional<GeneratingPlan> function = plan_generating_function(job, seconds_to_beat);
  if (!function) return std::nullopt;
  // The generating function counts a cell among its own attackers.
  const Integer origin = job.law.cells + (attacks_own_cell(job.model.own_cell()) ? 0 : 1);
  const auto degree = static_cast<std::size_t>(job.p);
  return Plan<Rational>{.cost = function->cost + power_sums_cost(function->size, job.board.dimension(),
                                                                 origin, static_cast<double>(degree)),
                        .run = [=, law = job.law, run = function->run](const Context& context) {
                          return mean_from_power_sums(power_sums(run(context), origin, degree, context), law);
                        }};
}

}  // namespace

FractionPlan plan_polynomial_mean(const MeanJob& job, double seconds_to_beat, const Context& context) {
  if (job.p > max_polynomial_degree || forced_method(context, census_methods())) return std::nullopt;
  FractionPlan plan = plan_extrapolated_mean(job, context);
  if (plan) seconds_to_beat = std::min(seconds_to_beat, plan->cost.seconds);
  FractionPlan cones = plan_mean_over_cones(job, seconds_to_beat);
  return cones && (!plan || cones->cost.seconds < plan->cost.seconds) ? cones : plan;
}

}  // namespace safesquares
