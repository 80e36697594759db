// The limits of riders on boxes, and of the pieces that treat every cell alike, as formulas in the density d.
#pragma once

#include <vector>

#include "base/plan.hpp"
#include "limits/leading_part.hpp"
#include "polytopes/exponential_sum.hpp"
#include "polytopes/rays.hpp"

namespace safesquares {

/// The riders are those of `moves_of`. Throws `TooLargeError` for a job far out of reach.
Plan<polytopes::ExponentialSum> plan_rider_mean(polytopes::Shape shape, const std::vector<Step>& riders,
                                                const Context& context);
/// Of p times the variance.
Plan<polytopes::ExponentialSum> plan_rider_variance(polytopes::Shape shape, const std::vector<Step>& riders);

polytopes::ExponentialSum uniform_mean(const LeadingPart& part);
polytopes::ExponentialSum uniform_variance(const LeadingPart& part);

}  // namespace safesquares
