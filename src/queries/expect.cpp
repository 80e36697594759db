#include "queries/expect.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "claims/judge.hpp"
#include "core/text.hpp"
#include "numbers/integers.hpp"

namespace safesquares {
namespace {

using claims::Column;

claims::ClaimRow row_of(const Record& record) {
  claims::ClaimRow row;
  for (const Column column : {Column::quantity, Column::piece, Column::k, Column::n, Column::p, Column::d,
                              Column::model, Column::order, Column::n_class, Column::cell, Column::ring}) {
    row.fields[column] = record[name_of(column)].str();
  }
  // A record has a density even where -p was given.
  if (!row.fields[Column::p].empty()) row.fields[Column::d].clear();
  if (!row.fields[Column::cell].empty()) row.fields[Column::ring].clear();
  return row;
}

/// What the row itself shows of the value, which nearly always spares computing it again.
std::optional<claims::Truth> shown_truth(const Record& record, int digits) {
  const Field& exact = record["exact"];
  if (exact.form()) return claims::Truth::of(to_number(*exact.form()), digits);
  if (!exact.empty()) {
    return claims::Truth::of(
        coprime_fraction(*parse_integer(exact.numerator().str()), *parse_integer(exact.denominator().str())),
        digits);
  }
  if (record["decimal"].empty()) return std::nullopt;
  const Literal rounded = *Expression::parse(record["decimal"].str()).literal();
  if (rounded.digits == 0) return claims::Truth::of(Rational(0), digits);
  return claims::Truth::rounded_to(rounded);
}

claims::Judgement judge_record(const claims::Claim& claim, const Record& record, const Context& context) {
  const claims::Need need = need_of(claim, {});
  claims::Judgement judgement;
  judgement.verdict = ClaimVerdict::undecided;
  for_each_case(claim.subject, context, [&](const claims::Case& point) {
    auto truth = shown_truth(record, need.digits());
    if (truth) judgement = judge_case(claim, point, *std::move(truth), context);
    return false;
  });
  if (judgement.verdict != ClaimVerdict::undecided || !record["exact"].empty()) return judgement;
  return judge(claim, context);
}

/// Adds the option's name to whatever the step refuses.
template <typename Step>
auto in_expect(const Step& step) {
  try {
    return step();
  } catch (const InputError& error) {
    throw InputError(fmt::format("--expect: {}", error.what()));
  } catch (const TooLargeError& error) {
    throw TooLargeError(fmt::format("--expect: {}", error.what()));
  }
}

claims::ClaimedValue read_expected_value(const Arguments& arguments, const Context& context) {
  auto value = claims::ClaimedValue::parse(arguments.text("expect"));
  Bindings variables{{"k", 0}, {"d", 0}};
  if (arguments.has("n")) variables = {{"k", 0}, {"n", 0}, {"p", 0}};
  value.expression.check_variables(variables);
  const bool constant = std::none_of(variables.begin(), variables.end(), [&](const auto& variable) {
    return value.expression.uses(variable.first);
  });
  if (constant && !value.approximation && !value.expression.written_fraction())
    value.expression.evaluate({}, context);
  return value;
}

}  // namespace

Outcome outcome_of(ClaimVerdict verdict) {
  if (verdict == ClaimVerdict::holds) return Outcome::done;
  return verdict == ClaimVerdict::fails ? Outcome::failed : Outcome::undecided;
}

RowJudge read_expectation(const Arguments& arguments, const Context& context) {
  const claims::ClaimedValue value = in_expect([&] { return read_expected_value(arguments, context); });
  return [value, quoted = in_quotes(trim(arguments.text("expect")))](const Record& record,
                                                                     const Context& running, Output& output) {
    const claims::ClaimRow row = row_of(record);
    claims::Problems problems({});
    const std::optional<claims::Subject> subject = read_subject(row, problems, running);
    problems.throw_if_any();
    const claims::Claim claim{{}, describe(*subject, row), *subject, {value}, {}};
    const claims::Judgement judgement = in_expect([&] { return judge_record(claim, record, running); });
    if (judgement.verdict == ClaimVerdict::holds) return;
    output.note(fmt::format("{} {}: the {} is {}", quoted,
                            judgement.verdict == ClaimVerdict::fails ? "fails" : "is undecided",
                            claim.description, judgement.computed()));
    output.report(outcome_of(judgement.verdict));
  };
}

}  // namespace safesquares
