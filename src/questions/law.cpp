// The catalogue's cumulants and cover times, and the public functions of law.hpp.
#include "safesquares/law.hpp"

#include <algorithm>

#include "expectation/cumulants.hpp"
#include "expectation/mean.hpp"
#include "placements/distribution/domination.hpp"
#include "questions/catalogue.hpp"
#include "questions/rival_plans.hpp"

namespace safesquares {
namespace {

template <CumulantOf Of>
Plan<std::vector<Value>> cumulants_of_orders(const Question& q, const std::vector<int>& orders,
                                             Accuracy accuracy, const Context& context) {
  if (std::ranges::max(orders) > 2) return plan_cumulants(q.problem(), Of, orders, context);
  // The mean and the variance reach much further than the distribution.
  std::vector<Plan<Value>> plans;
  Cost cost;
  for (const int order : orders) {
    const std::string name =
        std::string(order == 1 ? "mean" : "variance") + (Of == CumulantOf::count ? "-count" : "");
    cost = cost + plans.emplace_back(plan_value(find_quantity(name), q, accuracy, context)).cost;
  }
  return {plans.back().method, cost, [plans](const Context& running) {
            std::vector<Value> values;
            values.reserve(plans.size());
            for (const Plan<Value>& plan : plans) values.push_back(plan.run(running));
            return values;
          }};
}

template <CumulantOf Of>
Plan<Value> one_cumulant(const Question& q, Accuracy accuracy, const Context& context) {
  return then(cumulants_of_orders<Of>(q, {q.order}, accuracy, context),
              [](const std::vector<Value>& values) { return values.front(); });
}

template <Rational CoverTime::*Wanted>
Plan<Value> of_cover_time(const Question& q, Accuracy /*accuracy*/, const Context& context) {
  return then(plan_cover_time(q.problem(), context),
              [](const CoverTime& time) { return Value(time.*Wanted); });
}

}  // namespace

std::vector<Quantity> law_quantities() {
  using enum CumulantOf;
  constexpr RequiredInputs of_order = needs::army_or_coin.with_index(needs::Index::order);
  return {
      {.name = "cumulant",
       .meaning = "cumulant of the safe proportion",
       .needs = of_order,
       .plan = one_cumulant<proportion>,
       .has_cheaper_digits = true,
       .plan_orders = cumulants_of_orders<proportion>},
      {.name = "cumulant-count",
       .meaning = "cumulant of the number of safe cells",
       .needs = of_order,
       .plan = one_cumulant<count>,
       .has_cheaper_digits = true,
       .plan_orders = cumulants_of_orders<count>},
      {"cover", "expected number of random pieces until no cell is safe", needs::cover,
       of_cover_time<&CoverTime::mean>},
      {"cover-variance", "variance of the number of pieces until no cell is safe", needs::cover,
       of_cover_time<&CoverTime::variance>},
  };
}

Rational mean_attacked(const Board& board, const Piece& piece, const Integer& p, const Integer& attacked,
                       const Model& model, const Context& context) {
  check_attacked(attacked);
  const Plan<Value> plan = plan_mean({board, piece, p, model}, {.exact = true}, context, attacked);
  return *execute(plan, context, "the exact mean").fraction();
}

Rational cumulant(const Board& board, const Piece& piece, const Integer& p, int order, const Model& model,
                  const Context& context) {
  if (order < 1) throw InputError("a cumulant needs an order of 1 or more");
  const Question question{
      .piece = piece, .k = board.dimension(), .model = model, .board = board, .p = p, .order = order};
  const Plan<Value> plan = one_cumulant<CumulantOf::proportion>(question, {.exact = true}, context);
  return *execute(plan, context, "the cumulant").fraction();
}

CoverTime cover_time(const Board& board, const Piece& piece, const Model& model, const Context& context) {
  return execute(plan_cover_time({board, piece, model}, context), context, "the cover time");
}

}  // namespace safesquares
