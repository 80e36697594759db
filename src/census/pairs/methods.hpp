// The ways to take a census of pairs. The table in pair_plan.cpp says which features each supports, and a
// method returns no plan where it still does not apply. Unless the piece is oriented, the sides ascend.
#pragma once

#include <optional>

#include "base/integers.hpp"
#include "census/census_job.hpp"

namespace safesquares::pairs {

struct PairPlan : Plan<Histogram> {
  /// A method sets this if it knows about how long its histogram is at most.
  std::optional<double> entries = {};
};

/// No cell has more attackers, under the model's own-cell rule.
inline double max_attackers(const CensusJob& job) { return approximate(job.model_shape().most); }

std::optional<PairPlan> plan_differing_axes(const CensusJob& job);
std::optional<PairPlan> plan_near_pairs(const CensusJob& job);
std::optional<PairPlan> plan_crossings(const CensusJob& job);
std::optional<PairPlan> plan_trapezoids(const CensusJob& job);
std::optional<PairPlan> plan_cosets(const CensusJob& job);
std::optional<PairPlan> plan_box_sums(const CensusJob& job);
std::optional<PairPlan> plan_autocorrelation(const CensusJob& job);

}  // namespace safesquares::pairs
