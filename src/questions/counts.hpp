// Turns a question into a search, for the catalogue and for the command `search`.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "placements/judge.hpp"
#include "questions/parameter_grid.hpp"
#include "questions/question.hpp"
#include "safesquares/search.hpp"

namespace safesquares {

/// The names stand in the order of `SearchGoal`.
inline constexpr std::array<std::string_view, 3> goal_names{"safest", "dominating", "peaceful"};

/// The search behind a quantity such as `peaceful-most`, if there is one.
std::optional<SearchGoal> goal_of_quantity(std::string_view name);

/// A question without a p asks for the optimum.
SearchOptions search_options(SearchGoal goal, const Question& question);

/// What a search needs. An optimal p is found, so none is asked for.
RequiredInputs search_needs(SearchGoal goal, bool optimum);

// These serve one kind of piece, or an army, whose cells come kind by kind.
Plan<SearchOutcome> plan_search(const Question& question, const SearchOptions& options,
                                const Context& context);
Plan<std::vector<CellList>> plan_listing(const Question& question, const SearchOptions& options,
                                         Listing listing, const Context& context);

}  // namespace safesquares
