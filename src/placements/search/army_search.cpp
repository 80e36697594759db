// Searches and lists for several kinds of piece, from a walk over every placement.
#include <algorithm>
#include <chrono>
#include <optional>
#include <utility>

#include "base/deadline.hpp"
#include "base/integers.hpp"
#include "placements/judge.hpp"
#include "placements/search/army_walk.hpp"
#include "placements/search/methods.hpp"

namespace safesquares {
namespace {

/// The index in `findings` of the placements that meet the goal.
std::size_t best_row(const ArmyFindings& findings, SearchGoal goal) {
  std::size_t safe = goal == SearchGoal::safest ? findings.size() - 1 : 0;
  while (safe > 0 && findings[safe].count == 0) --safe;
  return safe;
}

/// The outcome has no counts, and is unproven. The walk has `ended` if it was not interrupted.
SearchOutcome best_so_far(const SearchTask& task, const ArmyFindings& findings, bool ended) {
  const Problem& army = task.problem;
  const std::size_t safe = best_row(findings, task.goal);
  SearchOutcome outcome;
  outcome.p = army.p;
  if (findings[safe].count > 0) {
    outcome.witness = cells_in_order(Grid(army.board), findings[safe].first);
    if (task.goal != SearchGoal::peaceful) outcome.safe = safe;
  }
  if (task.goal == SearchGoal::safest) {
    const Integer occupied = attacks_own_cell(army.model.own_cell()) ? army.p : 0;
    outcome.lower = safe;
    outcome.upper = ended ? Integer(safe) : Integer(army.board.cell_count() - occupied);
  }
  return outcome;
}

bool ends_at_first(const SearchTask& task) { return task.goal != SearchGoal::safest && !wants_count(task); }

/// Whether the first tenth of a second or so of the walk meets a placement.
bool is_soon_met(const SearchTask& task, const Context& context) {
  const auto max_visits = static_cast<std::uint64_t>(5'000'000 / task.problem.board.cell_count());
  ArmyFindings findings;
  WorkCounter work(context.with_progress({}), 0);
  walk_army(task.problem, {.goal = task.goal, .first_only = true, .max_visits = max_visits}, findings, work);
  return findings.front().count > 0;
}

/// The outcome is unproven if the context is stopped.
SearchOutcome search_until_stopped(const SearchTask& task, WorkCounter& work) {
  ArmyFindings findings;
  bool ended = false;
  try {
    walk_army(task.problem, {.goal = task.goal, .first_only = ends_at_first(task)}, findings, work);
    ended = true;
    SearchOutcome outcome = best_so_far(task, findings, ended);
    const std::size_t safe = best_row(findings, task.goal);
    if (task.wants.classes) {
      const std::vector<SymmetryClass> symmetries = task.problem.group().classes();
      outcome.classes = count_classes(symmetries, findings[safe].count, [&](std::size_t index) {
        ArmyFindings fixed;
        walk_army(task.problem, {task.goal, symmetries[index].member}, fixed, work);
        return Integer(fixed[safe].count);
      });
    }
    if (task.wants.placements) outcome.placements = findings[safe].count;
    outcome.proven = true;
    return outcome;
  } catch (const Interrupted&) {
    SearchOutcome outcome = best_so_far(task, findings, ended);
    outcome.proven = ends_at_first(task) && outcome.witness;
    return outcome;
  }
}

}  // namespace

Plan<SearchOutcome> plan_army_search(const SearchTask& task, const Context& context) {
  const Cost whole = army_walk_cost(task.problem, task.goal, context);
  Cost cost = whole;
  if (task.time_limit) {
    cost.seconds = std::min({cost.seconds, *task.time_limit, longest_counted_limit});
  } else if (cost.seconds > 1 && ends_at_first(task) && affordable({0, cost.bytes}, context) &&
             is_soon_met(task, context)) {
    cost.seconds = 0.1;
  }
  return {"listing", cost, [=](const Context& running) {
            std::optional<Deadline> limit;
            if (task.time_limit) limit.emplace(running, std::chrono::duration<double>(*task.time_limit));
            WorkCounter work(limit ? limit->context().with_progress({}) : running, whole.seconds);
            SearchOutcome outcome = search_until_stopped(task, work);
            if (!task.wants.witness) outcome.witness.reset();
            if (!outcome.proven && running.stop_requested()) throw SearchInterrupted::with_outcome(outcome);
            return outcome;
          }};
}

Plan<std::vector<CellList>> plan_army_listing(const SearchTask& task, const Context& context) {
  Cost cost = army_walk_cost(task.problem, task.goal, context);
  // One walk learns how long the list is, and a second keeps it.
  cost.seconds *= 2;
  return {"listing", cost, [=](const Context& running) {
            ArmyFindings findings;
            WorkCounter work(running, cost.seconds);
            walk_army(task.problem, {task.goal}, findings, work);
            const std::size_t safe = best_row(findings, task.goal);
            check_list_size(findings[safe].count, approximate(task.problem.p), running);
            walk_army(task.problem, {.goal = task.goal, .kept_safe = safe}, findings, work);
            return std::move(findings[safe].kept);
          }};
}

}  // namespace safesquares
