#include "expectation/army_plans.hpp"

#include "base/integers.hpp"
#include "board/model_rules.hpp"

namespace safesquares::armies {
namespace {

/// The mean of a power of the safe proportion, from every placement.
Plan<Rational> plan_moment_by_listing(const Problem& army, unsigned order, const Context& context) {
  return then(plan_distribution(army, context),
              [order, cells = army.board.cell_count()](const Distribution& rows) {
                Rational moment;
                for (const DistributionRow& row : rows) moment += row.probability * power(row.safe, order);
                return Rational(moment / power(cells, order));
              });
}

bool must_list(const Problem& army, const Context& context) {
  return by_definition(context) && !shares_cells(army.model.placement());
}

}  // namespace

Integer count_placements(const Problem& army, const Context& context) {
  const Integer& cells = army.board.cell_count();
  switch (army.model.placement()) {
    case Placement::distinct: {
      Integer ways = falling_factorial(cells, static_cast<std::uint64_t>(to_int64(army.p)), context);
      for (const Kind& kind : army.kinds) ways /= factorial(static_cast<std::uint64_t>(kind.count));
      return ways;
    }
    case Placement::independent:
      return power(cells, static_cast<std::uint64_t>(to_int64(army.p)));
  }
  unknown_enumerator();
}

Plan<Rational> plan_mean(const Problem& army, const Cell& only, const Context& context) {
  const auto plan_listed = [&] {
    return only.empty() ? plan_moment_by_listing(army, 1, context)
                        : plan_chance_by_listing(army, only, context);
  };
  if (must_list(army, context)) return plan_listed();
  Plan<Rational> plan =
      army.blocking ? plan_blocked_mean(army, only) : plan_unblocked_mean(army, only, context);
  // Many different moves make the sums long even on a board that has few placements.
  constexpr int small_board = 64;
  if ((plan.cost.seconds < 1 && affordable(plan.cost, context)) || shares_cells(army.model.placement()) ||
      army.board.cell_count() > small_board)
    return plan;
  return choose(std::vector{std::move(plan), plan_listed()}, {}, context);
}

Plan<Rational> plan_variance(const Problem& army, const Context& context) {
  const Plan<Rational> mean = plan_mean(army, {}, context);
  const Plan<Rational> square = army.blocking || must_list(army, context)
                                    ? plan_moment_by_listing(army, 2, context)
                                    : plan_unblocked_second_moment(army);
  return {square.method, mean.cost + square.cost, [=](const Context& running) {
            const Rational first = mean.run(running);
            return Rational(square.run(running) - first * first);
          }};
}

}  // namespace safesquares::armies
