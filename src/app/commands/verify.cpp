// The command `verify` gives a verdict on each statement of the paper and the article.
#include "app/queries/command.hpp"
#include "app/queries/verification.hpp"
#include "base/text.hpp"

namespace safesquares {
namespace {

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

/// A statement that is named shows its working. Without ids, all quick statements are verified.
Query prepare_verify(const Arguments& arguments, const Context& /*context*/) {
  const std::vector<std::string>& ids = arguments.words();
  const std::vector<paper::Statement> of_paper = paper::read_statements(paper::paper_text());
  const std::vector<paper::Statement> of_article = paper::read_statements(paper::article_text());
  std::vector<Job> jobs;
  for (const std::string& id : ids) {
    const bool in_article = lower_case(trim(id)).starts_with("article");
    jobs.push_back(
        verification_of(in_article ? find_in_article(of_article, id) : find_statement(of_paper, id), true));
  }
  if (!ids.empty()) return query_of(std::move(jobs));
  for (const auto* statements : {&of_paper, &of_article}) {
    for (const paper::Statement& statement : *statements) {
      if (!statement.slow) jobs.push_back(verification_of(statement));
    }
  }
  return query_of(std::move(jobs));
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
