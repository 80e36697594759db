// From a question about an army, or a coin-toss board, to the mathematics.
#pragma once

#include "base/plan.hpp"
#include "base/value.hpp"
#include "board/problem.hpp"
#include "questions/question.hpp"

namespace safesquares {

/// The limit of the mean, for a question with an army or a coin.
Plan<Value> plan_growing_limit(const Question& question, Want want, const Context& context);

}  // namespace safesquares
