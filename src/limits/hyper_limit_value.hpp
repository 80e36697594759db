// The limits that are known only through the cubature: those of hyper-bishops and hyper-queens on boxes.
#pragma once

#include "limits/leading_part.hpp"
#include "limits/limit_plan.hpp"

namespace safesquares {

Reach hyper_reach(const LimitQuestion& question);

Plan<Value> plan_hyper_value(const LimitQuestion& question, const LeadingPart& part, int digits,
                             const Context& context);

}  // namespace safesquares
