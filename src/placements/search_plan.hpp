// Plans the three searches.
#pragma once

#include <span>
#include <string_view>

#include "core/plan.hpp"
#include "safesquares/search.hpp"

namespace safesquares {

enum class SearchGoal { safest, dominating, peaceful };

/// The way out of a refused search.
std::string_view try_smaller_search(SearchGoal goal);

/// The names that `Context::with_method` can force here.
std::span<const std::string_view> search_methods();

/// A search for dominating placements takes no p; pass 0.
Plan<SearchResult> plan_search(SearchGoal goal, const Board& board, const Piece& piece, const Integer& p,
                               const Model& model, const Context& context);

}  // namespace safesquares
