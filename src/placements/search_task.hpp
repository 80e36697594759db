// What a search is asked. Every method of searching or counting is a `Plan<SearchOutcome>` for a
// `SearchTask`, and search/search_plan.cpp chooses among them.
#pragma once

#include <cmath>
#include <optional>

#include "board/problem.hpp"
#include "safesquares/search.hpp"

namespace safesquares {

/// A method sees only tasks on distinct cells with 0 <= p <= N. It fills in `p` for an optimum (leaving it
/// empty, with counts of 0, if nothing dominates), `safe` for the goal `safest`, and the counts that are
/// wanted. It may leave out the witness. The dispatcher adds the rest: the witness, the bounds and `proven`.
/// It also keeps the time limit, by a stop request.
struct SearchTask {
  SearchGoal goal;
  /// Its p is 0 unless `pieces` is `given`.
  Problem problem;
  PieceCount pieces = PieceCount::given;
  SearchWants wants = {};
  /// The limit is in seconds.
  std::optional<double> time_limit = std::nullopt;
  /// A search for an optimum or a witness alone gives up, unproven, after so many seconds of local search.
  double max_local_seconds = HUGE_VAL;
  /// The most safe cells, where a count has found them already, so that a witness needs no proof.
  std::optional<Integer> known_safe = std::nullopt;
};

inline bool wants_count(const SearchTask& task) { return task.wants.placements || task.wants.classes; }

}  // namespace safesquares
