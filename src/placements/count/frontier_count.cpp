// Answers a search with the transfer matrix. It runs once over the cells, and for classes once more over the
// orbits of each kind of symmetry.
//
// The engine keeps a polynomial's lowest terms. So the degree is the pieces or the empty cells, whichever
// puts the wanted term nearer the low end, and an optimum is the lowest term itself.
#include <algorithm>
#include <cmath>
#include <memory>

#include "base/unit_costs.hpp"
#include "placements/count/classes.hpp"
#include "placements/count/counting_plans.hpp"
#include "placements/count/schedule.hpp"
#include "placements/judge.hpp"

namespace safesquares {
namespace {

/// This limit keeps a run that is tried while planning to some hundredths of a second.
constexpr std::uint64_t max_tried_words = 5'000'000;

class FrontierCount {
 public:
  FrontierCount(const SearchTask& task, std::vector<SymmetryClass> symmetries,
                std::vector<Schedule> schedules)
      : task_(task),
        symmetries_(std::move(symmetries)),
        schedules_(std::move(schedules)),
        cells_(schedules_.front().cells),
        p_(static_cast<std::uint64_t>(task.problem.p)),
        degree_(towards_optimum()) {
    if (task.goal == SearchGoal::safest || task.pieces != PieceCount::given) return;
    const bool peace = task.goal == SearchGoal::peaceful;
    const std::uint64_t bound = schedules_.front().bound;
    impossible_ = peace ? p_ > bound : p_ < bound;
    if (impossible_) return;
    const std::uint64_t from_bound = peace ? bound - p_ : p_ - bound;
    const std::uint64_t from_other_end = peace ? p_ : cells_ - p_;
    terms_ = std::min(from_bound, from_other_end) + 1;
    if (from_other_end < from_bound) degree_ = peace ? DegreeOf::pieces : DegreeOf::empty_cells;
  }

  /// Where no piece is to spare, as with the fewest kings, the states are far fewer than any estimate from
  /// the schedule says. A short try tells, and its result is kept.
  void try_without_spare_pieces(const Context& context) {
    if (task_.goal != SearchGoal::dominating || degree_ != DegreeOf::spare_pieces) return;
    Weights weights = first_weights();
    if (!seeks_fewest() && weights.max_degree != 0) return;
    weights.max_degree = 0;
    weights.max_work = max_tried_words / (1 + weights.marks / 64 + cells_ / 256);
    try {
      tried_ = count_paths(schedules_.front(), weights, context.with_threads(1).with_progress({}));
    } catch (const TooLargeError&) {
      tried_ = {};
    }
  }

  /// Returns the cost of each run.
  std::vector<Cost> costs() const {
    if (impossible_) return {Cost{}};
    const auto cells = static_cast<double>(cells_);
    const auto bound = static_cast<double>(schedules_.front().bound);
    FrontierSize size{first_weights(), task_.pieces == PieceCount::given ? p_ : cells_, cells, 1};
    if (task_.pieces == PieceCount::given) size.count_bits = binomial_bits(cells, static_cast<double>(p_));
    if (task_.goal == SearchGoal::peaceful) size.count_bits = std::min(size.count_bits, 2 * bound);
    if (task_.pieces == PieceCount::optimum) size.count_bits = bound;
    if (task_.goal == SearchGoal::safest) size.copies += static_cast<double>(std::min(p_, cells_ - p_)) / 2;
    // The share of the work that a limit on spare pieces leaves, as measured for kings and knights.
    double kept = seeks_fewest() ? 0.1 : 1;
    if (tried_.exists) kept = 0.01;
    std::vector<Cost> each;
    for (const Schedule& schedule : schedules_) {
      const Cost all = each.empty() && tried_.exists ? Cost{200 * seconds_per::allocation, 0}
                                                     : schedule_cost(schedule, size);
      each.push_back({all.seconds * kept, all.bytes * std::sqrt(kept)});
      size.weights.marks = 0;
    }
    return each;
  }

  /// `part(i)` is the context for run i.
  SearchOutcome run(const std::function<Context(std::size_t)>& part) const {
    const PathCounts paths = count_all(part(0));
    SearchOutcome outcome;
    std::uint64_t p = p_;
    if (task_.pieces == PieceCount::optimum && paths.exists)
      outcome.p = p =
          degree_ == DegreeOf::spare_pieces ? schedules_.front().bound + paths.lowest : cells_ - paths.lowest;
    if (task_.goal == SearchGoal::safest) outcome.safe = cells_ - paths.lowest;
    if (paths.exists && first_weights().marks > 0) outcome.witness = witness(paths.marks, p);
    if (first_weights().terms == 0) return outcome;

    const auto wanted_degree = [&](const Schedule& schedule) {
      return task_.goal == SearchGoal::safest ? paths.lowest : degree_of(p, schedule);
    };
    outcome.placements = paths.at(wanted_degree(schedules_.front()));
    if (!task_.wants.classes) return outcome;
    outcome.classes = count_classes(symmetries_, *outcome.placements, [&](std::size_t index) {
      const Schedule& schedule = schedules_[index];
      const bool too_few =
          task_.goal == SearchGoal::dominating && task_.pieces != PieceCount::any && p < schedule.bound;
      if (p > schedule.cells || too_few) return Integer(0);
      const std::uint64_t degree = wanted_degree(schedule);
      return count_paths(schedule, {task_.pieces != PieceCount::any, terms_, degree}, part(index)).at(degree);
    });
    return outcome;
  }

 private:
  DegreeOf towards_optimum() const {
    return task_.goal == SearchGoal::peaceful ? DegreeOf::empty_cells : DegreeOf::spare_pieces;
  }

  std::uint64_t degree_of(std::uint64_t p, const Schedule& schedule) const {
    if (task_.pieces == PieceCount::any) return 0;
    if (degree_ == DegreeOf::spare_pieces) return p - schedule.bound;
    return degree_ == DegreeOf::pieces ? p : schedule.cells - p;
  }

  bool seeks_fewest() const {
    return task_.goal == SearchGoal::dominating && task_.pieces == PieceCount::optimum;
  }

  PathCounts count_all(const Context& context) const {
    if (impossible_) return {};
    if (tried_.exists) return tried_;
    if (seeks_fewest()) return count_fewest_dominating(schedules_.front(), first_weights(), context);
    return count_paths(schedules_.front(), first_weights(), context);
  }

  Weights first_weights() const {
    if (task_.pieces == PieceCount::any) return {};
    Weights weights{true, terms_};
    if (task_.wants.witness && degree_ == towards_optimum())
      weights.marks = cells_ + task_.problem.board.holes().size();
    if (task_.goal != SearchGoal::safest && task_.pieces == PieceCount::given) {
      weights.max_degree = degree_of(p_, schedules_.front());
    } else if (!wants_count(task_)) {
      weights.terms = 0;
    }
    return weights;
  }

  PathCounts count_paths(const Schedule& schedule, const Weights& weights, const Context& context) const {
    if (task_.goal == SearchGoal::safest)
      return count_by_unsafe_cells(schedule, p_, p_, weights, context)[p_];
    return count_by_degree(task_.goal, schedule, degree_, weights, context);
  }

  /// A best placement stays peaceful without some pieces, and dominates with more.
  std::vector<Cell> witness(std::vector<std::size_t> best, std::uint64_t p) const {
    const Grid grid(task_.problem.board);
    const auto given = std::ssize(best);
    for (std::size_t cell = 0; best.size() < p; ++cell) {
      if (grid.is_hole(static_cast<std::int64_t>(cell))) continue;
      if (!std::binary_search(best.begin(), best.begin() + given, cell)) best.push_back(cell);
    }
    std::ranges::sort(best);
    best.resize(p);
    return cells_in_order(grid, CellList(best.begin(), best.end()));
  }

  SearchTask task_;
  std::vector<SymmetryClass> symmetries_;
  std::vector<Schedule> schedules_;
  std::uint64_t cells_;
  std::uint64_t p_;
  DegreeOf degree_;
  std::size_t terms_ = 1;
  bool impossible_ = false;
  /// This holds the first run's result, if planning has found that.
  PathCounts tried_;
};

}  // namespace

CountPlan plan_frontier_count(const SearchTask& task, const Context& context) {
  const Problem& problem = task.problem;
  if (!can_schedule(problem, context)) return std::nullopt;
  std::vector<SymmetryClass> symmetries = symmetries_to_count(task);
  if (symmetries.empty()) return std::nullopt;
  std::vector<Schedule> schedules;
  for (const SymmetryClass& symmetry : symmetries) {
    auto schedule = make_schedule(task.goal, problem, symmetry.member, context);
    if (!schedule) return std::nullopt;
    schedules.push_back(*std::move(schedule));
  }
  const auto count = std::make_shared<FrontierCount>(task, std::move(symmetries), std::move(schedules));
  count->try_without_spare_pieces(context);
  Cost cost;
  std::vector<double> seconds_before{0};
  for (const Cost& one : count->costs()) {
    cost = one_after_another(cost, one);
    seconds_before.push_back(cost.seconds);
  }
  const auto run = [=](const Context& running) {
    return count->run([&](std::size_t index) {
      if (!running.progress()) return running;
      return running.with_progress([&, index](double share) {
        running.progress()(std::lerp(seconds_before[index], seconds_before[index + 1], share) / cost.seconds);
      });
    });
  };
  return Plan<SearchOutcome>{{}, cost, run};
}

}  // namespace safesquares
