// The brute-force twin of every search: it lists all placements, and judges each from the definitions.
#include <algorithm>

#include "base/integers.hpp"
#include "placements/judge.hpp"
#include "placements/search/bounds.hpp"
#include "placements/search/methods.hpp"

namespace safesquares {
namespace {

bool none_attacks_another(const AttackTable& table, std::span<const Point> pieces) {
  for (std::size_t one = 0; one < pieces.size(); ++one) {
    for (std::size_t other = 0; other < one; ++other) {
      if (table.attacks(pieces[one], pieces[other]) || table.attacks(pieces[other], pieces[one]))
        return false;
    }
  }
  return true;
}

class EveryPlacement {
 public:
  EveryPlacement(const SearchTask& task, bool keeps, const Context& context)
      : task_(&task),
        keeps_(keeps),
        context_(&context),
        table_(task.problem.board, task.problem.moves, task.problem.model.own_cell(), context),
        leaders_(task.problem, context) {}

  SearchOutcome search() {
    try {
      if (task_->pieces == PieceCount::given) {
        consider_all(task_->problem.p);
      } else {
        consider_each_size();
      }
    } catch (const Interrupted&) {
      throw SearchInterrupted::with_outcome(outcome(false));
    }
    return outcome(true);
  }
  std::vector<CellList> take_kept() { return std::move(kept_); }

 private:
  void consider_each_size() {
    const std::int64_t cells = to_int64(task_->problem.board.cell_count());
    const bool dominating = task_->goal == SearchGoal::dominating;
    // If a full board leaves a cell safe, so does any other.
    if (dominating && !consider_all(cells)) return;
    forget();
    for (std::int64_t p = 0; p <= cells; ++p) {
      // If no p pieces are peaceful, no more are.
      const bool found = consider_all(p);
      if (dominating ? found && task_->pieces == PieceCount::optimum : !found) return;
    }
  }

  /// Says whether any placement of p pieces meets the goal.
  bool consider_all(const Integer& p) {
    bool found = false;
    for_each_placement(table_.grid(), p, true, [&](const CellList& cells, const std::vector<Point>& pieces) {
      context_->throw_if_stopped();
      if (task_->goal == SearchGoal::peaceful) {
        if (!none_attacks_another(table_, pieces)) return;
        if (!found && task_->pieces == PieceCount::optimum) forget();
      } else {
        const std::int64_t safe = count_safe_cells(table_, pieces, *context_);
        if (task_->goal == SearchGoal::dominating ? safe > 0 : safe < safe_) return;
        if (safe > safe_) forget();
        safe_ = safe;
      }
      found = true;
      if (++placements_ == 1) witness_ = cells;
      if (leaders_.is_first(cells)) ++classes_;
      if (keeps_) keep(cells);
    });
    return found;
  }

  void keep(const CellList& cells) {
    kept_.push_back(cells);
    if (kept_.size() % 4096 == 0)
      check_resource_limits({0, list_cost(kept_.size(), static_cast<double>(cells.size())).bytes}, *context_,
                            "the list");
  }
  void forget() {
    placements_ = classes_ = 0;
    kept_.clear();
  }

  SearchOutcome outcome(bool proven) const {
    SearchOutcome result{{}, {}, placements_, classes_, {}, {}, {}, proven};
    if (placements_.is_zero()) return result;
    result.witness = cells_in_order(table_.grid(), witness_);
    if (task_->pieces == PieceCount::optimum) result.p = witness_.size();
    if (task_->goal == SearchGoal::safest) result.safe = safe_;
    return result;
  }

  const SearchTask* task_;
  bool keeps_;
  const Context* context_;
  AttackTable table_;
  ClassLeaders leaders_;
  std::int64_t safe_ = 0;
  Integer placements_;
  Integer classes_;
  CellList witness_;
  std::vector<CellList> kept_;
};

Cost definition_cost(const SearchTask& task, const Context& context) {
  const Problem& problem = task.problem;
  check_graph_size(problem.board);
  const double cells = approximate(problem.board.cell_count());
  double pieces = task.pieces == PieceCount::given ? approximate(problem.p) : cells / 2;
  const bool stops_early = task.goal == SearchGoal::peaceful ? task.pieces != PieceCount::given
                                                             : task.pieces == PieceCount::optimum;
  if (stops_early && graph_is_quick(problem, context)) {
    // A greedy placement shows about how far the listing goes.
    const AttackGraph graph =
        (task.goal == SearchGoal::peaceful ? conflict_graph : attack_graph)(problem, context);
    const std::size_t greedy = task.goal == SearchGoal::peaceful ? greedy_peaceful(graph).size() + 2
                                                                 : greedy_cover(graph, context).size();
    pieces = std::min(pieces, static_cast<double>(greedy));
  }
  return listing_cost(problem, pieces, binomial_bits(cells, pieces)) + ClassLeaders::cost(problem);
}

}  // namespace

Plan<SearchOutcome> plan_search_by_definition(const SearchTask& task, const Context& context) {
  return {"definition", definition_cost(task, context),
          [=](const Context& running) { return EveryPlacement(task, false, running).search(); }};
}

Plan<std::vector<CellList>> plan_listing_by_definition(const SearchTask& task, const Context& context) {
  return {"definition", definition_cost(task, context), [=](const Context& running) {
            EveryPlacement every(task, true, running);
            every.search();
            return every.take_kept();
          }};
}

}  // namespace safesquares
