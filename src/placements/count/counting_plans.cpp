#include "placements/count/counting_plans.hpp"

#include <algorithm>
#include <array>

#include "placements/count/methods.hpp"

namespace safesquares {

bool asks_for_few_peaceful(const SearchTask& task, int least, int most) {
  return task.goal == SearchGoal::peaceful && task.pieces == PieceCount::given && task.problem.p >= least &&
         task.problem.p <= most;
}

std::span<const std::string_view> counting_methods() {
  static constexpr std::array<std::string_view, 4> methods{"rook-numbers", "pairs", "clusters", "frontier"};
  return methods;
}

std::vector<Plan<SearchOutcome>> counting_plans(const SearchTask& task, const Context& context) {
  // Planning the other methods would take longer than such a job.
  constexpr double trivial_seconds = 0.02;
  const bool forced = forced_method(context, counting_methods()).has_value();
  std::vector<Plan<SearchOutcome>> plans;
  for (const auto plan_method : {plan_rook_count, plan_bishop_count, plan_pair_sums, plan_pair_census_count,
                                 plan_cluster_count, plan_frontier_count}) {
    if (!forced && !plans.empty() && plans.back().cost.seconds < trivial_seconds) break;
    if (CountPlan plan = plan_method(task, context)) plans.push_back(*std::move(plan));
  }
  // A forced method takes the first plan of its name.
  std::ranges::stable_sort(plans, {}, [](const auto& plan) { return plan.cost.seconds; });
  return plans;
}

}  // namespace safesquares
