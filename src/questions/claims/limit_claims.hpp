// Claims about a limit that are judged by bounds: on the limit, where its digits are slow or out of reach,
// and on the remainder of its expansion.
#pragma once

#include <vector>

#include "questions/claims/judge.hpp"
#include "safesquares/limit.hpp"

namespace safesquares::claims {

/// Takes the place of `plan_judgement` where the claim's quantity is a limit.
Plan<Judgement> plan_limit_judgement(const Claim& claim, JudgeOptions options, const Context& context);

/// Judges claimed values against one limit, by its bounds or by its value.
Judgement judge_limit(const std::vector<ClaimedValue>& claimed, const Quantity& quantity,
                      const Question& question, const JudgeOptions& options, const Context& context);

inline constexpr const char* no_remainder_for_attacks =
    "a remainder is known only for the safe cells, which no piece attacks";

/// The claim's one value is a constant C. It says that for each n >= `from` in its class, the mean is within
/// C / n^(order + 1) of the expansion up to its order. The claim must outlive the plan.
Plan<Judgement> plan_remainder_judgement(const Claim& claim, const Integer& from, const Context& context);

Field bound_field(const LimitBound& bound);

}  // namespace safesquares::claims
