#include "placements/branch_and_bound.hpp"

#include <algorithm>
#include <memory>
#include <numeric>
#include <utility>

#include "board/attack_table.hpp"
#include "numbers/integers.hpp"
#include "placements/local_search.hpp"
#include "placements/search_engine.hpp"

namespace safesquares {
namespace {

SearchEngine engine_for(SearchGoal goal) {
  if (goal == SearchGoal::safest) return safest_engine();
  return goal == SearchGoal::dominating ? dominating_engine() : peaceful_engine();
}

std::size_t longest_row(const AttackGraph& graph) {
  std::size_t longest = 0;
  for (const Orbit& orbit : graph.orbits)
    longest = std::max(longest, SetLoops(graph.words).count(graph.row(orbit.begin)));
  return longest;
}

class PreparedSearch {
 public:
  PreparedSearch(SearchGoal goal, const PlacementProblem& problem, const Context& context)
      : goal_(goal),
        engine_(engine_for(goal)),
        space_(attack_graph(problem, context), Grid(problem.board)),
        p_(static_cast<std::size_t>(problem.p)) {
    if (goal == SearchGoal::safest) {
      Vertices last_vertices(p_);
      std::iota(last_vertices.begin(), last_vertices.end(), space_.graph().size() - p_);
      guess_ = anneal(space_.graph(), last_vertices, Wanted::most_safe, 0, context);
    } else if (goal == SearchGoal::dominating) {
      guess_.pieces = greedy_cover(space_.graph(), context);
      if (guess_.pieces.empty()) return;
      too_few_ = (space_.graph().size() - 1) / longest_row(space_.graph());
    }
    seconds_ = engine_.seconds(space_, target_of(guess_), context);
    // A better guess is worth a small part of the time that it may save.
    for (double ticks = 1e5; ticks < longest_annealing && 10 * ticks * seconds_per_tick < seconds_;
         ticks *= 5) {
      if (improve(guess_, ticks, context)) seconds_ = engine_.seconds(space_, target_of(guess_), context);
    }
    if (goal == SearchGoal::dominating && seconds_ > 1) try_quick_sizes(context);
  }

  double seconds() const { return seconds_; }

  SearchResult run(const Context& context) const {
    if (goal_ == SearchGoal::dominating && guess_.pieces.empty()) return {{}, {}, 0, 0, true, {}};
    ScoredPlacement guess = guess_;
    Findings findings;
    try {
      // Planning had to be quick. A long search gains from more annealing, and so does one that is stopped.
      const double rounds = std::min(seconds_ / 30, 30.0) / (longest_annealing * seconds_per_tick);
      for (int round = 1; round < rounds; ++round) improve(guess, longest_annealing + round, context);
      return prove(target_of(guess), findings, context);
    } catch (const Interrupted&) {
      throw SearchInterrupted(best_so_far(guess, findings));
    }
  }

 private:
  /// In ticks.
  static constexpr double longest_annealing = 5e8;

  Target target_of(const ScoredPlacement& guess) const {
    return {goal_ == SearchGoal::dominating ? guess.pieces.size() : p_, guess.safe};
  }

  bool improve(ScoredPlacement& guess, double ticks, const Context& context) const {
    bool improved = false;
    if (goal_ == SearchGoal::safest) {
      ScoredPlacement found = anneal(space_.graph(), guess.pieces, Wanted::most_safe, ticks, context);
      improved = found.safe > guess.safe;
      guess = std::move(found);
    }
    // Each success leaves less for the next attempt, so that a long run of them stays quick.
    for (; goal_ == SearchGoal::dominating && guess.pieces.size() > too_few_ + 1;
         ticks *= 0.8, improved = true) {
      ScoredPlacement found = anneal(space_.graph(), {guess.pieces.begin(), guess.pieces.end() - 1},
                                     Wanted::fewest_safe, ticks, context);
      if (found.safe > 0) break;
      guess = std::move(found);
    }
    return improved;
  }

  /// Some placement is known to reach the target, unless the goal is peace.
  SearchResult prove(Target target, Findings& findings, const Context& context) const {
    Meter meter(context, seconds_);
    if (goal_ == SearchGoal::dominating) {
      const std::size_t enough = std::exchange(target.pieces, too_few_);
      while (findings.witness.empty() && target.pieces < enough) {
        ++target.pieces;
        engine_.run(space_, target, findings, meter);
      }
    } else {
      engine_.run(space_, target, findings, meter);
    }
    if (goal_ != SearchGoal::peaceful && findings.witness.empty()) {
      throw InternalError("the search missed a known solution");
    }
    target.safe = findings.safe;
    const Rational classes = count_classes(target, findings.placements, meter);
    if (!is_whole(findings.placements) || !is_whole(classes)) throw InternalError("a count is not whole");
    SearchResult result = describe(members_of(findings.witness), findings.safe);
    result.placements = numerator(findings.placements);
    result.classes = numerator(classes);
    result.proven = true;
    return result;
  }

  /// The estimate is for as many pieces as the guess has. Where a few less would do, as for kings that tile
  /// the board, it is far too high; so the sizes that take next to no time are searched at once.
  void try_quick_sizes(const Context& context) {
    double seconds_left = 0.2;
    for (; too_few_ + 1 < guess_.pieces.size(); ++too_few_) {
      const Target target{too_few_ + 1, 0};
      const double seconds = engine_.seconds(space_, target, context);
      seconds_left -= seconds;
      if (seconds_left < 0) return;
      Meter meter(context.with_progress({}), 0);
      Findings findings;
      engine_.run(space_, target, findings, meter);
      if (findings.witness.empty()) continue;
      guess_.pieces = members_of(findings.witness);
      seconds_ = seconds;
      return;
    }
  }

  Rational count_classes(Target target, const Rational& placements, Meter& meter) const {
    if (placements.is_zero()) return 0;
    const std::vector<SymmetryClass> classes = symmetry_classes(space_.grid());
    Rational fixed_in_all = placements;
    for (const SymmetryClass& symmetries : std::span(classes).subspan(1)) {
      Findings fixed;
      engine_.run(space_.fixed_by(symmetries.member, meter.context()), target, fixed, meter);
      fixed_in_all += fixed.placements * symmetries.size;
    }
    return fixed_in_all / count_symmetries(space_.grid());
  }

  static Vertices members_of(const Bits& set) {
    Vertices members;
    SetLoops(set.size()).each_member(set.data(), [&](std::size_t vertex) { members.push_back(vertex); });
    return members;
  }

  SearchResult describe(const Vertices& witness, std::size_t safe) const {
    SearchResult result;
    result.p = goal_ == SearchGoal::dominating ? witness.size() : p_;
    if (goal_ != SearchGoal::peaceful) result.safe = safe;
    for (const std::size_t vertex : witness)
      result.witness.push_back(space_.grid().cell_at(space_.graph().cells[vertex]));
    std::sort(result.witness.begin(), result.witness.end());
    return result;
  }

  SearchResult best_so_far(const ScoredPlacement& guess, const Findings& findings) const {
    const auto rounded_up = [](const Rational& value) { return -floor_of(-value); };
    SearchResult result = findings.witness.empty() ? describe(guess.pieces, guess.safe)
                                                   : describe(members_of(findings.witness), findings.safe);
    if (result.witness.empty()) return result;
    result.placements = std::max(Integer(1), rounded_up(findings.placements));
    result.classes = rounded_up(fraction(result.placements, count_symmetries(space_.grid())));
    return result;
  }

  SearchGoal goal_;
  SearchEngine engine_;
  SearchSpace space_;
  std::size_t p_;
  ScoredPlacement guess_;
  /// So many pieces are known not to dominate.
  std::size_t too_few_ = 0;
  double seconds_ = 0;
};

/// Without the graph, takes the search to try every placement.
double unpruned_seconds(SearchGoal goal, const PlacementProblem& problem, const Context& context) {
  const double cells = approximate(problem.board.cell_count());
  double pieces = approximate(problem.p);
  if (goal == SearchGoal::dominating) {
    const AttackTable table(problem.board, problem.moves, OwnCell::unsafe, context);
    // Few pieces cover a board without attacking the average cell twice.
    pieces = std::min(cells / 2, 2 * cells / static_cast<double>(table.attacked_from(0).size()));
  }
  return count_from_bits(binomial_bits(cells, pieces)) * cells / word_bits / 4 * seconds_per_tick;
}

}  // namespace

Plan<SearchResult> plan_branch_and_bound(SearchGoal goal, const PlacementProblem& problem,
                                         const Context& context) {
  check_graph_size(problem.board);
  const auto prepared = graph_is_quick(problem, context)
                            ? std::make_shared<const PreparedSearch>(goal, problem, context)
                            : nullptr;
  const double cells = approximate(problem.board.cell_count());
  const auto classes = static_cast<double>(symmetry_classes(Grid(problem.board)).size());
  const double searching = prepared ? prepared->seconds() : unpruned_seconds(goal, problem, context);
  const Cost cost{searching + classes * cells * (1e-7 + 5e-11 * cells),
                  context.threads() * (1e4 + cells * cells / 2) + 4096 * cells};
  return {"branch-and-bound", attack_graph_cost(problem) + cost, [=](const Context& running) {
            return prepared ? prepared->run(running) : PreparedSearch(goal, problem, running).run(running);
          }};
}

}  // namespace safesquares
