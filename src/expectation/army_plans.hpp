// BRIDGE: use the headers of the folder placements, which defines these.
#pragma once

#include <map>

#include "base/plan.hpp"
#include "board/problem.hpp"
#include "placements/judge.hpp"
#include "placements/sample/simulation_plan.hpp"
#include "placements/search_task.hpp"
#include "safesquares/distribution.hpp"

namespace safesquares::armies {

Plan<Distribution> plan_distribution(const Problem& army, const Context& context);

// A witness or a list of cells has the cells kind by kind, and ascending in each kind. Of `options`, the
// number of pieces is not read.
Plan<SearchOutcome> plan_search(const Problem& army, const SearchOptions& options, const Context& context);
Plan<std::vector<CellList>> plan_listing(const Problem& army, const SearchOptions& options, Listing listing,
                                         const Context& context);
Plan<PlacementVerdict> plan_verdict(const Problem& army, const CellList& cells);

Plan<SampleMoments> plan_simulation(const Problem& army, const Trials& trials, const Context& context);

// BRIDGE: use Problem::placements()
inline Integer count_placements(const Problem& army, const Context& /*context*/) { return army.placements(); }

Plan<Rational> plan_chance_by_listing(const Problem& army, const Cell& cell, const Context& context);

}  // namespace safesquares::armies
