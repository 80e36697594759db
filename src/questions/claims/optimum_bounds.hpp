// Judges the bounds of a search that may not have finished.
#pragma once

#include "questions/claims/judge.hpp"

namespace safesquares::claims {

/// The claim's quantity is a search's optimum, and it must outlive the plan. A bound that is empty is not
/// claimed.
Plan<Judgement> plan_bounds(const Claim& claim, const std::optional<Expression>& lower,
                            const std::optional<Expression>& upper, const Context& context);

}  // namespace safesquares::claims
