// The rows of `verify`.
#pragma once

#include "app/queries/command.hpp"
#include "questions/paper/article.hpp"
#include "questions/paper/statement.hpp"

namespace safesquares {

/// Reports `Outcome::failed` where the computed verdict differs from the recorded one.
Job verification_of(const paper::Statement& statement, bool shows_working);
/// Reports `Outcome::failed` unless it holds.
Job verification_of(const article::Statement& statement);

}  // namespace safesquares
