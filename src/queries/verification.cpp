#include "queries/verification.hpp"

#include <utility>

#include "paper/finding.hpp"

namespace safesquares {

Query verification_of(const std::vector<paper::Statement>& statements, bool shows_working) {
  // Nominal: the data fix the ranges, and no statement takes a second.
  constexpr Cost statement_cost{.seconds = 0.002, .bytes = 8e6};
  std::vector<Job> jobs;
  for (const paper::Statement& statement : statements) {
    const auto run = [statement, shows_working](const Context& context, Output& output) {
      const paper::Finding finding = paper::examine(statement, context);
      output.add(Record()
                     .set("id", Field::text(statement.id))
                     .set("statement", Field::text(statement.says))
                     .set("verdict", Field::text(to_string(finding.verdict)))
                     .set("evidence", Field::text(finding.evidence)));
      if (shows_working) output.draw(finding.working);
      if (finding.discrepancy.empty()) return;
      output.note(statement.id + ": " + finding.discrepancy);
      output.report(Outcome::failed);
    };
    jobs.push_back({statement_cost, "verifying " + statement.id, "allow more memory", run});
  }
  return query_of(std::move(jobs));
}

}  // namespace safesquares
