#include "app/queries/command.hpp"
#include "app/queries/verification.hpp"

namespace safesquares {
namespace {

Query prepare_verify(const Arguments& arguments, const Context& /*context*/) {
  return query_of(verification_jobs(arguments.words()));
}

}  // namespace

Command verify_command() {
  return {
      .name = "verify",
      .positionals = "[ID...]",
      .summary = "the paper's statements, recomputed",
      .description =
          "Recomputes the statements of the paper by Cashman, Cooper, Marquez, Miller and Shuffelton (arXiv "
          "2409.04423), and then those of an article on the classic chessboard puzzles, whose ids start with "
          "article-. A verdict is 'holds', 'holds in the limit', 'fails as printed' or 'does not extend'. In "
          "the evidence, 'proven' is an exact derivation, a comparison of formulas in n or a proven "
          "enclosure for the parameters named, and 'checked' is an exact comparison on the boards named. "
          "With ids, such as eq-4.5 or theorem-1.8, the text format also shows the paper's working. Exits "
          "with 1 if a verdict differs from the recorded one. The count of the closed knight's tours of 8x8 "
          "takes under a minute and a gigabyte, and runs only when its id, article-tours-8x8, is named.",
      .examples = {{"verify", "the statements, with their ids"},
                   {"verify eq-4.5", "the working behind the line-bishop's limit"}},
      .columns = {"id", "statement", "verdict", "evidence"},
      .prepare = prepare_verify,
  };
}

}  // namespace safesquares
