// What can be asked about an army on a finite board. docs/armies.md has the methods.
#pragma once

#include <map>

#include "base/plan.hpp"
#include "board/problem.hpp"
#include "placements/judge.hpp"
#include "placements/sample/simulation_plan.hpp"
#include "placements/search_task.hpp"
#include "safesquares/distribution.hpp"

namespace safesquares::armies {

/// The expected proportion of safe cells; or, unless `only` is empty, the chance that this cell is safe.
Plan<Rational> plan_mean(const Problem& army, const Cell& only, const Context& context);
Plan<Rational> plan_variance(const Problem& army, const Context& context);
Plan<Distribution> plan_distribution(const Problem& army, const Context& context);

// A witness or a list of cells has the cells kind by kind, and ascending in each kind. Of `options`, the
// number of pieces is not read.
Plan<SearchOutcome> plan_search(const Problem& army, const SearchOptions& options, const Context& context);
Plan<std::vector<CellList>> plan_listing(const Problem& army, const SearchOptions& options, Listing listing,
                                         const Context& context);
Plan<PlacementVerdict> plan_verdict(const Problem& army, const CellList& cells);

Plan<SampleMoments> plan_simulation(const Problem& army, const Trials& trials, const Context& context);

/// The number of all its placements.
Integer count_placements(const Problem& army, const Context& context);

/// The methods behind `plan_mean` and `plan_variance`.
Plan<Rational> plan_unblocked_mean(const Problem& army, const Cell& only, const Context& context);
Plan<Rational> plan_unblocked_second_moment(const Problem& army);
Plan<Rational> plan_blocked_mean(const Problem& army, const Cell& only);
Plan<Rational> plan_chance_by_listing(const Problem& army, const Cell& cell, const Context& context);

}  // namespace safesquares::armies
