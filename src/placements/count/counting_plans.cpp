#include "placements/count/counting_plans.hpp"

#include <algorithm>
#include <array>

#include "placements/count/schedule.hpp"

namespace safesquares {
namespace {

/// The methods after so many may sample a walk while they are planned.
constexpr std::size_t quickly_planned = 4;

/// Beside a job of this length, that sampling goes unnoticed. It is brief where the walks are short.
double seconds_worth_sampling(const Board& board) { return board.cell_count() <= 100 ? 0.1 : 2; }

}  // namespace

std::span<const CountingMethod> counting_methods() {
  static constexpr std::array<CountingMethod, 6> methods{{
      {"rook-numbers", Feature::riders | Feature::planes | support::whole_board, plan_rook_numbers},
      {"pairs", support::any_piece | support::any_board, plan_pair_count},
      {"clusters", support::any_piece | support::whole_board, plan_cluster_count},
      {"frontier", schedule_support, plan_frontier_count},
      {"distribution", support::any_piece | support::any_board, plan_distribution_count},
      {"signed-sets", support::any_piece | support::any_board, plan_signed_set_count},
  }};
  return methods;
}

std::vector<Plan<SearchOutcome>> counting_plans(const SearchTask& task, const Context& context) {
  const bool forced = forced_method(context, method_names(counting_methods())).has_value();
  const Features features = task.problem.features();
  std::vector<Plan<SearchOutcome>> plans;
  for (const CountingMethod& method : counting_methods()) {
    if (&method >= &counting_methods()[quickly_planned] && method.name != context.method()) continue;
    if (!forced && !plans.empty() && plans.back().cost.seconds < trivial_count_seconds) break;
    if (CountPlan plan = method.offer(features, task, context)) plans.push_back(*std::move(plan));
  }
  std::ranges::stable_sort(plans, {}, [](const auto& plan) { return plan.cost.seconds; });
  return plans;
}

CountPlan plan_quicker_count(const SearchTask& task, double seconds, const Context& context) {
  const bool counts = wants_count(task) || task.pieces == PieceCount::optimum;
  if ((!counts && task.goal != SearchGoal::safest) || seconds < seconds_worth_sampling(task.problem.board))
    return std::nullopt;
  SearchTask without_classes = task;
  without_classes.wants = {true, false, task.wants.witness};
  const auto offer = [&](const CountingMethod& method, const SearchTask& asked, double limit) -> CountPlan {
    try {
      const CountPlan plan = method.offer(task.problem.features(), asked, context);
      return plan && plan->cost.seconds < limit && affordable({0, plan->cost.bytes}, context) ? plan
                                                                                              : std::nullopt;
    } catch (const TooLargeError&) {
      return std::nullopt;
    }
  };
  CountPlan best;
  const CountingMethod* winner = nullptr;
  for (const CountingMethod& method : counting_methods().subspan(counts ? quickly_planned : 0)) {
    const double limit = best ? best->cost.seconds : seconds;
    if (limit < trivial_count_seconds) break;
    if (CountPlan plan = offer(method, without_classes, limit)) {
      best = std::move(plan);
      winner = &method;
    }
  }
  // The classes cost the same by either method, so they are planned once.
  return best && task.wants.classes ? offer(*winner, task, seconds) : best;
}

}  // namespace safesquares
