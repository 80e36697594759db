// The attackers that every cell of a torus has. Each plan is empty where its method does not apply.
#pragma once

#include "census/census_job.hpp"

namespace safesquares {

/// Riders, leapers and kings, at a cost that hardly grows with the sides.
std::optional<Plan<Integer>> plan_torus_subgroups(const CensusJob& job);
/// Hyper-bishops and hyper-queens.
std::optional<Plan<Integer>> plan_torus_planes(const CensusJob& job);
/// Hyper pieces, and their unions with steps, at a cost that hardly grows with the sides but steeply with k.
std::optional<Plan<Integer>> plan_torus_cosets(const CensusJob& job);

}  // namespace safesquares
