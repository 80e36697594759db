// The limits of leapers and kings alone, with p = floor(dN). Here the model matters.
#pragma once

#include "base/value.hpp"
#include "board/moves.hpp"
#include "limits/limit_plan.hpp"

namespace safesquares {

/// For d > 0. Throws `InputError` where the pieces do not fit on the board.
Plan<Value> plan_leaper_limit(const LimitQuestion& question, Want want);
/// With d left free.
Plan<polytopes::ExponentialSum> plan_leaper_formula(const LimitQuestion& question);

}  // namespace safesquares
