#include "claims/truth.hpp"

#include <algorithm>
#include <utility>

#include "census/census_plan.hpp"
#include "limits/limit_plan.hpp"
#include "numbers/integers.hpp"
#include "statistics/mean_plan.hpp"
#include "statistics/variance_plan.hpp"
#include "sums/miss_sum.hpp"

namespace safesquares::claims {
namespace {

/// A dearer fraction is formed only after its digits have failed to refute the claim.
constexpr double cheap_fraction_seconds = 1;
/// How long to spend on more digits of a limit than a claim spells out, in the hope of refuting it.
constexpr double refutation_seconds = 2;
constexpr int usual_integral_digits = 8;

/// offset + scale x a fraction.
struct FractionRecipe {
  std::function<Plan<Rational>()> plan_exact;
  std::function<Plan<Real>(int digits)> plan_real;
  Rational scale = 1;
  Rational offset = 0;
};

/// Empty where the fraction is out of reach. Its digits may still refute a claim.
std::optional<Plan<Rational>> affordable_fraction(const FractionRecipe& recipe, const Context& context) {
  try {
    Plan<Rational> plan = recipe.plan_exact();
    if (affordable(plan.cost, context)) return plan;
    return std::nullopt;
  } catch (const TooLargeError&) {
    return std::nullopt;
  }
}

Plan<Truth> plan_fraction(const FractionRecipe& recipe, Need need, const Context& context) {
  const auto exact = need.exact ? affordable_fraction(recipe, context) : std::nullopt;
  if (exact && exact->cost.seconds < cheap_fraction_seconds) {
    return {exact->method, exact->cost,
            [run = exact->run, need, scale = recipe.scale, offset = recipe.offset](const Context& running) {
              return Truth::of(offset + scale * run(running), need.digits());
            }};
  }
  const Plan<Real> real = recipe.plan_real(need.digits());
  Cost cost = real.cost;
  if (exact) cost = {cost.seconds + exact->cost.seconds, std::max(cost.bytes, exact->cost.bytes)};
  return {
      real.method, cost,
      [run = real.run, exact, need, scale = recipe.scale, offset = recipe.offset](const Context& running) {
        Real value = run(running);
        if (exact) value.exact = [exact, running] { return exact->run(running); };
        return Truth{{}, affine(std::move(value), scale, offset), need.digits(), {}};
      }};
}

Plan<Truth> plan_mean_or_variance(const Subject& subject, const Case& point, Need need,
                                  const Context& context) {
  const Quantity quantity = subject.quantity;
  const bool variance = quantity == Quantity::variance || quantity == Quantity::variance_count;
  const Board& board = *point.board;
  FractionRecipe recipe;
  recipe.plan_exact = [&] {
    return (variance ? plan_exact_variance : plan_exact_mean)(board, *subject.piece, *point.p, subject.model,
                                                              context);
  };
  recipe.plan_real = [&](int digits) {
    return (variance ? plan_real_variance : plan_real_mean)(board, *subject.piece, *point.p, digits,
                                                            subject.model, context);
  };
  if (quantity == Quantity::mean_count || quantity == Quantity::mean_covered_count)
    recipe.scale = board.cell_count();
  if (quantity == Quantity::variance_count) recipe.scale = board.cell_count() * board.cell_count();
  if (quantity == Quantity::mean_covered || quantity == Quantity::mean_covered_count) {
    recipe.offset = recipe.scale;
    recipe.scale = -recipe.scale;
  }
  return plan_fraction(recipe, need, context);
}

Plan<Truth> plan_cell_safe(const Subject& subject, const Case& point, Need need, const Context& context) {
  const Integer attackers =
      execute(plan_attackers(*point.board, *subject.piece, point.cell, subject.model, context), context,
              "counting the cell's attackers", "try a smaller n");
  const Draw draw{point.board->cell_count(), *point.p, subject.model.placement()};
  const HistogramShape shape{attackers, attackers};
  const Plan<Rational> exact{"auto", miss_sum_cost(shape, draw, context),
                             [=](const Context& running) { return miss_chance(attackers, draw, running); }};
  const auto run_real = [=](const Context& running) {
    return Real{
        [=](Precision precision) { return miss_chance_interval(attackers, draw, precision, running); },
        [=] { return execute(exact, running, "the fraction", "claim fewer digits"); }};
  };
  FractionRecipe recipe;
  recipe.plan_exact = [&] { return Plan(exact); };
  recipe.plan_real = [&](int digits) {
    return Plan<Real>{"auto", miss_sum_interval_cost(shape, draw, precision_for_digits(digits)), run_real};
  };
  return plan_fraction(recipe, need, context);
}

Plan<Truth> plan_count(const Subject& subject, const Case& point, Need need, const Context& context) {
  if (!point.cell.empty()) {
    const auto plan = plan_attackers(*point.board, *subject.piece, point.cell, subject.model, context);
    return {plan.method, plan.cost, [run = plan.run, need](const Context& running) {
              return Truth::of(Rational(run(running)), need.digits());
            }};
  }
  const CensusPlan plan = plan_census(*point.board, *subject.piece, subject.model, context);
  const bool least = subject.quantity == Quantity::attackers_min;
  return {plan.method, plan.cost, [run = plan.run, least, need](const Context& running) {
            const Histogram histogram = run(running);
            return Truth::of(Rational(histogram.attackers[least ? 0 : histogram.size() - 1]), need.digits());
          }};
}

Plan<Truth> plan_limit_truth(const Subject& subject, const Case& point, Need need, const Context& context) {
  CubeFamily family = CubeFamily(point.k).with_density(subject.density.value_or(1));
  if (subject.torus) family = family.as_torus();
  const LimitQuestion question{family, *subject.piece, subject.model, subject.order, subject.n_class};
  const Reach reach = limit_reach(family, *subject.piece).value_or(Reach());
  int first = need.digits();
  std::optional<int> most;
  if (reach.most_digits) {
    // Each digit of an integral is dear, and its enclosures already have some to spare.
    const int usual =
        need.exact ? reach.default_digits : std::min(reach.default_digits, usual_integral_digits);
    first = std::max(
        1, std::min(*reach.most_digits, std::max(need.claimed_digits, need.asked_digits.value_or(usual))));
    most = std::max(first, std::min(*reach.most_digits, need.claimed_digits + 3));
    while (*most < *reach.most_digits) {
      const int more = std::min(*reach.most_digits, *most + 1 + *most / 4);
      if (plan_limit_value(question, more, context).cost.seconds > refutation_seconds) break;
      most = more;
    }
  }
  const Plan<LimitValue> plan = plan_limit_value(question, first, context);
  return {plan.method, plan.cost, [run = plan.run, first, most](const Context& running) {
            LimitValue value = run(running);
            if (value.exact) return Truth::of(to_number(*std::move(value.exact)), first);
            return Truth{{}, std::move(value.real), first, most};
          }};
}

}  // namespace

Truth Truth::of(Number exact, int digits) { return {std::move(exact), {}, digits, {}}; }

Truth Truth::rounded_to(const Literal& decimal) {
  const auto digits = static_cast<int>(significant_digits(decimal));
  const auto enclosure = [decimal](Precision precision) {
    const Interval units = widened(Interval(decimal.digits, precision), Interval(fraction(1, 2), precision));
    return times_power_of_ten(units, decimal.exponent, precision);
  };
  return {{}, {enclosure, {}}, digits, digits};
}

Plan<Truth> plan_truth(const Subject& subject, const Case& point, Need need, const Context& context) {
  if (subject.quantity == Quantity::limit) return plan_limit_truth(subject, point, need, context);
  if (subject.quantity == Quantity::cell_safe) return plan_cell_safe(subject, point, need, context);
  if (subject.quantity < Quantity::limit) return plan_mean_or_variance(subject, point, need, context);
  return plan_count(subject, point, need, context);
}

}  // namespace safesquares::claims
