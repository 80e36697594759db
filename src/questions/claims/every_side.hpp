// Judges a claim about every side of an open range.
#pragma once

#include "questions/claims/judge.hpp"

namespace safesquares::claims {

Judgement judge_every_side(const Claim& claim, const JudgeOptions& options, const Context& context);

}  // namespace safesquares::claims
