// Two cells are both safe when the pieces miss the union of their attackers, so the second moment is a miss
// sum over ordered pairs of cells.
#include <cmath>
#include <memory>

#include "board/checks.hpp"
#include "numbers/integers.hpp"
#include "pairs/pair_plan.hpp"
#include "statistics/mean_plan.hpp"
#include "statistics/variance_plan.hpp"
#include "sums/miss_sum.hpp"

namespace safesquares {
namespace {

constexpr std::string_view variance_way_out = "try a smaller n, or `simulate` for an estimate";

/// The second moment and the squared mean agree to about log2 p bits as a rule. With few pieces on a large
/// board the variance is as small as 1/N^3, which the rounding finds out by asking for more.
Precision cancelled_bits(const Draw& draw) { return static_cast<Precision>(2 * bit_length(draw.cells)) + 16; }

/// The second moment, and the subtraction, whose gcds cost about as much again.
Cost exact_moment_cost(const HistogramShape& pairs, const Draw& draw, const Context& context) {
  const Cost sum = miss_sum_cost(pairs, draw, context);
  return {2 * sum.seconds, sum.bytes};
}

Rational variance_from(const Histogram& pairs, const Draw& draw, const Rational& mean,
                       const Context& context) {
  const Rational second_moment = miss_sum(pairs, draw, 2, context);
  context.throw_if_stopped();
  return second_moment - coprime_fraction(power(numerator(mean), 2), power(denominator(mean), 2));
}

Real real_variance(Histogram histogram, const Draw& draw, const Real& mean, const Context& context) {
  // Where nothing is ever attacked, every placement leaves the whole board safe.
  if (shape_of(histogram).most == 0) return to_real(Rational(0));
  const auto pairs = std::make_shared<const Histogram>(std::move(histogram));
  const auto enclose = [=](Precision precision) {
    const Precision working = precision + cancelled_bits(draw);
    const Interval first_moment = mean.enclose(working);
    return miss_sum_interval(*pairs, draw, 2, working, context) - first_moment * first_moment;
  };
  const auto exact = [=] {
    admit(exact_moment_cost(shape_of(*pairs), draw, context), context,
          "the fraction that settles this rounding", "ask for a different number of digits");
    return variance_from(*pairs, draw, mean.exact(), context);
  };
  return {enclose, exact};
}

}  // namespace

std::span<const std::string_view> variance_methods() { return pair_methods(); }

Plan<Rational> plan_exact_variance(const Board& board, const Piece& piece, const Integer& p,
                                   const Model& model, const Context& context) {
  check_piece_count(board, p, model);
  const Draw draw{board.cell_count(), p, model.placement()};
  const CensusPlan pairs = plan_pair_census(board, piece, model, context);
  if (certain_share(pairs.shape, draw, context)) return plan_known(Rational(0));
  const Plan<Rational> mean = plan_exact_mean(board, piece, p, model, without_pair_method(context));
  return {pairs.method, pairs.cost + mean.cost + exact_moment_cost(pairs.shape, draw, context),
          [=](const Context& running) {
            return variance_from(pairs.run(running), draw, mean.run(running), running);
          }};
}

Plan<Real> plan_real_variance(const Board& board, const Piece& piece, const Integer& p, int digits,
                              const Model& model, const Context& context) {
  check_piece_count(board, p, model);
  check_digits(digits);
  const Draw draw{board.cell_count(), p, model.placement()};
  const CensusPlan pairs = plan_pair_census(board, piece, model, context);
  if (certain_share(pairs.shape, draw, context)) return plan_known(to_real(Rational(0)));
  const Plan<Real> mean = plan_real_mean(board, piece, p, digits, model, without_pair_method(context));
  const Cost sum =
      miss_sum_interval_cost(pairs.shape, draw, precision_for_digits(digits) + cancelled_bits(draw));
  return {pairs.method, pairs.cost + mean.cost + sum, [=](const Context& running) {
            return real_variance(pairs.run(running), draw, mean.run(running), running);
          }};
}

Plan<Rational> plan_variance_bound(const Board& board, const Piece& piece, const Integer& p,
                                   const Model& model, const Context& context) {
  check_piece_count(board, p, model);
  const CensusPlan cells = plan_census(board, piece, model, without_pair_method(context));
  return {cells.method, cells.cost, [=](const Context& running) {
            const Integer most = shape_of(cells.run(running)).most;
            return fraction(p * most * most, 2 * board.cell_count() * board.cell_count());
          }};
}

Rational variance(const Board& board, const Piece& piece, const Integer& p, const Model& model,
                  const Context& context) {
  return execute(plan_exact_variance(board, piece, p, model, context), context, "the exact variance",
                 "try `variance_decimal`, a smaller n, or `simulate` for an estimate");
}

Decimal variance_decimal(const Board& board, const Piece& piece, const Integer& p, int digits,
                         const Model& model, const Context& context) {
  const Plan<Real> plan = plan_real_variance(board, piece, p, digits, model, context);
  return round_real(execute(plan, context, "the variance", variance_way_out), digits, context);
}

}  // namespace safesquares
