#include "placements/search/optimum_search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <string_view>
#include <utility>

#include "placements/judge.hpp"
#include "placements/search/bounds.hpp"
#include "placements/search/local_search.hpp"

namespace safesquares {
namespace {

/// An exhaustive search may take this many times as long as all the local search before it.
constexpr double exhaustive_to_local = 16;
constexpr double round_growth = 1.7;
/// What planning may spend on local search, and on one exhaustive search.
constexpr double planning_seconds = 0.15;
constexpr double planned_exact_seconds = 0.01;
/// A search over bit sets that is quicker than this is not worth comparing with the relaxation.
constexpr double seconds_worth_relaxing = 1;
/// Small boards are settled within this time, before the estimates for a tighter bound would be repaid.
constexpr double seconds_before_bounding = 0.05;

std::optional<std::string_view> forced_tree(const Context& context) {
  static constexpr std::array<std::string_view, 3> trees{"branch-and-bound", "portable",
                                                         "linear-programming"};
  return forced_method(context, trees);
}

}  // namespace

OptimumSearch::OptimumSearch(SearchTask task, const Context& context)
    : task_(std::move(task)),
      space_(std::make_shared<SearchSpace>(
          (task_.goal == SearchGoal::peaceful ? conflict_graph : attack_graph)(task_.problem, context),
          Grid(task_.problem.board))),
      local_search_(task_.goal, space_->graph(), task_.problem),
      round_ticks_(1e5 + 20 * static_cast<double>(space_->graph().rows.size())) {
  const AttackGraph& graph = space_->graph();
  const auto p = static_cast<Score>(task_.problem.p);
  if (task_.goal == SearchGoal::safest) {
    Vertices weakest(static_cast<std::size_t>(p));
    std::iota(weakest.begin(), weakest.end(), graph.size() - weakest.size());
    accept(weakest, anneal(graph, weakest, 0, context).safe);
    bound_ =
        static_cast<Score>(task_.known_safe ? *task_.known_safe : safe_cells_bound(graph, task_.problem));
    return;
  }
  if (task_.pieces == PieceCount::given) given_score_ = task_.goal == SearchGoal::dominating ? -p : p;
  if (task_.goal == SearchGoal::dominating) {
    accept(greedy_cover(graph, context), 0);
    solvable_ = !best_.empty();
    if (solvable_) bound_ = -static_cast<Score>(domination_bound(graph, task_.problem, context));
  } else if (auto most = max_peaceful_by_matching(graph, context)) {
    accept(std::move(*most), 0);
    bound_ = best_score_;
  } else {
    accept(greedy_peaceful(graph), 0);
    bound_ = static_cast<Score>(count_cliques(*space_));
  }
}

bool OptimumSearch::is_settled() const {
  return !solvable_ || task_.pieces == PieceCount::any || next_score() > bound_ ||
         next_score() <= best_score_;
}

void OptimumSearch::accept(Vertices pieces, std::size_t safe) {
  best_ = std::move(pieces);
  best_score_ = task_.goal == SearchGoal::safest ? static_cast<Score>(safe) : std::ssize(best_);
  if (task_.goal == SearchGoal::dominating) best_score_ = -best_score_;
}

SearchTarget OptimumSearch::target_for(Score score, SearchMode mode) const {
  const auto size = static_cast<std::size_t>(std::abs(score));
  if (task_.goal == SearchGoal::safest) return {static_cast<std::size_t>(task_.problem.p), size, mode};
  return {size, 0, mode, task_.pieces == PieceCount::any};
}

bool OptimumSearch::search_locally(const Context& context) {
  const Score before = best_score_;
  const double ticks = std::exchange(round_ticks_, round_growth * round_ticks_);
  seconds_spent_ += ticks * seconds_per_tick;
  if (task_.goal == SearchGoal::safest) {
    ScoredPlacement found = anneal(space_->graph(), best_, ticks, context);
    accept(std::move(found.pieces), found.safe);
  } else {
    Vertices found = best_;
    try {
      local_search_.improve(found, {ticks, static_cast<std::size_t>(std::abs(given_score_.value_or(bound_)))},
                            context);
    } catch (const Interrupted&) {
      accept(found, 0);
      throw;
    }
    accept(found, 0);
  }
  context.throw_if_stopped();
  return best_score_ > before;
}

const RelaxedSearch* OptimumSearch::relaxation_against(double seconds, const Context& context) {
  const auto forced = forced_tree(context);
  if (forced ? forced != "linear-programming" : seconds < seconds_worth_relaxing) return nullptr;
  if (!std::exchange(tried_lp_, true)) {
    if (auto lp = covering_lp(task_.goal, space_->graph(), task_.problem))
      lp_ = std::make_shared<CoveringLp>(std::move(*lp));
  }
  if (forced && !lp_ && task_.goal != SearchGoal::safest)
    throw InputError("the method 'linear-programming' does not apply to so large a board; use auto");
  const double allowance = std::min(seconds, planning_seconds + 2 * seconds_spent_);
  if (lp_ && !relaxation_ && (forced || RelaxedSearch::setup_seconds(*lp_) < allowance)) {
    relaxation_ = std::make_shared<RelaxedSearch>(*lp_, context);
    bound_ = std::min(bound_, -relaxation_->least_objective());
  }
  return relaxation_.get();
}

TreeEstimate OptimumSearch::bit_set_estimate(Score score, const Context& context) {
  if (!bit_set_estimates_.contains(score))
    bit_set_estimates_[score] =
        estimate_branch_and_bound(task_.goal, *space_, target_for(score, SearchMode::count), context);
  return bit_set_estimates_[score];
}

ExactSearchEstimate OptimumSearch::exact_search_estimate(Score score, const Context& context) {
  const ExactSearchEstimate by_bit_sets{{bit_set_estimate(score, context).seconds, 0}, false};
  const RelaxedSearch* relaxation = relaxation_against(by_bit_sets.cost.seconds, context);
  if (relaxation == nullptr) return by_bit_sets;
  const bool forced = forced_tree(context).has_value();
  if (!relaxed_costs_.contains(score)) {
    const double max_seconds = forced ? HUGE_VAL : std::min(by_bit_sets.cost.seconds, hopeless_seconds);
    relaxed_costs_[score] = relaxation->cost(-score, max_seconds, context);
  }
  const Cost cost = relaxed_costs_[score];
  const bool pays = std::isfinite(cost.seconds) && cost.bytes < static_cast<double>(context.max_memory()) / 2;
  return pays || forced ? ExactSearchEstimate{cost, true} : by_bit_sets;
}

ExactSearchEstimate OptimumSearch::remaining(const Context& context) {
  const ExactSearchEstimate next =
      is_settled() ? ExactSearchEstimate{} : exact_search_estimate(next_score(), context);
  return is_settled() ? ExactSearchEstimate{} : next;
}

void OptimumSearch::decide(Score score, const Context& context) {
  const ExactSearchEstimate estimate = exact_search_estimate(score, context);
  WorkCounter work(score == next_score() ? context : context.with_progress({}), estimate.cost.seconds);
  SearchFindings findings;
  std::optional<Vertices> found;
  if (estimate.by_relaxation) {
    found = relaxation_->find(-score, work);
  } else {
    run_branch_and_bound(task_.goal, *space_, target_for(score, SearchMode::first), findings, work);
    if (!findings.witness.empty()) found = members_of(findings.witness);
  }
  if (found) {
    accept(std::move(*found), findings.safe);
  } else {
    bound_ = std::min(bound_, score - 1);
  }
}

void OptimumSearch::tighten_bound(const Context& context) {
  constexpr double seconds_per_estimate = 0.02;
  double allowance = seconds_spent_ / 2;
  // The stride doubles while the searches are affordable, as the bound on safe cells starts far off.
  for (Score stride = 1; stride > 0 && allowance > 0 && bound_ > next_score();) {
    const Score score = std::max(bound_ + 1 - stride, next_score() + 1);
    const double seconds = exact_search_estimate(score, context).cost.seconds;
    if (seconds <= allowance) {
      if (score <= bound_) decide(score, context);
      allowance -= seconds;
      stride *= task_.goal == SearchGoal::safest ? 2 : 1;
    } else {
      stride /= 2;
    }
    allowance -= seconds_per_estimate;
  }
}

void OptimumSearch::prepare(const Context& context) {
  const Context quiet = context.with_progress({});
  while (!is_settled() && seconds_spent_ < planning_seconds) {
    // An estimate is wasted while the placement still improves.
    if (search_locally(quiet) || is_settled()) continue;
    const double seconds = remaining(quiet).cost.seconds;
    if (seconds > exhaustive_to_local * seconds_spent_) continue;
    if (seconds > planned_exact_seconds || is_settled()) return;
    decide(next_score(), quiet);
  }
}

void OptimumSearch::improve_for(double seconds, const Context& context) {
  while (!is_settled() && seconds_spent_ + round_ticks_ * seconds_per_tick < seconds) search_locally(context);
}

bool OptimumSearch::settle(double seconds, const Context& context) {
  for (bool improving = seconds_spent_ == 0; !is_settled();) {
    const double needed = improving ? HUGE_VAL : remaining(context).cost.seconds;
    if (is_settled()) break;
    if (needed <= exhaustive_to_local * seconds_spent_) {
      decide(next_score(), context);
      continue;
    }
    if (seconds_spent_ > seconds) return false;
    if (!given_score_ && seconds_spent_ > seconds_before_bounding && needed > 1) tighten_bound(context);
    if (!is_settled()) improving = search_locally(context);
  }
  return true;
}

SearchOutcome OptimumSearch::outcome() const {
  SearchOutcome outcome;
  outcome.proven = is_settled();
  if (!solvable_ || (given_score_ && best_score_ < *given_score_)) return outcome;
  // Peace survives taking pieces away, and domination survives adding them.
  Bits chosen(space_->graph().words);
  const std::size_t size = given_score_ ? static_cast<std::size_t>(std::abs(*given_score_)) : best_.size();
  for (std::size_t index = 0; index < std::min(size, best_.size()); ++index)
    set_bit(chosen.data(), best_[index]);
  for (std::size_t vertex = 0, count = best_.size(); count < size; ++vertex) {
    if (!has_bit(chosen.data(), vertex)) ++count;
    set_bit(chosen.data(), vertex);
  }
  outcome.witness = cells_in_order(space_->grid(), space_->graph().cells_of(members_of(chosen)));
  if (given_score_ || task_.pieces == PieceCount::any) return outcome;
  (task_.goal == SearchGoal::safest ? outcome.safe : outcome.p) = std::abs(best_score_);
  outcome.lower = std::min(std::abs(best_score_), std::abs(bound_));
  outcome.upper = std::max(std::abs(best_score_), std::abs(bound_));
  return outcome;
}

}  // namespace safesquares
