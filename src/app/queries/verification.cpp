#include "app/queries/verification.hpp"

#include "base/text.hpp"

namespace safesquares {
namespace {

/// These costs only order the jobs: the statements have fixed sizes, and a slow one checks its own memory.
constexpr Cost quick_statement_cost{.seconds = 0.002, .bytes = 8e6};
constexpr Cost slow_statement_cost{.seconds = 1000, .bytes = 8e6};

const paper::Statement& find_in_article(const std::vector<paper::Statement>& statements,
                                        std::string_view id) {
  const std::string typed = lower_case(trim(id));
  std::vector<std::string_view> known;
  for (const paper::Statement& statement : statements) {
    if (statement.id == typed) return statement;
    known.emplace_back(statement.id);
  }
  throw InputError(in_quotes(id) + " is not among the article's statements" + suggestion_among(typed, known));
}

}  // namespace

Job verification_of(const paper::Statement& statement, bool shows_working) {
  return {statement.slow ? slow_statement_cost : quick_statement_cost, "verifying " + statement.id,
          [=](const Context& context, Output& output) {
            const paper::Finding finding = paper::examine(statement, context);
            output.add(Record()
                           .set("id", Field::text(statement.id))
                           .set("statement", Field::text(statement.says))
                           .set("verdict", Field::text(to_string(finding.verdict)))
                           .set("evidence", Field::text(finding.evidence)));
            if (shows_working && !finding.working.empty()) output.draw(finding.working);
            if (finding.discrepancy.empty()) return;
            output.note(statement.id + ": " + finding.discrepancy);
            output.report(Outcome::failed);
          }};
}

std::vector<Job> verification_jobs(std::span<const std::string> ids) {
  const std::vector<paper::Statement> of_paper = paper::read_statements(paper::paper_text());
  const std::vector<paper::Statement> of_article = paper::read_statements(paper::article_text());
  std::vector<Job> jobs;
  for (const std::string& id : ids) {
    const bool in_article = lower_case(trim(id)).starts_with("article");
    jobs.push_back(
        verification_of(in_article ? find_in_article(of_article, id) : find_statement(of_paper, id), true));
  }
  if (!ids.empty()) return jobs;
  for (const auto* statements : {&of_paper, &of_article}) {
    for (const paper::Statement& statement : *statements) {
      if (!statement.slow) jobs.push_back(verification_of(statement));
    }
  }
  return jobs;
}

}  // namespace safesquares
