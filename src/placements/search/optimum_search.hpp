// Closes in on an optimum from both sides, without counting. Local search improves the best placement, in
// rounds that grow longer. Whenever an exhaustive search for a better one is estimated to be affordable
// beside the time spent so far, it is run, and either finds one or ends the matter. If it is far out of
// reach, cheaper searches for much better placements tighten the bound. Nothing depends on the clock or on
// the threads.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>

#include "placements/search/branch_and_bound.hpp"
#include "placements/search/local_search.hpp"
#include "placements/search/relaxed_search.hpp"
#include "placements/search_task.hpp"

namespace safesquares {

/// Higher is better: the safe cells, the peaceful pieces, or the dominating pieces negated.
using Score = std::int64_t;

/// The cost of an exhaustive search, by the quicker of branch and bound and the linear relaxation.
struct ExactSearchEstimate {
  Cost cost;
  bool by_relaxation = false;
};

/// Copies share the graph, and go on separately.
class OptimumSearch {
 public:
  /// Builds the graph, a first placement and a first bound.
  OptimumSearch(SearchTask task, const Context& context);

  const SearchSpace& space() const { return *space_; }
  /// Nothing dominates if some cell has no attacker. Then only `outcome` may be called.
  bool is_solvable() const { return solvable_; }
  Score best() const { return best_score_; }
  /// No placement scores higher.
  Score bound() const { return bound_; }
  /// The score of the task's p, if that is given and the goal is not `safest`.
  std::optional<Score> given_score() const { return given_score_; }
  /// Makes it look for the optimum instead.
  void forget_given_score() { given_score_.reset(); }
  /// Whether the optimum is known; for a given p, whether a placement has been found or ruled out.
  bool is_settled() const;

  /// Spends a small share of the time that is still needed, and a fraction of a second at most.
  void prepare(const Context& context);
  /// Runs local search alone, until so many seconds of it have been spent in all.
  void improve_for(double seconds, const Context& context);
  /// Says whether it is settled before local search has taken so many seconds in all.
  bool settle(double seconds, const Context& context);
  /// What `settle` still needs, if the best placement is the optimum.
  ExactSearchEstimate remaining(const Context& context);

  /// These estimate a visit to the placements with this score: by bit sets, and by the quicker kind of
  /// search.
  TreeEstimate bit_set_estimate(Score score, const Context& context);
  ExactSearchEstimate exact_search_estimate(Score score, const Context& context);

  /// The target for the placements with this score.
  SearchTarget target_for(Score score, SearchMode mode) const;
  /// The relaxation, if there is one and it may pay for a search that otherwise takes so long.
  const RelaxedSearch* relaxation_against(double seconds, const Context& context);
  /// Takes a placement that scores at least as well as the best; `safe` is read for the goal `safest`.
  void accept(Vertices pieces, std::size_t safe);

  /// The outcome has no counts, and is proven if the search is settled.
  SearchOutcome outcome() const;

 private:
  Score next_score() const { return given_score_.value_or(best_score_ + 1); }
  /// Says whether the best placement has improved.
  bool search_locally(const Context& context);
  /// Finds a placement with at least this score, or lowers the bound below it.
  void decide(Score score, const Context& context);
  void tighten_bound(const Context& context);

  SearchTask task_;
  std::shared_ptr<const SearchSpace> space_;
  SymmetricSearch local_search_;
  std::shared_ptr<const RelaxedSearch> relaxation_;
  std::shared_ptr<const CoveringLp> lp_;
  bool tried_lp_ = false;
  bool solvable_ = true;
  std::optional<Score> given_score_;
  Vertices best_;
  Score best_score_ = 0;
  Score bound_ = 0;
  double round_ticks_;
  double seconds_spent_ = 0;
  std::map<Score, TreeEstimate> bit_set_estimates_;
  std::map<Score, Cost> relaxed_costs_;
};

}  // namespace safesquares
