// What `converge` follows as n grows: a piece at a density, an army, or a coin-toss board.
#pragma once

#include "limits/convergence.hpp"
#include "questions/question.hpp"

namespace safesquares {

/// The question is about a limit. An army's counts are rounded down at each n.
GrowingValue growing_value(const Question& question, LimitOf of, const Context& context);

}  // namespace safesquares
