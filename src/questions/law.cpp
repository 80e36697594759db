// The catalogue's cumulants and cover times.
#include "expectation/cumulants.hpp"
#include "questions/catalogue.hpp"

namespace safesquares {
namespace {

template <CumulantOf Of>
Plan<std::vector<Value>> cumulants_of_orders(const Question& q, const std::vector<int>& orders,
                                             Accuracy accuracy, const Context& context) {
  return plan_cumulants(q.problem(), Of, orders, accuracy, context);
}

template <CumulantOf Of>
Plan<Value> one_cumulant(const Question& q, Accuracy accuracy, const Context& context) {
  return then(cumulants_of_orders<Of>(q, {q.order}, accuracy, context),
              [](const std::vector<Value>& values) { return values.front(); });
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
  };
}

}  // namespace safesquares
