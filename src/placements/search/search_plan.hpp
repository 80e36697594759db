// Chooses the method of a search, keeps its time limit, and completes and checks its outcome.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/plan.hpp"
#include "placements/judge.hpp"
#include "safesquares/search.hpp"

namespace safesquares {

/// The names that `Context::with_method` can force here.
std::span<const std::string_view> search_methods();

/// Throws `InputError` for what has no meaning in a search.
void check_search_options(const SearchOptions& options, const Model& model);

// Both plans serve any army. One kind takes its number of pieces from `options`, where it may exceed N, and
// not from the problem. Several kinds have the problem's counts. The cells of a placement come kind by kind,
// and ascend within a kind.

/// A stop request makes the plan throw `SearchInterrupted`. The outcome lacks a wanted witness only if it is
/// unproven, if there is none, or if a formula has counted placements on a board where none could be found.
Plan<SearchOutcome> plan_search(const Problem& problem, const SearchOptions& options, const Context& context);

/// The placements come in lexicographic order.
Plan<std::vector<CellList>> plan_listing(const Problem& problem, const SearchOptions& options,
                                         Listing listing, const Context& context);

}  // namespace safesquares
