#include "paper/statement.hpp"
#include "queries/command.hpp"
#include "queries/verification.hpp"

namespace safesquares {
namespace {

Query prepare_verify(const Arguments& arguments, const Context& /*context*/) {
  const std::vector<paper::Statement> all = paper::read_statements(paper::embedded_statements());
  std::vector<paper::Statement> chosen;
  for (const std::string& id : arguments.words()) chosen.push_back(paper::find_statement(all, id));
  return verification_of(chosen.empty() ? all : chosen, !chosen.empty());
}

}  // namespace

Command verify_command() {
  return {
      .name = "verify",
      .positionals = "[ID...]",
      .summary = "the paper's statements, recomputed",
      .description =
          "Recomputes the statements of the paper by Cashman, Cooper, Marquez, Miller and Shuffelton (arXiv "
          "2409.04423). A verdict is 'holds', 'holds in the limit', 'fails as printed' or 'does not extend'. "
          "In "
          "the evidence, 'proven' is an exact derivation or a proven enclosure for the parameters named, and "
          "'checked' is an exact comparison on the boards named. With ids, such as eq-4.5 or theorem-1.8, "
          "the "
          "text format also shows the working. Exits with 1 if a verdict differs from the recorded one.",
      .examples = {{"verify", "every statement, with its id"},
                   {"verify eq-4.5", "the working behind the line-bishop's limit"}},
      .columns = {"id", "statement", "verdict", "evidence"},
      .prepare = prepare_verify,
  };
}

}  // namespace safesquares
