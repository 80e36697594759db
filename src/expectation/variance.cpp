// Two cells are both safe when the pieces miss the union of their attackers, so the second moment is a miss
// sum over ordered pairs of cells.
#include <cmath>
#include <memory>

#include "base/integers.hpp"
#include "board/checks.hpp"
#include "census/pairs/pair_plan.hpp"
#include "expectation/mean_plan.hpp"
#include "expectation/miss_sum.hpp"
#include "expectation/variance_plan.hpp"

namespace safesquares {
namespace {

/// The second moment and the squared mean agree to about log2 p bits as a rule. With few pieces on a large
/// board the variance is as small as 1/N^3, which the rounding finds out by asking for more.
Precision cancelled_bits(const Integer& cells) { return static_cast<Precision>(2 * bit_length(cells)) + 16; }

/// The second moment, and the subtraction, whose gcds cost about as much again.
Cost exact_moment_cost(const HistogramShape& pairs, const Draw& draw, const Context& context) {
  const Cost sum = miss_sum_cost(pairs, draw, context);
  return {2 * sum.seconds, sum.bytes};
}

/// One piece leaves as many cells safe as its own cell has non-attackers. So the second moment is the mean of
/// (1 - a/N)^2, which is the mean for two independent pieces, and no census of pairs is needed.
std::optional<Plan<Rational>> plan_variance_of_one(const Board& board, const Piece& piece, const Integer& p,
                                                   const Model& model, const Context& context) {
  if (p != 1 || forced_method(context, pair_methods())) return std::nullopt;
  const Model independent = model.with_placement(Placement::independent);
  const Plan<Rational> mean = plan_exact_mean(board, piece, 1, independent, context);
  const Plan<Rational> square = plan_exact_mean(board, piece, 2, independent, context);
  return Plan<Rational>{square.method, mean.cost + square.cost, [=](const Context& running) {
                          return less_square(square.run(running), mean.run(running));
                        }};
}

}  // namespace

Rational less_square(const Rational& second_moment, const Rational& mean) {
  return second_moment - fraction_power(mean, 2);
}

Real less_square(const Real& second_moment, const Real& mean, const Integer& cells) {
  const Precision cancelled = cancelled_bits(cells);
  const auto enclose = [=](Precision precision) {
    const Interval first_moment = mean.enclose(precision + cancelled);
    return second_moment.enclose(precision + cancelled) - first_moment * first_moment;
  };
  const auto exact = [=] { return less_square(second_moment.exact(), mean.exact()); };
  const auto too_slow = [=](Precision precision) {
    return second_moment.too_slow(precision + cancelled) ||
           (mean.too_slow && mean.too_slow(precision + cancelled));
  };
  return {enclose, exact, too_slow};
}

std::span<const std::string_view> variance_methods() { return pair_methods(); }

Plan<Rational> plan_exact_variance(const Board& board, const Piece& piece, const Integer& p,
                                   const Model& model, const Context& context) {
  check_piece_count(board, p, model);
  if (auto one = plan_variance_of_one(board, piece, p, model, context)) return *std::move(one);
  const Draw draw{board.cell_count(), p, model.placement()};
  const CensusPlan pairs = plan_pair_census({board, piece, model}, context);
  if (certain_share(pairs.shape, draw, context)) return plan_known(Rational(0));
  const Plan<Rational> mean = plan_exact_mean(board, piece, p, model, context);
  return {pairs.method, pairs.cost + mean.cost + exact_moment_cost(pairs.shape, draw, context),
          [=](const Context& running) {
            const Rational second_moment = miss_sum(pairs.run(running), draw, 2, running);
            return less_square(second_moment, mean.run(running));
          }};
}

Plan<Real> plan_real_variance(const Board& board, const Piece& piece, const Integer& p, int digits,
                              const Model& model, const Context& context) {
  check_piece_count(board, p, model);
  check_digits(digits);
  if (auto one = plan_variance_of_one(board, piece, p, model, context))
    return then(*std::move(one), [](const Rational& value) { return to_real(value); });
  const Draw draw{board.cell_count(), p, model.placement()};
  const CensusPlan pairs = plan_pair_census({board, piece, model}, context);
  if (certain_share(pairs.shape, draw, context)) return plan_known(to_real(Rational(0)));
  const Plan<Real> mean = plan_real_mean(board, piece, p, digits, model, context);
  const Cost sum =
      miss_sum_interval_cost(pairs.shape, draw, precision_for_digits(digits) + cancelled_bits(draw.cells));
  const Cost cost = pairs.cost + mean.cost + sum;
  return {pairs.method, cost, [=](const Context& running) {
            Histogram histogram = pairs.run(running);
            // Where nothing is ever attacked, every placement leaves the whole board safe.
            if (shape_of(histogram).most == 0) return to_real(Rational(0));
            return less_square(real_miss_sum(std::move(histogram), draw, 2, cost, running), mean.run(running),
                               draw.cells);
          }};
}

Plan<Rational> plan_variance_bound(const Board& board, const Piece& piece, const Integer& p,
                                   const Model& model, const Context& context) {
  check_piece_count(board, p, model);
  const CensusPlan cells = plan_census({board, piece, model}, context);
  return {cells.method, cells.cost, [=](const Context& running) {
            const Integer most = shape_of(cells.run(running)).most;
            return fraction(p * most * most, 2 * board.cell_count() * board.cell_count());
          }};
}

Rational variance(const Board& board, const Piece& piece, const Integer& p, const Model& model,
                  const Context& context) {
  return execute(plan_exact_variance(board, piece, p, model, context), context, "the exact variance");
}

Decimal variance_decimal(const Board& board, const Piece& piece, const Integer& p, int digits,
                         const Model& model, const Context& context) {
  const Plan<Real> plan = plan_real_variance(board, piece, p, digits, model, context);
  return round_real(execute(plan, context, "the variance"), digits, context);
}

}  // namespace safesquares
