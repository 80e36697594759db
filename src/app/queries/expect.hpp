// `--expect`, a claim about every row of a table, and what it shares with `check`.
#pragma once

#include <functional>

#include "app/queries/command.hpp"
#include "questions/claims/judge.hpp"

namespace safesquares {

/// Sees each record on the thread that made it, and answers through `Output::note` and `Output::report`.
using RowJudge = std::function<void(const Record&, const Context&, Output&)>;

/// Reads `--expect`, which must have been given, before any work starts. Throws `InputError` if the claim is
/// malformed.
RowJudge read_expectation(const Arguments& arguments, const Context& context);

/// Reads `--tolerance`, which is zero if it was not given.
Rational read_tolerance(const Arguments& arguments);

Outcome outcome_of(ClaimVerdict verdict);

/// Says what may have gone wrong with a claim that fails, or nothing if there is no likely cause.
std::string hint_for(const claims::Judgement& judgement);

}  // namespace safesquares
