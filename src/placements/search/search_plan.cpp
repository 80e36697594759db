#include "placements/search/search_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "base/deadline.hpp"
#include "base/integers.hpp"
#include "board/board.hpp"
#include "board/methods.hpp"
#include "placements/attack_graph.hpp"
#include "placements/changed_moves.hpp"
#include "placements/count/counting_plans.hpp"
#include "placements/count/schedule.hpp"
#include "placements/judge.hpp"
#include "placements/search/bounds.hpp"
#include "placements/search/methods.hpp"

namespace safesquares {
namespace {

using SearchPlan = Plan<SearchOutcome>;

/// A job this short is done while planning, or taken without planning its rivals.
constexpr double negligible_seconds = 0.1;
/// The local search that a witness may take, once its count is known.
constexpr double witness_seconds = 5;

/// The search on the graph and the definition support all this. The army's walk serves the rest, and cannot
/// be forced; since it visits every placement, it stands for "definition" too.
constexpr Features any_single_kind = support::any_piece | support::any_board;
constexpr Method<std::optional<SearchPlan>(const SearchTask&, const Context&)> direct_method{
    "local-search", any_single_kind, plan_direct_placement};

bool is_forced(const Context& context) { return forced_method(context, search_methods()).has_value(); }
bool forces_count(const Context& context) {
  return forced_method(context, method_names(counting_methods())).has_value();
}
bool is_negligible(const SearchPlan& plan, const Context& context) {
  return plan.cost.seconds < negligible_seconds && affordable(plan.cost, context);
}

/// The task of a problem that only the army's walk supports, and otherwise nothing.
std::optional<SearchTask> army_task(const Problem& problem, const SearchOptions& options,
                                    const Context& context) {
  if (any_single_kind.includes(problem.features())) return std::nullopt;
  check_supported(problem.features(), any_single_kind | support::armies, "a search");
  if (is_forced(context) && !by_definition(context))
    throw InputError("a mixed army has only one method, which visits its placements; use auto");
  check_search_options(options, problem.model);
  return SearchTask{options.goal, problem, PieceCount::given, options.wants, options.time_limit};
}

/// The proven outcome of a task that no placement meets.
SearchOutcome no_placement() { return {{}, {}, 0, 0, {}, {}, {}, true}; }

SearchPlan already_found(std::string method, const SearchOutcome& outcome) {
  return {std::move(method), {}, [=](const Context& /*running*/) { return outcome; }};
}

/// The task for one kind of piece. It is empty for more pieces than cells.
std::optional<SearchTask> checked_task(const Problem& problem, const SearchOptions& options) {
  check_search_options(options, problem.model);
  const Integer p = options.pieces == PieceCount::given ? options.p : 0;
  if (options.goal != SearchGoal::safest && p > problem.board.cell_count()) return std::nullopt;
  check_piece_count(problem.board, p, problem.model);
  // Of all that is asked about peace, only the classes depend on who attacks whom.
  const bool mutual = options.goal == SearchGoal::peaceful && !options.wants.classes;
  return SearchTask{options.goal, (mutual ? with_mutual_attack(problem) : problem).with_p(p), options.pieces,
                    options.wants, options.time_limit};
}

/// The outcome is plain where there are no pieces, or more than cells.
std::optional<SearchOutcome> outcome_without_search(const std::optional<SearchTask>& task,
                                                    const Context& context) {
  if (task && (task->pieces != PieceCount::given || task->problem.p > 0 || by_definition(context)))
    return std::nullopt;
  if (!task || task->goal == SearchGoal::dominating) return no_placement();
  return SearchOutcome{{}, task->problem.board.cell_count(), 1, 1, std::vector<Cell>(), {}, {}, true};
}

/// Plans the search for an optimum or a witness alone.
SearchPlan plan_without_counting(const SearchTask& task, const Context& context) {
  const bool forces_direct = context.method() == direct_method.name;
  const bool forces_tree = is_forced(context) && !forces_direct && has_graph(task.problem.board);
  const auto direct =
      forces_tree ? std::nullopt : direct_method.offer(task.problem.features(), task, context);
  if (direct && (forces_direct || !has_graph(task.problem.board))) return *direct;
  if (direct && is_negligible(*direct, context)) {
    const SearchOutcome outcome = direct->run(context);
    if (outcome.proven) return already_found(direct->method, outcome);
  }
  return plan_graph_search(task, context);
}

/// Looks briefly for one of the placements that a counting method has counted.
std::optional<std::vector<Cell>> find_witness(SearchTask task, const SearchOutcome& counted,
                                              const Context& context) {
  if (task.pieces == PieceCount::optimum ||
      (task.pieces == PieceCount::any && task.goal == SearchGoal::peaceful)) {
    task.pieces = PieceCount::given;
    task.problem = task.problem.with_p(counted.p.value_or(1));
  }
  if (task.goal == SearchGoal::peaceful) task.problem = with_mutual_attack(task.problem);
  task.wants = {false, false, true};
  task.time_limit.reset();
  task.max_local_seconds = witness_seconds;
  task.known_safe = counted.safe;
  try {
    // A placement exists, so the estimate of ruling one out is beside the point.
    const Context forced = context.with_force();
    SearchOutcome found = execute(plan_without_counting(task, forced), forced, "the witness");
    // A local search may stop short of the optimum that was counted.
    if (task.goal == SearchGoal::safest && found.safe != counted.safe) return std::nullopt;
    return std::move(found.witness);
  } catch (const TooLargeError&) {
    return std::nullopt;
  }
}

/// Adds the witness to a counting method, which leaves that to the dispatcher.
SearchPlan with_witness(const SearchTask& task, SearchPlan plan) {
  plan.run = [task, run = std::move(plan.run)](const Context& running) {
    SearchOutcome outcome = run(running);
    const bool exists = task.pieces == PieceCount::optimum ? outcome.p.has_value()
                                                           : outcome.placements > 0 || outcome.classes > 0;
    try {
      if (task.wants.witness && exists && !outcome.witness)
        outcome.witness = find_witness(task, outcome, running);
    } catch (const Interrupted&) {
      outcome.proven = false;
      if (task.pieces == PieceCount::optimum) outcome.lower = outcome.upper = outcome.p;
      throw SearchInterrupted::with_outcome(outcome);
    }
    outcome.proven = true;
    return outcome;
  };
  return plan;
}

/// A tree's estimate is a sample, and may be far too low; and the relaxation keeps its placements, which a
/// count by structure does not. Neither plan supplies the witness, which thus does not depend on the clock.
SearchPlan tree_or_count(const SearchTask& task, SearchPlan tree, const SearchPlan& count) {
  const auto settled = [](SearchOutcome outcome) {
    if (!outcome.proven) throw TooLargeError("the tree has not settled the question");
    outcome.witness.reset();
    return outcome;
  };
  return with_witness(task, with_fallback(then(std::move(tree), settled), count, "the count"));
}

/// Without its graph, a tree's count is taken to try every placement. That is only a bound on its time, so a
/// refusal gives the reason in its place.
void refuse_unestimated_count(const SearchTask& task, Cost cost, const Context& context) {
  if (!affordable({0, cost.bytes}, context) || affordable(cost, context) ||
      graph_is_quick(task.problem, context))
    return;
  const std::string reason = fmt::format(
      "the board has {} cells, too many to estimate what a search would prune, "
      "and the placements are too many to try",
      brief(task.problem.board.cell_count()));
  refuse_for_time(cost, reason);
}

/// Without its graph or under a time limit, the search for an optimum has no estimate, so a count is worth
/// having in reserve.
void add_quicker_count(std::vector<SearchPlan>& plans, const std::optional<SearchPlan>& tree,
                       const SearchTask& task, const Context& context) {
  double seconds = hopeless_seconds;
  const auto compare = [&](const SearchPlan& plan) {
    if (affordable({0, plan.cost.bytes}, context)) seconds = std::min(seconds, plan.cost.seconds);
  };
  std::ranges::for_each(plans, compare);
  if (tree && (wants_count(task) || (!task.time_limit && graph_is_quick(task.problem, context))))
    compare(*tree);
  if (CountPlan count = plan_quicker_count(task, seconds, context)) plans.push_back(*std::move(count));
}

SearchPlan choose_search(const SearchTask& task, const Context& context) {
  if (by_definition(context)) return plan_search_by_definition(task, context);
  std::vector<SearchPlan> plans;
  const bool may_count = wants_count(task) || task.pieces == PieceCount::optimum ||
                         (task.goal == SearchGoal::safest && forces_count(context));
  if (may_count) plans = counting_plans(task, context);
  const auto is_quick = [&](const SearchPlan& plan) { return is_negligible(plan, context); };
  const bool tree_may_win =
      is_forced(context) ? !forces_count(context) : std::ranges::none_of(plans, is_quick);
  std::optional<SearchPlan> tree;
  const auto plan_tree = wants_count(task) ? plan_graph_search : plan_without_counting;
  if ((plans.empty() || tree_may_win) && has_graph(task.problem.board)) tree = plan_tree(task, context);
  if (!is_forced(context)) add_quicker_count(plans, tree, task, context);
  if (plans.empty() && !tree) tree = plan_tree(task, context);
  if (tree && plans.empty() && may_count) {
    refuse_without_frontier(task.goal, task.problem, tree->cost, context);
    if (wants_count(task)) refuse_unestimated_count(task, tree->cost, context);
  }
  if (tree && !plans.empty() && !is_forced(context)) {
    const SearchPlan fallback = choose(plans, search_methods(), context);
    if (affordable(fallback.cost, context)) tree = tree_or_count(task, std::move(*tree), fallback);
  }
  for (SearchPlan& plan : plans) plan = with_witness(task, std::move(plan));
  if (tree) plans.push_back(std::move(*tree));
  return choose(std::move(plans), search_methods(), context);
}

/// Finds the optimum or a witness first, and then what the chosen method adds in the time that is left.
SearchOutcome run_within_limit(const SearchTask& task, const std::optional<SearchPlan>& first,
                               const std::optional<SearchPlan>& whole, const Context& context) {
  const double seconds = task.time_limit.value_or(0);
  const Deadline limit(context.with_progress({}), std::chrono::duration<double>(seconds));
  SearchOutcome known;
  try {
    const bool whole_may_finish = whole && whole->cost.seconds < seconds * context.threads();
    const Deadline share(
        limit.context(),
        std::chrono::duration<double>(whole_may_finish ? std::min(seconds / 4, 1 + 4 * whole->cost.seconds)
                                                       : seconds));
    if (first) known = first->run(share.context());
  } catch (const SearchInterrupted& stopped) {
    known = stopped.outcome();
  } catch (const Interrupted&) {
    // The graph was not ready, so nothing is known.
  }
  if (known.proven && !known.witness) return no_placement();
  if (known.proven && !wants_count(task)) return known;
  try {
    limit.context().throw_if_stopped();
    if (whole) return whole->run(limit.context());
  } catch (const Interrupted&) {
    // An unfinished count is left empty.
  } catch (const TooLargeError&) {
    // So is one that has outgrown the memory, if the row has something else to show.
    if (!known.witness) throw;
  }
  known.proven = false;
  if (context.stop_requested()) throw SearchInterrupted::with_outcome(known);
  return known;
}

SearchPlan plan_within_limit(const SearchTask& task, const Context& context) {
  SearchTask uncounted = task;
  uncounted.wants = {false, false, true};
  std::optional<SearchPlan> first;
  std::optional<SearchPlan> whole;
  // Either stage may be out of reach for its size, but not both.
  const auto try_to_plan = [&](std::optional<SearchPlan>& stage, auto make) {
    try {
      SearchPlan plan = make();
      check_resource_limits({0, plan.cost.bytes}, context, "the search");
      stage = std::move(plan);
    } catch (const TooLargeError&) {
      if (&stage == &whole && !first) throw;
    }
  };
  // A forced count gets no help from a search, whose answer would pass for its own.
  if (!by_definition(context) && !forces_count(context) && task.pieces != PieceCount::any)
    try_to_plan(first, [&] { return plan_without_counting(uncounted, context); });
  const auto is_in_time = [&](const SearchPlan& plan) {
    return plan.cost.seconds < task.time_limit.value_or(0) * context.threads();
  };
  if (!first || is_forced(context) || std::ranges::any_of(counting_plans(task, context), is_in_time) ||
      (task.goal == SearchGoal::safest && plan_quicker_count(task, task.time_limit.value_or(0), context))) {
    // Forced, because under a time limit a slow method that fits is better than a refusal for memory.
    try_to_plan(whole, [&] { return choose_search(task, context.with_force()); });
  } else if (wants_count(task)) {
    // A tree's count waits for the first stage anyway, and planning it takes time that the limit must cover.
    whole = SearchPlan{"branch-and-bound", {HUGE_VAL, first->cost.bytes}, [=](const Context& running) {
                         return execute(choose_search(task, running), running, "the count");
                       }};
  }
  if (first && whole && !wants_count(task) && first->method == whole->method) whole.reset();
  const double bytes = std::max(first ? first->cost.bytes : 0, whole ? whole->cost.bytes : 0);
  const double seconds =
      std::min({task.time_limit.value_or(0), longest_counted_limit, whole ? whole->cost.seconds : HUGE_VAL});
  return {"time-limit", {seconds, bytes}, [=](const Context& running) {
            return run_within_limit(task, first, whole, running.with_force());
          }};
}

/// Judges the witness by another route than the one that found it, unless that would take long.
void check_witness(const SearchTask& task, const SearchOutcome& outcome) {
  constexpr Cost max_check{0.5, 1e7};
  if (!outcome.witness || bit_length(box_cell_count(task.problem.board)) > 60) return;
  // The job's own context may have been stopped.
  const Context context;
  const CellList cells = cell_numbers(task.problem.board, *outcome.witness);
  const bool peaceful = task.goal == SearchGoal::peaceful;
  const auto plan = plan_verdict(task.problem, cells, context, {!peaceful, peaceful});
  const bool is_true = plan.cost.seconds > max_check.seconds || plan.cost.bytes > max_check.bytes ||
                       (peaceful ? plan.run(context).peaceful : plan.run(context).safe == outcome.safe);
  if (!is_true || (outcome.p && outcome.p != cells.size()))
    throw InternalError("a witness does not meet its goal");
}

/// Adds what the methods leave to the dispatcher, checks the witness, and drops what is not wanted.
SearchOutcome completed(const SearchOptions& options, const std::optional<SearchTask>& task,
                        SearchOutcome outcome) {
  if (options.pieces == PieceCount::given) outcome.p = options.p;
  if (options.pieces == PieceCount::any) outcome.p.reset();
  if (options.goal == SearchGoal::peaceful) outcome.safe.reset();
  const bool exists = outcome.witness || outcome.placements > 0 || outcome.classes > 0 ||
                      (options.pieces == PieceCount::optimum && outcome.p);
  if (options.goal == SearchGoal::dominating)
    outcome.safe = exists ? std::optional<Integer>(0) : std::nullopt;
  if (outcome.proven && options.goal == SearchGoal::safest) outcome.lower = outcome.upper = outcome.safe;
  if (outcome.proven && options.pieces == PieceCount::optimum) outcome.lower = outcome.upper = outcome.p;
  if (!outcome.proven && task) add_plain_bounds(*task, outcome);
  if (task) check_witness(*task, outcome);
  if (outcome.proven && !exists) outcome.placements = outcome.classes = 0;
  if (!options.wants.placements) outcome.placements.reset();
  if (!options.wants.classes) outcome.classes.reset();
  if (!options.wants.witness) outcome.witness.reset();
  return outcome;
}

}  // namespace

std::span<const std::string_view> search_methods() {
  static const std::vector<std::string_view> names = [] {
    std::vector<std::string_view> all = method_names(counting_methods());
    // The search on the graph takes the name "linear-programming" or "portable" where it goes that way.
    all.insert(all.begin(), {"branch-and-bound", "linear-programming", direct_method.name});
    all.insert(all.end(), {"portable", "definition"});
    return all;
  }();
  return names;
}

void check_search_options(const SearchOptions& options, const Model& model) {
  if (shares_cells(model.placement())) {
    throw InputError(
        "independent placement has no meaning in a search, which tries distinct cells; leave it out");
  }
  if (options.goal == SearchGoal::peaceful && !attacks_own_cell(model.own_cell())) {
    throw InputError(
        "ignoring a piece's own cell has no meaning for peaceful placements, which count no safe cells; "
        "leave it out");
  }
  if (options.goal == SearchGoal::safest && options.pieces != PieceCount::given)
    throw InputError("the safest placements need a number of pieces");
  if (options.time_limit && (std::isnan(*options.time_limit) || *options.time_limit <= 0))
    throw InputError("a time limit must be above 0 seconds");
}

Plan<SearchOutcome> plan_search(const Problem& problem, const SearchOptions& options,
                                const Context& context) {
  if (const auto army = army_task(problem, options, context)) return plan_army_search(*army, context);
  const std::optional<SearchTask> task = checked_task(problem, options);
  if (const auto outcome = outcome_without_search(task, context))
    return already_found("definition", completed(options, task, *outcome));
  SearchPlan plan =
      options.time_limit ? plan_within_limit(task.value(), context) : choose_search(task.value(), context);
  plan.run = [options, task, run = std::move(plan.run)](const Context& running) {
    SearchOutcome outcome;
    try {
      outcome = run(running);
    } catch (const SearchInterrupted& stopped) {
      throw SearchInterrupted::with_outcome(completed(options, task, stopped.outcome()));
    } catch (const Interrupted&) {
      throw SearchInterrupted::with_outcome(completed(options, task, {}));
    }
    if (!outcome.proven && !options.time_limit)
      throw TooLargeError("local search has not settled the question, and an exhaustive one is out of reach");
    return completed(options, task, outcome);
  };
  return plan;
}

Plan<std::vector<CellList>> plan_listing(const Problem& problem, const SearchOptions& options,
                                         Listing listing, const Context& context) {
  if (const auto army = army_task(problem, options, context))
    return in_listed_order(plan_army_listing(*army, context), problem, listing);
  if (options.time_limit)
    throw InputError("a list of placements takes no time limit, as a part of it would pass for the whole");
  const std::optional<SearchTask> task = checked_task(problem, options);
  if (const auto outcome = outcome_without_search(task, context)) {
    return {"definition", {}, [=](const Context& /*running*/) {
              return std::vector<CellList>(outcome->witness ? 1 : 0);
            }};
  }
  auto plan = by_definition(context) ? plan_listing_by_definition(task.value(), context)
                                     : plan_graph_listing(task.value(), context);
  if (is_forced(context) && context.method() != plan.method) {
    throw InputError(
        fmt::format("the method '{}' cannot list these placements; use auto, or a method such as {}",
                    context.method(), plan.method));
  }
  if (!by_definition(context)) refuse_unestimated_count(task.value(), plan.cost, context);
  // A quick count refuses a list that is too long, which the tree would learn only from its own count.
  SearchTask counting = task.value();
  counting.wants = {true, false, false};
  const std::vector<SearchPlan> quick = counting_plans(counting, context);
  if (!quick.empty() && is_negligible(quick.front(), context)) {
    const SearchOutcome counted = quick.front().run(context);
    const Integer pieces = options.pieces == PieceCount::any ? Integer(problem.board.cell_count() / 2)
                                                             : counted.p.value_or(options.p);
    plan.cost = plan.cost + list_cost(counted.placements.value_or(0), approximate(pieces));
  }
  return in_listed_order(std::move(plan), problem, listing);
}

SearchOutcome search_placements(const Board& board, const Piece& piece, const SearchOptions& options,
                                const Model& model, const Context& context) {
  return execute(plan_search(Problem(board, piece, model), options, context), context, "the search");
}

void list_placements(const Board& board, const Piece& piece, const SearchOptions& options, Listing listing,
                     const std::function<void(const std::vector<Cell>&)>& visit, const Model& model,
                     const Context& context) {
  for (const CellList& cells :
       execute(plan_listing(Problem(board, piece, model), options, listing, context), context, "the list")) {
    context.throw_if_stopped();
    visit(cells_in_order(Grid(board), cells));
  }
}

SearchResult search_safest(const Board& board, const Piece& piece, const Integer& p, const Model& model,
                           const Context& context) {
  return result_of(
      search_placements(board, piece, {SearchGoal::safest, PieceCount::given, p}, model, context));
}

SearchResult search_dominating(const Board& board, const Piece& piece, const Model& model,
                               const Context& context) {
  return result_of(
      search_placements(board, piece, {SearchGoal::dominating, PieceCount::optimum}, model, context));
}

SearchResult search_peaceful(const Board& board, const Piece& piece, const Integer& p, const Model& model,
                             const Context& context) {
  return result_of(
      search_placements(board, piece, {SearchGoal::peaceful, PieceCount::given, p}, model, context));
}

}  // namespace safesquares
