// Judges a claimed formula for a limit at every density.
#pragma once

#include "questions/claims/judge.hpp"

namespace safesquares::claims {

Judgement judge_every_density(const Claim& claim, const JudgeOptions& options, const Context& context);

}  // namespace safesquares::claims
