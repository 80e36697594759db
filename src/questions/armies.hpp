// From a question about an army, or a coin-toss board, to the mathematics.
#pragma once

#include "base/plan.hpp"
#include "base/value.hpp"
#include "board/problem.hpp"
#include "questions/question.hpp"

namespace safesquares {

/// The pieces on the question's board. A lone piece is an army of one kind, with one piece if it has no p.
Problem army_of(const Question& question);

/// The limit of the mean, for a question with an army or a coin.
Plan<Value> plan_growing_limit(const Question& question, Want want, const Context& context);

}  // namespace safesquares
