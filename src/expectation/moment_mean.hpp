// The mean on huge boards, at a cost that grows with log n.
#pragma once

#include <optional>

#include "base/plan.hpp"
#include "base/real.hpp"
#include "census/census_job.hpp"
#include "safesquares/model.hpp"

namespace safesquares {

/// The method "moments", for rooks and line pieces on a cube or its torus, and wherever the census has a
/// generating function that could beat a rival with this time. Empty for anything else, and when the pieces
/// crowd the board. The caller has checked p, and supplies `Real::exact`.
std::optional<Plan<Real>> plan_mean_by_moments(const CensusJob& job, const Integer& p, int digits,
                                               const Model& model, double seconds_to_beat);

}  // namespace safesquares
