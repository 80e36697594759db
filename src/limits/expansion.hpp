// The expansion of the mean in 1/n, for rooks and line pieces.
#pragma once

#include "limits/limit_plan.hpp"

namespace safesquares {

/// One coefficient. Throws `InputError` for other pieces; running it does so if it varies within the class.
Plan<ClosedForm> plan_coefficient(const LimitQuestion& question, int digits);

}  // namespace safesquares
