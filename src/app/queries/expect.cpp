// `--expect`, a claim about every row of a table, and what it shares with `check`.
#include "app/queries/value_rows.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace safesquares {
namespace {

claims::ClaimedValue read_expected_value(const Arguments& arguments, const Context& context) {
  auto value = claims::ClaimedValue::parse(arguments.text("expect"));
  Bindings variables{{"k", 0}, {"d", 0}};
  if (arguments.has("n")) variables.insert({{"n", 0}, {"p", 0}});
  value.expression.check_variables(variables);
  const bool constant = std::ranges::none_of(
      variables, [&](const auto& variable) { return value.expression.uses(variable.first); });
  if (constant && !value.approximation && !value.expression.written_fraction())
    value.expression.evaluate({}, context);
  return value;
}

/// States the row's question as a claims file would.
std::string describe_row(const Record& record) {
  const Question& question = record.answer->question;
  claims::ByColumn<std::string> fields;
  for (const claims::Column column : claims::question_columns) fields[column] = record[name_of(column)].str();
  if (question.p) fields[claims::Column::d].clear();
  return claims::describe(record.answer->quantity->name, question.piece_name(), fields);
}

}  // namespace

RowJudge read_expectation(const Arguments& arguments, const Context& context) {
  const std::vector claimed{reading("expect", [&] { return read_expected_value(arguments, context); })};
  const claims::JudgeOptions options{.tolerance = read_tolerance(arguments)};
  return [=, quoted = in_quotes(trim(arguments.text("expect")))](const Record& record, const Context& running,
                                                                 Output& output) {
    const Answer& answer = *record.answer;
    const claims::Judgement judgement = reading("expect", [&] {
      return judge_answer(claimed, *answer.quantity, answer.question, answer.value, options, running);
    });
    if (judgement.verdict == ClaimVerdict::holds) return;
    const std::string hint = hint_for(judgement);
    output.note(fmt::format("{} {}: the {} is {}{}", quoted,
                            judgement.verdict == ClaimVerdict::fails ? "fails" : "is undecided",
                            describe_row(record), judgement.computed(), hint.empty() ? "" : "; " + hint));
    output.report(outcome_of(judgement.verdict));
  };
}

Rational read_tolerance(const Arguments& arguments) {
  Rational tolerance = arguments.rational("tolerance").value_or(0);
  reading("tolerance", [&] { claims::check_tolerance(tolerance); });
  return tolerance;
}

Outcome outcome_of(ClaimVerdict verdict) {
  if (verdict <= ClaimVerdict::holds) return Outcome::done;
  return verdict == ClaimVerdict::fails ? Outcome::failed : Outcome::undecided;
}

std::string hint_for(const claims::Judgement& judgement) {
  if (judgement.mistakes_k_for_n)
    return "k is the dimension, and the side is n, with which this case would hold";
  if (!judgement.close_digits) return {};
  return fmt::format("if it is a floating-point result, this case holds with --tolerance 1e-{}",
                     *judgement.close_digits);
}

}  // namespace safesquares
