// Distributions, searches and lists for small armies, from a walk over every placement. Classes come from
// Burnside's lemma.
#include <algorithm>
#include <chrono>
#include <optional>
#include <span>
#include <utility>

#include "base/deadline.hpp"
#include "base/integers.hpp"
#include "board/model_rules.hpp"
#include "placements/army_board.hpp"
#include "placements/distribution/distribution_plan.hpp"
#include "placements/search/army_walk.hpp"
#include "placements/search/definition.hpp"
#include "placements/search/search_plan.hpp"
#include "placements/search/tree_search.hpp"

namespace safesquares {
namespace {

Symmetry identity_of(const Problem& army) { return Group(army.board).classes().front().member; }

/// The index in `findings` of the placements that meet the goal.
std::size_t best_row(const ArmyFindings& findings, SearchGoal goal) {
  std::size_t safe = goal == SearchGoal::safest ? findings.size() - 1 : 0;
  while (safe > 0 && findings[safe].placements == 0) --safe;
  return safe;
}

/// Without counts, and unproven. The walk has `ended` if it was not interrupted.
SearchOutcome best_so_far(const Problem& army, SearchGoal goal, const ArmyFindings& findings, bool ended) {
  SearchOutcome outcome;
  outcome.p = to_int64(army.p);
  if (goal == SearchGoal::safest) {
    outcome.lower = 0;
    outcome.upper =
        army.board.cell_count() - (attacks_own_cell(army.model.own_cell()) ? to_int64(army.p) : 0);
  }
  if (findings.empty()) return outcome;
  const std::size_t safe = best_row(findings, goal);
  if (findings[safe].placements == 0) return outcome;
  const Grid grid(army.board);
  outcome.witness.emplace();
  for (const std::int64_t cell : findings[safe].first) outcome.witness->push_back(grid.cell_at(cell));
  if (goal != SearchGoal::peaceful) outcome.safe = safe;
  if (goal == SearchGoal::safest) outcome.lower = safe;
  if (goal == SearchGoal::safest && ended) outcome.upper = safe;
  return outcome;
}

Integer count_classes(const Problem& army, SearchGoal goal, const ArmyFindings& all, const Context& context) {
  const Grid grid(army.board);
  const std::size_t safe = best_row(all, goal);
  Integer fixed = all[safe].placements;
  if (fixed.is_zero()) return fixed;
  const std::vector<SymmetryClass> symmetries = Group(grid.board()).classes();
  ArmyFindings findings;
  for (const SymmetryClass& symmetry : std::span(symmetries).subspan(1)) {
    walk_placements(army, {goal}, symmetry.member, findings, context);
    fixed += symmetry.size * findings[safe].placements;
  }
  return fixed / Group(grid.board()).order();
}

bool ends_at_first(SearchGoal goal, SearchWants wants) {
  return goal != SearchGoal::safest && !wants.placements && !wants.classes;
}

/// Whether the first tenth of a second or so of the walk meets a placement.
bool is_soon_met(const Problem& army, SearchGoal goal, const Context& context) {
  const auto most_visits = static_cast<std::uint64_t>(5'000'000 / army.board.cell_count());
  ArmyFindings findings;
  walk_placements(army, {.goal = goal, .first_only = true, .most_visits = most_visits}, identity_of(army),
                  findings, context.with_threads(1));
  return findings.front().placements > 0;
}

/// Unproven if the context is stopped.
SearchOutcome search_until_stopped(const Problem& army, SearchGoal goal, SearchWants wants,
                                   const Context& context) {
  const bool first_only = ends_at_first(goal, wants);
  ArmyFindings findings;
  bool ended = false;
  try {
    walk_placements(army, {goal, first_only}, identity_of(army), findings, context);
    ended = true;
    SearchOutcome outcome = best_so_far(army, goal, findings, ended);
    if (wants.classes) outcome.classes = count_classes(army, goal, findings, context);
    if (wants.placements) outcome.placements = findings[best_row(findings, goal)].placements;
    outcome.proven = true;
    return outcome;
  } catch (const Interrupted&) {
    SearchOutcome outcome = best_so_far(army, goal, findings, ended);
    outcome.proven = first_only && outcome.witness;
    return outcome;
  }
}

}  // namespace

Plan<Distribution> plan_army_distribution(const Problem& army, const Context& context) {
  return {"listing", walk_cost(army, SearchGoal::safest, context), [=](const Context& running) {
            ArmyFindings findings;
            walk_placements(army, {SearchGoal::safest}, identity_of(army), findings, running);
            const Integer total = army.placements();
            Distribution rows;
            for (std::size_t safe = 0; safe < findings.size(); ++safe) {
              const Integer placements = findings[safe].placements;
              if (placements > 0) rows.push_back({safe, placements, fraction(placements, total)});
            }
            return rows;
          }};
}

Plan<Rational> plan_chance_by_listing(const Problem& army, const Cell& cell, const Context& context) {
  return {"listing", walk_cost(army, SearchGoal::safest, context), [=](const Context& running) {
            const Walk walk{.goal = SearchGoal::safest,
                            .only_cell = cell_numbers(army.board, std::span(&cell, 1)).front()};
            ArmyFindings findings;
            walk_placements(army, walk, identity_of(army), findings, running);
            return fraction(findings[1].placements, army.placements());
          }};
}

Plan<SearchOutcome> plan_army_search(const Problem& army, const SearchOptions& options,
                                     const Context& context) {
  check_search_options(options, army.model);
  Cost cost = walk_cost(army, options.goal, context);
  if (!options.time_limit && cost.seconds > 1 && ends_at_first(options.goal, options.wants) &&
      affordable({0, cost.bytes}, context) && is_soon_met(army, options.goal, context))
    cost.seconds = 0.1;
  if (options.time_limit) cost.seconds = std::min({cost.seconds, *options.time_limit, longest_counted_limit});
  return {"listing", cost, [=](const Context& running) {
            std::optional<Deadline> limit;
            if (options.time_limit)
              limit.emplace(running, std::chrono::duration<double>(*options.time_limit));
            SearchOutcome outcome =
                search_until_stopped(army, options.goal, options.wants, limit ? limit->context() : running);
            if (!options.wants.witness) outcome.witness.reset();
            if (!outcome.proven && running.stop_requested()) throw SearchInterrupted::with_outcome(outcome);
            return outcome;
          }};
}

Plan<std::vector<CellList>> plan_army_listing(const Problem& army, const SearchOptions& options,
                                              Listing listing, const Context& context) {
  check_search_options(options, army.model);
  Cost cost = walk_cost(army, options.goal, context);
  // One walk learns how long the list is, and a second keeps it.
  cost.seconds *= 2;
  if (listing == Listing::classes) cost = cost + ClassLeaders::cost(army.board);
  return {"listing", cost, [=, goal = options.goal](const Context& running) {
            ArmyFindings findings;
            walk_placements(army, {goal}, identity_of(army), findings, running);
            const std::size_t safe = best_row(findings, goal);
            const Integer placements = findings[safe].placements;
            admit(list_cost(placements, static_cast<double>(to_int64(army.p))), running,
                  "the list of " + brief(placements) + " placements");
            walk_placements(army, {.goal = goal, .kept_safe = safe}, identity_of(army), findings, running);
            return in_listed_order(std::move(findings[safe].kept), army.board, listing, army.counts(),
                                   running);
          }};
}

}  // namespace safesquares
