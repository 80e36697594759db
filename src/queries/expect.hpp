// `--expect`: a claim about every row of a table.
#pragma once

#include <functional>

#include "queries/command.hpp"
#include "safesquares/check.hpp"

namespace safesquares {

/// Sees each record on the thread that made it, and answers through `Output::note` and `Output::report`. A
/// record has the columns of a claims file, whatever `--columns` picks; `exact` may be empty.
using RowJudge = std::function<void(const Record&, const Context&, Output&)>;

Outcome outcome_of(ClaimVerdict verdict);

/// Called when `--expect` was given, before any work starts. Throws `InputError` if the claim is malformed.
RowJudge read_expectation(const Arguments& arguments, const Context& context);

}  // namespace safesquares
