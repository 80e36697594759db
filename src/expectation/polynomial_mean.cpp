// With N and p fixed, R(a) is a polynomial of degree p in a, so its sum over the cells needs only the first
// p moments of the census.
#include "expectation/polynomial_mean.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/integers.hpp"
#include "board/model_rules.hpp"
#include "board/moves.hpp"
#include "census/census_plan.hpp"
#include "census/cones.hpp"

namespace safesquares {
namespace {

constexpr int most_polynomial_degree = 300;

/// Within a residue class of the side, a line piece's moments are polynomials in the side. So the sum on the
/// large cube is extrapolated, exactly, from the same sum over the censuses of a few small cubes.
std::optional<Plan<Rational>> plan_extrapolated_mean(const Board& board, const Piece& piece, const Draw& draw,
                                                     const Model& model, const Context& context) {
  const int k = board.dimension();
  if (!board.is_cube() || board.is_torus() || !as_line_piece(moves_of(piece, k))) return std::nullopt;
  const Integer period = 2;
  const Integer degree = k + draw.pieces;
  const Integer& n = board.sides().front();
  const Integer first = (n - 1) % period + 1;
  const Integer steps = (n - first) / period;
  if (degree > most_polynomial_degree || steps <= 4 * degree) return std::nullopt;

  const CensusPlan largest = plan_census({Board::cube(first + degree * period, k), piece, model}, context);
  const Cost each = largest.cost + miss_sum_cost(largest.shape, draw, context);
  const auto run = [=](const Context& running) {
    Rational sum;
    for (Integer node = 0; node <= degree; ++node) {
      const Board small = Board::cube(first + node * period, k);
      // Lagrange's weight for equally spaced nodes, at a point beyond them.
      Integer weight = binomial(steps, node) * binomial(steps - node - 1, degree - node);
      if ((degree - node) % 2 != 0) weight = -weight;
      sum += weight * miss_sum(plan_census({small, piece, model}, running).run(running), draw, 1, running);
    }
    return sum;
  };
  return Plan<Rational>{
      "polynomial", {approximate(degree + 1) * (2e-5 + 2 * each.seconds), 2 * each.bytes}, run};
}

/// The mean of R, from the sums over the cells of each power of N - a, up to the p-th.
Rational mean_from_power_sums(std::vector<Integer> sums, const Draw& draw) {
  Integer ways = draw.cells;
  // Each step takes one more factor N - a - taken into the sums.
  for (Integer taken = 0; sums.size() > 1; taken += shares_cells(draw.placement) ? 0 : 1) {
    for (std::size_t j = 0; j + 1 < sums.size(); ++j) sums[j] = sums[j + 1] - taken * sums[j];
    sums.pop_back();
    ways *= draw.cells - taken;
  }
  return fraction(std::move(sums.front()), std::move(ways));
}

std::optional<Plan<Rational>> plan_mean_over_cones(const CensusJob& job, const Draw& draw, const Model& model,
                                                   double seconds_to_beat) {
  const std::optional<GeneratingPlan> function = plan_generating_function(job, seconds_to_beat);
  if (!function) return std::nullopt;
  // The generating function counts a cell among its own attackers.
  const Integer origin = draw.cells + (attacks_own_cell(model.own_cell()) ? 0 : 1);
  const auto degree = static_cast<std::size_t>(draw.pieces);
  return Plan<Rational>{
      "polynomial",
      function->cost +
          power_sums_cost(function->size, job.board.dimension(), origin, static_cast<double>(degree)),
      [=, run = function->run](const Context& context) {
        return mean_from_power_sums(power_sums(run(context), origin, degree, context), draw);
      }};
}

}  // namespace

std::optional<Plan<Rational>> plan_polynomial_mean(const Board& board, const Piece& piece, const Draw& draw,
                                                   const Model& model, double seconds_to_beat,
                                                   const Context& context) {
  if (draw.pieces > most_polynomial_degree) return std::nullopt;
  std::optional<Plan<Rational>> plan = plan_extrapolated_mean(board, piece, draw, model, context);
  if (plan) seconds_to_beat = std::min(seconds_to_beat, plan->cost.seconds);
  if (seconds_to_beat < least_cones_seconds) return plan;
  std::optional<Plan<Rational>> cones =
      plan_mean_over_cones(CensusJob({board, piece, model}, context), draw, model, seconds_to_beat);
  return cones && (!plan || cones->cost.seconds < plan->cost.seconds) ? cones : plan;
}

}  // namespace safesquares
