#include "expectation/mean_plan.hpp"

#include <memory>
#include <utility>
#include <vector>

#include "board/checks.hpp"
#include "census/census_plan.hpp"
#include "census/cones.hpp"
#include "census/pairs/pair_plan.hpp"
#include "expectation/live_entries.hpp"
#include "expectation/moment_mean.hpp"
#include "expectation/polynomial_mean.hpp"

namespace safesquares {

namespace {

std::vector<Plan<Rational>> exact_mean_plans(const Board& board, const Piece& piece, const Draw& draw,
                                             const Model& model, const CensusPlan& census,
                                             const Context& context) {
  std::vector<Plan<Rational>> plans;
  plans.push_back({census.method, census.cost + miss_sum_cost(census.shape, draw, context),
                   [draw, run = census.run](const Context& running) {
                     return miss_sum(run(running), draw, 1, running);
                   }});
  if (forced_method(context, census_methods())) return plans;
  const double to_beat = rival_seconds(plans, "polynomial", mean_methods(), context);
  if (auto plan = plan_polynomial_mean(board, piece, draw, model, to_beat, context))
    plans.push_back(*std::move(plan));
  return plans;
}

Plan<Real> plan_mean_by_intervals(const CensusPlan& census, const Draw& draw, Precision precision) {
  const Cost cost = census.cost + miss_sum_interval_cost(census.shape, draw, precision);
  return {census.method, cost, [cost, draw, run = census.run](const Context& running) {
            return real_miss_sum(run(running), draw, 1, cost, running);
          }};
}

}  // namespace

std::span<const std::string_view> mean_methods() {
  static const std::vector<std::string_view> methods = [] {
    std::vector<std::string_view> names(census_methods().begin(), census_methods().end());
    names.insert(names.end(), {"moments", "polynomial"});
    return names;
  }();
  return methods;
}

std::optional<Rational> certain_share(const HistogramShape& shape, const Draw& draw, const Context& context) {
  if (forced_method(context, mean_methods()) || forced_method(context, pair_methods())) return std::nullopt;
  if (draw.pieces.is_zero()) return Rational(1);
  if (shape.least > most_missable(draw)) return Rational(0);
  return std::nullopt;
}

Plan<Rational> plan_exact_mean(const Board& board, const Piece& piece, const Integer& p, const Model& model,
                               const Context& context) {
  check_piece_count(board, p, model);
  const Draw draw{board.cell_count(), p, model.placement()};
  const CensusPlan census = plan_census({board, piece, model}, context);
  if (const auto share = certain_share(census.shape, draw, context)) return plan_known(*share);
  return choose(exact_mean_plans(board, piece, draw, model, census, context), mean_methods(), context);
}

Plan<Real> plan_real_mean(const Board& board, const Piece& piece, const Integer& p, int digits,
                          const Model& model, const Context& context) {
  check_piece_count(board, p, model);
  check_digits(digits);
  const Draw draw{board.cell_count(), p, model.placement()};
  const CensusPlan census = plan_census({board, piece, model}, context);
  if (const auto share = certain_share(census.shape, draw, context)) return plan_known(to_real(*share));
  const Precision precision = precision_for_digits(digits);
  const std::vector<Plan<Rational>> fractions = exact_mean_plans(board, piece, draw, model, census, context);
  std::vector<Plan<Real>> plans;
  if (!by_definition(context)) plans.push_back(plan_mean_by_intervals(census, draw, precision));
  // With very many digits, or very few pieces, the fraction is the shorter way.
  for (const Plan<Rational>& fraction : fractions) {
    plans.push_back(then(fraction, [](const Rational& value) { return to_real(value); }));
    plans.back().cost.bytes += 8 * static_cast<double>(precision);
  }
  if (auto moments = plan_mean_by_moments(CensusJob({board, piece, model}, context), p, digits, model,
                                          rival_seconds(plans, "moments", mean_methods(), context))) {
    moments->run = [by_moments = *moments,
                    fraction = choose(fractions, {}, context)](const Context& running) {
      Real value = by_moments.run(running);
      value.exact = [=] {
        admit_extra(fraction.cost, by_moments.cost, running, "the fraction that settles a tie");
        return fraction.run(running);
      };
      return value;
    };
    plans.push_back(*std::move(moments));
  }
  return choose(std::move(plans), mean_methods(), context);
}

Plan<Value> plan_miss_chance(const Integer& attackers, const Draw& draw, Want want, const Context& context) {
  const HistogramShape shape{attackers, attackers};
  if (want.exact) {
    return {"auto", miss_sum_cost(shape, draw, context),
            [=](const Context& running) { return Value(miss_chance(attackers, draw, running)); }};
  }
  const Cost cost = miss_sum_interval_cost(shape, draw, precision_for_digits(want.digits));
  return {"auto", cost, [=](const Context& running) {
            return Value(real_miss_sum(single_entry(attackers), draw, 0, cost, running));
          }};
}

}  // namespace safesquares
