// What is known of an optimum without a search: bounds on it, and greedy placements.
#pragma once

#include <optional>

#include "placements/attack_graph.hpp"
#include "placements/search_task.hpp"

namespace safesquares {

/// Narrows an unproven outcome's bounds by those that need no graph, so that a search has bounds however
/// early it is stopped. A task without an optimum has none.
void add_plain_bounds(const SearchTask& task, SearchOutcome& outcome);

/// No fewer pieces dominate. Every cell must have an attacker.
std::size_t domination_bound(const AttackGraph& graph, const Problem& problem, const Context& context);

/// No p pieces leave more cells safe; p is 1 or more.
std::size_t safe_cells_bound(const AttackGraph& graph, const Problem& problem);

/// A largest peaceful placement, if the cells have two colours and pieces attack only the other colour, as
/// any one leaper does on a two-dimensional box. By König's theorem it follows from a largest matching.
std::optional<Vertices> max_peaceful_by_matching(const AttackGraph& graph, const Context& context);

// The greedy placements are made in one pass over the cells, in the grid's order. For kings they are optimal.

/// A placement that leaves nothing safe. It is empty if there is none.
Vertices greedy_cover(const AttackGraph& graph, const Context& context);
/// A peaceful placement to which no piece can be added.
Vertices greedy_peaceful(const AttackGraph& graph);

}  // namespace safesquares
