#include "placements/count/counting_plans.hpp"

#include <algorithm>
#include <array>

#include "placements/count/methods.hpp"

namespace safesquares {

bool asks_for_few_peaceful(const SearchTask& task, int least, int most) {
  return task.goal == SearchGoal::peaceful && task.pieces == PieceCount::given && task.problem.p >= least &&
         task.problem.p <= most;
}

namespace {

constexpr double trivial_seconds = 0.02;

CountPlan plan_rook_numbers(const SearchTask& task, const Context& context) {
  CountPlan rooks = plan_rook_count(task, context);
  return rooks ? rooks : plan_bishop_count(task, context);
}

CountPlan plan_pair_count(const SearchTask& task, const Context& context) {
  CountPlan sums = plan_pair_sums(task, context);
  if (sums && sums->cost.seconds < trivial_seconds) return sums;
  CountPlan census = plan_pair_census_count(task, context);
  if (!sums || !census) return sums ? sums : census;
  return choose(std::vector{*sums, *census}, {}, context);
}

}  // namespace

CountingRows::operator std::span<const std::string_view>() const {
  static const std::vector<std::string_view> names = method_names(*this);
  return names;
}

CountingRows counting_methods() {
  using namespace support;
  static constexpr std::array<CountingRow, 4> methods{{
      {{"rook-numbers", Feature::riders | Feature::planes | box_or_torus, plan_rook_numbers}},
      {{"pairs", symmetric_pieces | box_or_torus, plan_pair_count}},
      {{"clusters", symmetric_pieces | box_or_torus, plan_cluster_count}},
      {{"frontier", short_steps | box_or_torus, plan_frontier_count}},
  }};
  return {methods};
}

std::vector<Plan<SearchOutcome>> counting_plans(const SearchTask& task, const Context& context) {
  const bool forced = forced_method(context, method_names(counting_methods())).has_value();
  const Features features = task.problem.features();
  std::vector<Plan<SearchOutcome>> plans;
  for (const CountingMethod& method : counting_methods()) {
    if (!forced && !plans.empty() && plans.back().cost.seconds < trivial_seconds) break;
    if (CountPlan plan = method.offer(features, task, context)) plans.push_back(*std::move(plan));
  }
  std::ranges::stable_sort(plans, {}, [](const auto& plan) { return plan.cost.seconds; });
  return plans;
}

}  // namespace safesquares
