// The rows of `verify`.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "app/queries/command.hpp"
#include "questions/paper/statement.hpp"

namespace safesquares {

/// The job reports `Outcome::failed` where the computed verdict differs from the recorded one.
Job verification_of(const paper::Statement& statement, bool shows_working = false);

/// Gives a job for each id, which shows its working; or without ids, one for each quick statement of the
/// paper and the article. Throws `InputError` for an unknown id.
std::vector<Job> verification_jobs(std::span<const std::string> ids);

}  // namespace safesquares
