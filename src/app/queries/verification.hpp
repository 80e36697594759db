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

// BRIDGE: use query_of(verification_jobs(arguments.words())) as the whole of prepare_verify
namespace paper {
inline std::string_view embedded_statements() { return paper_text(); }
}  // namespace paper
namespace article {
using paper::Statement;
inline const std::vector<Statement>& statements() {
  static const std::vector<Statement> all = paper::read_statements(paper::article_text());
  return all;
}
}  // namespace article

}  // namespace safesquares
