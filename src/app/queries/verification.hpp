// The job that makes one row of `verify`.
#pragma once

#include "app/queries/command.hpp"
#include "questions/paper/statement.hpp"

namespace safesquares {

/// The job reports `Outcome::failed` where the computed verdict differs from the recorded one.
inline Job verification_of(const paper::Statement& statement, bool shows_working = false) {
  // The cost only orders the jobs: the statements have fixed sizes, and a slow one checks its own memory.
  const Cost cost{.seconds = statement.slow ? 1000 : 0.002, .bytes = 8e6};
  return {cost, "verifying " + statement.id, [=](const Context& context, Output& output) {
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

}  // namespace safesquares
