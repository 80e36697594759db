#include "app/queries/verification.hpp"

#include <string>

#include "questions/paper/finding.hpp"

namespace safesquares {
namespace {

/// A token cost: the statements have fixed, small sizes, and the one slow one checks its own memory.
constexpr Cost statement_cost{.seconds = 0.002, .bytes = 8e6};

Record verdict_row(std::string_view id, std::string_view says, paper::Verdict verdict,
                   std::string_view evidence) {
  return Record()
      .set("id", Field::text(id))
      .set("statement", Field::text(says))
      .set("verdict", Field::text(to_string(verdict)))
      .set("evidence", Field::text(evidence));
}

}  // namespace

Job verification_of(const paper::Statement& statement, bool shows_working) {
  return {statement_cost, "verifying " + statement.id, [=](const Context& context, Output& output) {
            const paper::Finding finding = paper::examine(statement, context);
            output.add(verdict_row(statement.id, statement.says, finding.verdict, finding.evidence));
            if (shows_working) output.draw(finding.working);
            if (finding.discrepancy.empty()) return;
            output.note(statement.id + ": " + finding.discrepancy);
            output.report(Outcome::failed);
          }};
}

Job verification_of(const article::Statement& statement) {
  const std::string id(statement.id);
  const Cost cost = statement.slow ? Cost{.seconds = 1000, .bytes = statement_cost.bytes} : statement_cost;
  return {
      cost, "verifying " + id, [=](const Context& context, Output& output) {
        const auto [holds, evidence] = statement.examine(context);
        output.add(verdict_row(id, statement.says,
                               holds ? paper::Verdict::holds : paper::Verdict::fails_as_printed, evidence));
        if (holds) return;
        output.note(id + ": the statement fails; " + evidence);
        output.report(Outcome::failed);
      }};
}

}  // namespace safesquares
