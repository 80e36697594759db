// The table of `verify`, for any statements.
#pragma once

#include <vector>

#include "paper/statement.hpp"
#include "queries/command.hpp"

namespace safesquares {

/// Reports `Outcome::failed` where a computed verdict differs from the recorded one.
Query verification_of(const std::vector<paper::Statement>& statements, bool shows_working);

}  // namespace safesquares
