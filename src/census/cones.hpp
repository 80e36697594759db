// The census of riders, with any leapers, as a generating function: the sum of q^attackers over the cells.
#pragma once

#include <optional>

#include "census/census_job.hpp"
#include "polytopes/generating_function.hpp"

namespace safesquares {

/// No generating function is planned and made in less time.
inline constexpr double least_cones_seconds = 5e-4;

struct GeneratingPlan : Plan<polytopes::GeneratingFunction> {
  polytopes::FunctionSize size;
};

/// There is no plan where `ray_terms` gives none, or for too many rays or dimensions. Its estimate is itself
/// some work, so there is also none if it could not beat a rival that takes so long.
std::optional<GeneratingPlan> plan_generating_function(const CensusJob& job, double seconds_to_beat);

}  // namespace safesquares
