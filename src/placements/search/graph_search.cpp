// A whole search on the attack graph: the optimum, then the count, then the classes. Burnside's lemma gives
// those from one more search for each conjugacy class of symmetries, a far smaller one. Where the linear
// relaxation is quicker, it lists one optimal placement of each class.
#include <algorithm>
#include <cmath>
#include <memory>
#include <set>
#include <string_view>
#include <utility>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "board/attack_table.hpp"
#include "placements/search/methods.hpp"
#include "placements/search/optimum_search.hpp"

namespace safesquares {
namespace {

/// A quicker count for a given p is not worth finding out whether p is optimal, as the relaxation needs.
constexpr double seconds_worth_testing_p = 10;

bool forces_relaxation(const Context& context) { return context.method() == "linear-programming"; }

Integer whole_count(const SearchFindings& findings) {
  if (!is_whole(findings.placements)) throw InternalError("a count is not whole");
  return floor_of(findings.placements);
}

class GraphSearch {
 public:
  GraphSearch(const SearchTask& task, const Context& context) : task_(task), optimum_(task, context) {
    // Under a time limit nothing is refused, so an optimum alone needs no estimate.
    if (has_no_placement() || (task.time_limit && !wants_count(task))) return;
    if (!wants_count(task) || (task.pieces != PieceCount::any && !optimum_.given_score())) {
      optimum_.prepare(context);
      // The count of the safest placements proves their optimum as it goes.
      if (!wants_count(task) || task.goal != SearchGoal::safest) settling_ = optimum_.remaining(context);
    }
    if (wants_count(task)) estimate_count(context);
  }

  Cost cost() const { return settling_.cost + counting_.cost; }
  bool uses_relaxation() const { return counting_.by_relaxation; }
  bool has_no_placement() const {
    return !optimum_.is_solvable() || optimum_.given_score() > optimum_.bound();
  }

  SearchOutcome run(const Context& context) {
    try {
      if (!find_optimum(context) || !wants_count(task_)) return optimum_.outcome();
      count(context);
    } catch (const Interrupted&) {
      throw SearchInterrupted::with_outcome(outcome(false));
    }
    return outcome(true);
  }

  std::vector<CellList> list(const Context& context) {
    const Integer placements = run(context).placements.value_or(0);
    const AttackGraph& graph = optimum_.space().graph();
    const SearchTarget target = count_target(SearchMode::list);
    const std::size_t pieces = target.any_number ? graph.size() / 2 : target.pieces;
    check_list_size(placements, static_cast<double>(pieces), context);
    for (const Vertices& first : first_of_classes_) {
      context.throw_if_stopped();
      const std::set<Vertices> images =
          images_of(first, optimum_.relaxation_against(HUGE_VAL, context)->lp());
      findings_.listed.insert(findings_.listed.end(), images.begin(), images.end());
    }
    if (findings_.listed.empty() && placements > 0) {
      // The placements that the identity fixes are all of them, and that search visits each once.
      WorkCounter work(context, 8 * counting_.cost.seconds);
      const Symmetry identity = Symmetry::identity(task_.problem.board.sides().size());
      run_branch_and_bound(task_.goal, optimum_.space().fixed_by(identity, context), target, findings_, work);
    }
    if (findings_.listed.size() != placements) throw InternalError("a list differs from its count");
    std::vector<CellList> listed;
    for (const Vertices& placement : findings_.listed) {
      context.throw_if_stopped();
      listed.push_back(graph.cells_of(placement));
    }
    return listed;
  }

 private:
  Score count_score() const { return optimum_.given_score().value_or(optimum_.best()); }
  SearchTarget count_target(SearchMode mode) const { return optimum_.target_for(count_score(), mode); }

  void estimate_count(const Context& context) {
    const TreeEstimate estimate = optimum_.bit_set_estimate(count_score(), context);
    bit_set_seconds_ = estimate.seconds;
    counting_ = {{bit_set_seconds_, 0}, false};
    const bool forced = forces_relaxation(context);
    if (task_.pieces == PieceCount::any ||
        (optimum_.given_score() && bit_set_seconds_ < seconds_worth_testing_p && !forced))
      return;
    // The relaxation reaches a leaf for each class, and keeps it in 100 bytes or more.
    const double classes = estimate.placements / approximate(task_.problem.group().order_bound());
    if (!forced && 100 * classes > static_cast<double>(context.max_memory()) / 2) return;
    if (optimum_.relaxation_against(bit_set_seconds_, context) == nullptr) return;
    if (optimum_.given_score() && !forced) {
      // The relaxation counts only optimal placements, which those of a given p are not if a better one is
      // known.
      OptimumSearch better = optimum_;
      better.forget_given_score();
      better.improve_for(0.1, context);
      if (better.best() > count_score()) return;
    }
    counting_ = optimum_.exact_search_estimate(count_score(), context);
  }

  bool find_optimum(const Context& context) {
    if (!wants_count(task_)) return optimum_.settle(task_.max_local_seconds, context);
    if (task_.goal == SearchGoal::safest) {
      // Planning had to be quick. A long search gains from a better first bound, and so does one that is
      // stopped.
      optimum_.improve_for(std::min(cost().seconds / 30, 30.0), context);
    } else if (!optimum_.given_score()) {
      const Score planned = optimum_.best();
      optimum_.settle(HUGE_VAL, context);
      if (optimum_.best() != planned) estimate_count(context);
    }
    return true;
  }

  void count(const Context& context) {
    if (has_no_placement()) return;
    WorkCounter work(context, counting_.cost.seconds);
    if (counting_.by_relaxation) {
      if (count_by_relaxation(work)) return;
      check_resource_limits({bit_set_seconds_, 0}, context, "the count");
    }
    SearchTarget target = count_target(SearchMode::count);
    run_branch_and_bound(task_.goal, optimum_.space(), target, findings_, work);
    if (findings_.witness.empty() && optimum_.best() >= count_score())
      throw InternalError("the search missed a known solution");
    // The search by orbits starts from a first piece, and so misses the empty board.
    if (target.any_number && task_.goal == SearchGoal::peaceful) findings_.placements += 1;
    if (!task_.wants.classes || findings_.placements.is_zero()) return;
    target.safe = findings_.safe;
    const std::vector<SymmetryClass> symmetries = task_.problem.group().classes();
    classes_ = count_classes(symmetries, whole_count(findings_), [&](std::size_t index) {
      SearchFindings fixed;
      run_branch_and_bound(task_.goal, optimum_.space().fixed_by(symmetries[index].member, context), target,
                           fixed, work);
      return whole_count(fixed);
    });
  }

  /// Says whether it has counted, which it does only for optimal placements.
  bool count_by_relaxation(WorkCounter& work) {
    const RelaxedSearch& relaxation = *optimum_.relaxation_against(HUGE_VAL, work.context());
    auto classes = relaxation.optimal_classes(-count_score(), work);
    if (!classes) return false;
    classes_ = classes->size();
    for (const Vertices& first : *classes) {
      work.context().throw_if_stopped();
      findings_.placements += images_of(first, relaxation.lp()).size();
    }
    if (!classes->empty()) {
      findings_.witness.resize(optimum_.space().graph().words);
      for (const std::size_t vertex : *classes->begin()) set_bit(findings_.witness.data(), vertex);
    }
    first_of_classes_ = std::move(*classes);
    return true;
  }

  SearchOutcome outcome(bool finished) {
    if (!findings_.witness.empty() && task_.pieces != PieceCount::any)
      optimum_.accept(members_of(findings_.witness), findings_.safe);
    SearchOutcome result = optimum_.outcome();
    result.proven = finished;
    if (!wants_count(task_) || (!finished && !result.witness)) return result;
    result.placements =
        finished ? whole_count(findings_) : std::max<Integer>(1, ceil_of(findings_.placements));
    result.classes =
        finished ? classes_ : ceil_of(fraction(*result.placements, task_.problem.group().order_bound()));
    return result;
  }

  SearchTask task_;
  OptimumSearch optimum_;
  ExactSearchEstimate settling_;
  ExactSearchEstimate counting_;
  double bit_set_seconds_ = 0;
  SearchFindings findings_;
  Integer classes_;
  /// What the relaxation has listed.
  std::set<Vertices> first_of_classes_;
};

/// Without the graph, takes a count to try every placement. Whether an optimum alone is in reach shows only
/// once the graph has been built.
double unpruned_seconds(const SearchTask& task, const Context& context) {
  if (!wants_count(task)) return 1;
  const Problem& problem = task.problem;
  const double cells = approximate(problem.board.cell_count());
  double pieces = approximate(problem.p);
  if (task.pieces != PieceCount::given) {
    const AttackTable table(problem.board, problem.moves, OwnCell::unsafe, context);
    // A guess at the optimum: enough pieces to attack the average cell twice.
    pieces = std::min(cells / 2, 2 * cells / static_cast<double>(table.attacked_from(0).size()));
  }
  return count_from_bits(binomial_bits(cells, pieces)) * cells / word_bits / 4 * seconds_per_tick;
}

/// The cost of the graph, its copies and each worker's memory, without the time of the search itself.
Cost graph_cost(const SearchTask& task, const Context& context) {
  const double cells = approximate(task.problem.board.cell_count());
  const double classes = task.wants.classes ? static_cast<double>(task.problem.group().classes().size()) : 1;
  // It holds the matrix, its copy under a symmetry, and two cuts into cliques.
  const double senses = task.problem.features().has(Feature::one_sided_attack) ? 2 : 1;
  const double matrices = senses * (task.wants.classes ? 2 : 1) + (task.goal == SearchGoal::peaceful ? 2 : 0);
  // A node has four sets and its branches. A peaceful path also has a node for each clique that it skips.
  const bool shallow = task.pieces == PieceCount::given && task.goal != SearchGoal::peaceful;
  const double path =
      std::min(cells * cells / 2, 9 * cells * (shallow ? approximate(task.problem.p) + 1 : cells));
  const double local_search =
      task.goal == SearchGoal::safest ? 0 : 3 * std::min<double>(cells * cells, max_orbit_edges);
  return {attack_graph_cost(task.problem).seconds +
              classes * cells * (100 + cells / 20) * seconds_per::word_operation,
          matrices * cells * cells / 8 + context.threads() * (1e4 + path + local_search) + 4096 * cells};
}

/// Prepares the search while planning if its graph is quick to build, and otherwise when it is run.
template <typename Result, typename Run>
Plan<Result> plan_on_graph(const SearchTask& task, const Context& context, Run run) {
  check_graph_size(task.problem.board);
  std::shared_ptr<const GraphSearch> prepared;
  if (graph_is_quick(task.problem, context) && (!task.time_limit || wants_count(task)))
    prepared = std::make_shared<GraphSearch>(task, context);
  Cost cost =
      graph_cost(task, context) + (prepared ? prepared->cost() : Cost{unpruned_seconds(task, context), 0});
  if (prepared && prepared->has_no_placement()) cost = {};
  std::string method = portable_code(context) ? "portable" : "branch-and-bound";
  const bool may_relax = task.goal != SearchGoal::safest && !wants_count(task);
  if (prepared && prepared->uses_relaxation()) method = "linear-programming";
  if (forces_relaxation(context) && (may_relax || (prepared && prepared->cost().seconds == 0)))
    method = "linear-programming";
  return {method, cost, [=](const Context& running) {
            GraphSearch search = prepared ? *prepared : GraphSearch(task, running);
            if (!prepared && !task.time_limit) check_resource_limits(search.cost(), running, "the search");
            return run(search, running);
          }};
}

}  // namespace

Plan<SearchOutcome> plan_graph_search(const SearchTask& task, const Context& context) {
  return plan_on_graph<SearchOutcome>(
      task, context, [](GraphSearch& search, const Context& running) { return search.run(running); });
}

Plan<std::vector<CellList>> plan_graph_listing(const SearchTask& task, const Context& context) {
  SearchTask counting = task;
  counting.wants = {true, false, false};
  auto plan = plan_on_graph<std::vector<CellList>>(
      counting, context, [](GraphSearch& search, const Context& running) { return search.list(running); });
  if (plan.method != "linear-programming")
    plan.cost.seconds *= 1 + approximate(task.problem.group().order_bound());
  return plan;
}

}  // namespace safesquares
