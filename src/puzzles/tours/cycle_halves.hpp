// Hamiltonian cycles from two halves that are joined in the middle.
#pragma once

#include <optional>

#include "puzzles/tours/tour_graph.hpp"

namespace safesquares {

/// Empty unless a narrow middle separates the first cells from as many last ones. Where the counts of a half
/// outgrow a word, it runs `whole_sweep` after all.
std::optional<Plan<Integer>> plan_cycle_halves(const TourGraph& tours, const Plan<Integer>& whole_sweep,
                                               const Context& context);

}  // namespace safesquares
