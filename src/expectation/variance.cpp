// The variance is the second moment less the square of the mean. Two cells are both safe when the union of
// their attackers is empty, so the second moment is the sum of R(union) over the ordered pairs of cells.
#include "expectation/variance.hpp"

#include <array>

#include "base/integers.hpp"
#include "board/methods.hpp"
#include "census/pairs/pair_plan.hpp"
#include "expectation/mean.hpp"
#include "expectation/mean_methods.hpp"
#include "safesquares/variance.hpp"

namespace safesquares {
namespace {

using VariancePlan = std::optional<Plan<Value>>;

constexpr Accuracy exactly{.exact = true};

/// The second moment and the squared mean agree to about log2 p bits as a rule. With few pieces on a large
/// board the variance is as small as 1/N^3, which the rounding finds out by asking for more.
Precision cancelled_bits(const Integer& cells) { return static_cast<Precision>(2 * bit_length(cells)) + 16; }

/// The mean's plan gives a fraction.
Plan<Rational> less_squared_mean(const Plan<Rational>& second_moment, const Plan<Value>& mean) {
  return {second_moment.method, mean.cost + second_moment.cost, [=](const Context& running) {
            const Value first = mean.run(running);
            return Rational(second_moment.run(running) - fraction_power(*first.fraction(), 2));
          }};
}

Real less_squared_mean(const Real& second_moment, const Real& mean, Precision cancelled) {
  const auto enclose = [=](Precision precision) {
    const Interval first_moment = mean.enclose(precision + cancelled);
    return second_moment.enclose(precision + cancelled) - first_moment * first_moment;
  };
  const auto exact = [=] { return Rational(second_moment.exact() - fraction_power(mean.exact(), 2)); };
  const auto too_slow = [=](Precision precision) {
    return second_moment.too_slow(precision + cancelled) ||
           (mean.too_slow && mean.too_slow(precision + cancelled));
  };
  return {enclose, exact, too_slow};
}

/// The attackers of a cell under this piece are the cells that the problem's piece attacks from there.
Piece reversed_piece(const Problem& problem) {
  PieceAccess::Parts parts = PieceAccess::parts(problem.kinds.front().piece);
  parts.moves = reversed(parts.moves);
  return PieceAccess::make(std::move(parts));
}

/// One piece that makes a cells unsafe leaves the proportion 1 - a/N. So the second moment is the mean of
/// (1 - a/N)^2, which is the mean for two independent reversed pieces, and no census of pairs is needed.
VariancePlan plan_variance_of_one(const Problem& problem, const Accuracy& accuracy, const Context& context) {
  if (problem.p != 1 || forced_method(context, pair_methods())) return std::nullopt;
  const Problem two(problem.board, reversed_piece(problem), 2,
                    problem.model.with_placement(Placement::independent));
  const Plan<Value> mean = plan_mean(two.with_p(1), exactly, context);
  const auto square =
      then(plan_mean(two, exactly, context), [](const Value& value) { return *value.fraction(); });
  return as_value(less_squared_mean(square, mean), accuracy.exact);
}

VariancePlan plan_variance_by_pairs(const Problem& problem, const Accuracy& accuracy,
                                    const Context& context) {
  const PlacementLaw law = PlacementLaw::of(problem);
  const CensusPlan pairs = plan_pair_census(problem, context);
  if (certain_share(pairs.bounds, law, context)) return plan_known_value(0, accuracy.exact);
  const Plan<Value> mean = plan_mean(problem, accuracy, context);
  if (law.gives_fraction(accuracy)) {
    Plan<Rational> square = plan_exact_sum(pairs, law, 2, context);
    // The gcds of the subtraction cost about as much again as the sum, unless that ends in a gcd itself.
    if (!law.coin) square.cost.seconds += exact_sum_cost(pairs.bounds, law, context).seconds;
    return as_value(less_squared_mean(square, mean), true);
  }
  const Precision cancelled = cancelled_bits(law.cells);
  const Cost cost = pairs.cost + mean.cost +
                    interval_sum_cost(pairs.bounds, law, precision_for_digits(accuracy.digits) + cancelled);
  return Plan<Value>{pairs.method, cost, [=](const Context& running) {
                       Histogram histogram = pairs.run(running);
                       // Where nothing is ever attacked, every placement leaves the whole board safe.
                       if (bounds_of(histogram).most == 0) return Value(to_real(Rational(0)));
                       const Real square = real_sum(std::move(histogram), law, 2, cost, running);
                       return Value(less_squared_mean(square, mean.run(running).real(), cancelled));
                     }};
}

VariancePlan plan_joint_variance(const Problem& army, const Accuracy& accuracy, const Context& context) {
  if (must_list(army, context)) return std::nullopt;
  const Plan<Value> mean = plan_mean(army, exactly, context);
  return as_value(less_squared_mean(plan_joint_second_moment({army, accuracy, context}), mean), true);
}

VariancePlan plan_listed_variance(const Problem& army, const Accuracy& /*accuracy*/, const Context& context) {
  const Plan<Value> mean = plan_mean(army, exactly, context);
  return as_value(less_squared_mean(plan_listed_moment(army, 2, context), mean), true);
}

/// The first row that gives a plan is taken, as each is quicker than those below it. A plan keeps the name of
/// the method behind its second moment.
constexpr std::array<Method<VariancePlan(const Problem&, const Accuracy&, const Context&)>, 4> variance_table{
    {
        {"one-piece", any_geometry, plan_variance_of_one},
        {"pairs", any_geometry | Feature::coin, plan_variance_by_pairs},
        {"joint-census", any_geometry | Feature::several_kinds, plan_joint_variance},
        {"listing", any_geometry | support::armies, plan_listed_variance},
    }};

}  // namespace

std::span<const std::string_view> variance_methods() { return pair_methods(); }

Plan<Value> plan_variance(const Problem& problem, Accuracy accuracy, const Context& context) {
  if (!accuracy.exact && !problem.has_several_kinds()) check_digits(accuracy.digits);
  std::vector<Plan<Value>> plans;
  add_plans(plans, variance_table, problem.features(), "the variance", [&](const auto& method) {
    return plans.empty() ? method.plan(problem, accuracy, context) : std::nullopt;
  });
  return choose(std::move(plans), {}, context);
}

Plan<Rational> plan_variance_bound(const Problem& problem, const Context& context) {
  return then<Histogram>(plan_census({problem.board, reversed_piece(problem), problem.model}, context),
                         [p = problem.p, cells = problem.board.cell_count()](const Histogram& census) {
                           const Integer most = bounds_of(census).most;
                           return fraction(p * most * most, 2 * cells * cells);
                         });
}

// The public functions.

Rational variance(const Board& board, const Piece& piece, const Integer& p, const Model& model,
                  const Context& context) {
  const Plan<Value> plan = plan_variance({board, piece, p, model}, exactly, context);
  return *execute(plan, context, "the exact variance").fraction();
}

Decimal variance_decimal(const Board& board, const Piece& piece, const Integer& p, int digits,
                         const Model& model, const Context& context) {
  const Plan<Value> plan = plan_variance({board, piece, p, model}, {.digits = digits}, context);
  return execute(plan, context, "the variance").decimal(digits, context);
}

}  // namespace safesquares
