#include "placements/count/counting_plans.hpp"

#include <algorithm>
#include <array>

#include "placements/count/schedule.hpp"

namespace safesquares {

std::span<const CountingMethod> counting_methods() {
  static constexpr std::array<CountingMethod, 4> methods{{
      {"rook-numbers", Feature::riders | Feature::planes | support::whole_board, plan_rook_numbers},
      {"pairs", support::any_piece | support::any_board, plan_pair_count},
      {"clusters", support::any_piece | support::whole_board, plan_cluster_count},
      {"frontier", schedule_support, plan_frontier_count},
  }};
  return methods;
}

std::vector<Plan<SearchOutcome>> counting_plans(const SearchTask& task, const Context& context) {
  const bool forced = forced_method(context, method_names(counting_methods())).has_value();
  const Features features = task.problem.features();
  std::vector<Plan<SearchOutcome>> plans;
  for (const CountingMethod& method : counting_methods()) {
    if (!forced && !plans.empty() && plans.back().cost.seconds < trivial_count_seconds) break;
    if (CountPlan plan = method.offer(features, task, context)) plans.push_back(*std::move(plan));
  }
  std::ranges::stable_sort(plans, {}, [](const auto& plan) { return plan.cost.seconds; });
  return plans;
}

}  // namespace safesquares
