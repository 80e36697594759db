#include <fmt/core.h>

#include <array>
#include <atomic>
#include <memory>

#include "claims/claims_file.hpp"
#include "queries/command.hpp"
#include "queries/expect.hpp"

namespace safesquares {
namespace {

/// A lone value keeps its kind, so that LaTeX can typeset it.
Field computed_field(const claims::Judgement& judgement) {
  if (judgement.label.empty() && judgement.verdict != ClaimVerdict::undecided) {
    if (const auto* fraction = std::get_if<Rational>(&judgement.value)) return Field::fraction(*fraction);
    if (const auto* form = std::get_if<ClosedForm>(&judgement.value)) return Field::closed_form(*form);
    if (const auto* decimal = std::get_if<Decimal>(&judgement.value)) return Field::decimal(*decimal);
  }
  return Field::text(judgement.computed());
}

const std::string& claims_path(const Arguments& arguments) {
  if (arguments.words().empty()) throw InputError("'check' needs a file of claims, or - for standard input");
  if (arguments.words().size() > 1) {
    throw InputError(
        fmt::format("'check' takes one file, not {}; join them, as in 'cat *.csv | safesquares check -'",
                    arguments.words().size()));
  }
  return arguments.words().front();
}

Query prepare_check(const Arguments& arguments, const Context& context) {
  const std::string& path = claims_path(arguments);
  const auto digits = arguments.has("digits") ? std::optional(arguments.digits()) : std::nullopt;
  const auto file = std::make_shared<const claims::ClaimsFile>(
      claims::read_input(path, context), path == "-" ? "standard input" : path, digits, context);
  const auto tally = std::make_shared<std::array<std::atomic<std::size_t>, 3>>();
  const auto run = [file, tally](std::size_t index, const Context& running, Output& output) {
    const claims::Claim& claim = file->claims()[index];
    const claims::Judgement judgement = file->judge(index, running);
    output.add(Record()
                   .set("line", Field::integer(claim.place.line))
                   .set("claim", Field::echo(claim.description))
                   .set("verdict", Field::text(to_string(judgement.verdict)))
                   .set("computed", computed_field(judgement)));
    output.report(outcome_of(judgement.verdict));
    ++(*tally)[static_cast<std::size_t>(judgement.verdict)];
  };
  Query query;
  query.job_count = file->claims().size();
  query.plan_job = [file, run](std::size_t index) {
    return Job{file->cost(index), fmt::format("the claim in line {}", file->claims()[index].place.line),
               "try a smaller n or k",
               [run, index](const Context& running, Output& output) { run(index, running, output); }};
  };
  query.finish = [file, tally](Output& output) {
    const auto& [holding, undecided, failing] = *tally;
    if (holding == file->claims().size()) return;
    output.note(fmt::format("claims that hold: {}; that fail: {}; undecided: {}", holding.load(),
                            failing.load(), undecided.load()));
  };
  return query;
}

}  // namespace

Command check_command() {
  return {
      .name = "check",
      .positionals = "FILE",
      .summary = "your own claims, recomputed",
      .description =
          "Recomputes each row of a CSV file, or of standard input for -. Exits with 1 if a claim fails, "
          "and else with 5 if one is undecided. The columns are quantity, piece, k, n, p, d, model, order, "
          "n_class, cell or ring, and the claim in value, or in exact and decimal; so whatever mean, "
          "variance or limit wrote as CSV is a claims file. The quantity is mean (the default), mean-count, "
          "mean-covered, mean-covered-count, cell-safe, variance, variance-count, limit, attackers, "
          "attackers-min, attackers-max, attackers-centre or attackers-corner. n may be a range, and the "
          "value a formula in n, k and p. A lone number with a point, an exponent or % must be right to its "
          "last digit, rounded or cut off; anything else must be equal.",
      .examples = {{"check data/tables/limits.csv", "the limits that come with the source"},
                   {"check claims.csv --format markdown", "a report to paste"}},
      .options = {Option{"digits", "D", "compute and show at least D digits (default 20)"}},
      .columns = {"line", "claim", "verdict", "computed"},
      .methods = {"definition"},
      .prepare = prepare_check,
  };
}

}  // namespace safesquares
