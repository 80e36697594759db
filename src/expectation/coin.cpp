#include "expectation/coin.hpp"

#include <cmath>
#include <memory>

#include "base/integers.hpp"
#include "census/census_plan.hpp"
#include "census/pairs/pair_plan.hpp"
#include "expectation/live_entries.hpp"
#include "expectation/variance_plan.hpp"

namespace safesquares {
namespace {

/// The sum of weight x clear^attackers, by Horner's rule from the most attackers down.
Rational coin_sum(const Histogram& histogram, const Rational& clear, const Context& context) {
  Integer top;
  Integer bottom = 1;
  for (std::size_t entry = histogram.size(); entry-- > 0;) {
    context.throw_if_stopped();
    const Integer gap =
        histogram.attackers[entry] - (entry > 0 ? histogram.attackers[entry - 1] : Integer(0));
    top += histogram.weights[entry] * bottom;
    if (gap == 0 || clear == 1) continue;
    top *= clear == 0 ? Integer(0) : power(numerator(clear), static_cast<std::uint64_t>(to_int64(gap)));
    if (clear != 0) bottom *= power(denominator(clear), static_cast<std::uint64_t>(to_int64(gap)));
  }
  return fraction(std::move(top), std::move(bottom));
}

Interval coin_sum_interval(const Histogram& histogram, const Rational& clear, Precision precision,
                           const Context& context) {
  const Precision working = precision + static_cast<Precision>(bit_length(shape_of(histogram).most)) + 64;
  const Interval base(clear, working);
  Interval sum(working);
  for (std::size_t entry = 0; entry < histogram.size(); ++entry) {
    context.throw_if_stopped();
    sum += pow(base, histogram.attackers[entry]) * Interval(histogram.weights[entry], working);
  }
  return sum;
}

/// The sum over the census, times `scale`.
Plan<Value> plan_coin_sum(const CensusPlan& census, const Rational& coin, const Rational& scale, Want want) {
  const Rational clear = 1 - coin;
  const bool certain = is_whole(clear);
  const double limbs =
      certain ? 1
              : 1 + approximate(census.shape.most) * static_cast<double>(bit_length(denominator(clear))) / 64;
  const Cost exact{limbs * (3e-9 * census.shape.entries + 1e-7 * std::pow(std::log2(limbs + 1), 2)),
                   300 * limbs};
  if (want.exact || certain) {
    return {census.method, census.cost + exact, [=](const Context& running) {
              return Value(Rational(scale * coin_sum(census.run(running), clear, running)));
            }};
  }
  const auto interval_cost = [shape = census.shape](Precision precision) {
    const auto bits = static_cast<double>(bit_length(shape.most));
    const double words = (static_cast<double>(precision) + bits) / 64 + 2;
    return Cost{shape.entries * (bits + 2) * (1e-7 + 5e-9 * std::pow(words, 1.6)), 800 * words};
  };
  const Cost cost = census.cost + interval_cost(precision_for_digits(want.digits));
  return {
      census.method, cost, [=](const Context& running) {
        const auto histogram = std::make_shared<const Histogram>(census.run(running));
        const Real sum{
            [=](Precision precision) { return coin_sum_interval(*histogram, clear, precision, running); },
            [=] {
              admit_extra(exact, cost, running, "the fraction that settles a tie");
              return coin_sum(*histogram, clear, running);
            },
            [=](Precision precision) { return !affordable_extra(interval_cost(precision), cost, running); }};
        return Value(affine(sum, scale, 0));
      }};
}

}  // namespace

Plan<Value> plan_coin_mean(const Board& board, const Piece& piece, const Cell& only, const Rational& coin,
                           const Model& model, Want want, const Context& context) {
  if (only.empty())
    return plan_coin_sum(plan_census({board, piece, model}, context), coin, fraction(1, board.cell_count()),
                         want);
  const Integer most = census_shape({board, piece, model}, context).most;
  return plan_coin_sum(
      {then(plan_attackers({board, piece, model}, only, context), single_entry), {most, most}}, coin, 1,
      want);
}

Plan<Value> plan_coin_variance(const Board& board, const Piece& piece, const Rational& coin,
                               const Model& model, Want want, const Context& context) {
  const Plan<Value> mean = plan_coin_mean(board, piece, {}, coin, model, want, context);
  const Integer& cells = board.cell_count();
  const bool unattacked = census_shape({board, piece, model}, context).most == 0;
  const Plan<Value> square =
      plan_coin_sum(plan_pair_census({board, piece, model}, context), coin, fraction(1, cells * cells), want);
  return {square.method, mean.cost + square.cost, [=](const Context& running) {
            const Value first = mean.run(running);
            // Where nothing is ever attacked, every board is wholly safe.
            if (unattacked) return Value();
            const Value second = square.run(running);
            if (second.fraction()) return Value(less_square(*second.fraction(), *first.fraction()));
            return Value(less_square(second.real(), first.real(), cells));
          }};
}

}  // namespace safesquares
