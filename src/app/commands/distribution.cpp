// The command `distribution` gives how many placements leave each number of safe cells.
#include "app/queries/command.hpp"
#include "placements/distribution/distribution_plan.hpp"

namespace safesquares {
namespace {

Job distribution_job(const Question& question, int digits, bool with_decimal, bool cumulative,
                     const Context& context) {
  const auto plan = plan_distribution(question.problem(), context);
  return {plan.cost, "the distribution of " + question.str(), [=](const Context& running, Output& output) {
            const Record labels = labels_of(question);
            Rational so_far;
            for (const DistributionRow& row : plan.run(running)) {
              running.throw_if_stopped();
              Record record = Record(labels)
                                  .set("safe", Field::integer(row.safe))
                                  .set("placements", Field::integer(row.placements))
                                  .set("probability", Field::fraction(row.probability, running));
              if (with_decimal) record.set("decimal", Field::decimal(to_decimal(row.probability, digits)));
              if (cumulative) record.set("cumulative", Field::fraction(so_far += row.probability, running));
              output.add(std::move(record));
            }
          }};
}

Query prepare_distribution(const Arguments& arguments, const Context& context) {
  const int digits = arguments.digits();
  const bool with_decimal = arguments.wants("decimal");
  if (!with_decimal) arguments.refuse("digits", "unless --columns picks the column decimal");
  if (!arguments.drawn()) arguments.refuse("normal", "without --plot");
  const bool cumulative = arguments.wants("cumulative");
  const ParameterGrid parameters = parameter_grid_of(arguments, needs::army, context);
  Query query = query_over(parameters, [=](const Question& question) {
    return distribution_job(question, digits, with_decimal, cumulative, context);
  });
  query.resumable.emplace(Resumable{parameters, "probability"});
  return query;
}

}  // namespace

Command distribution_command() {
  return {
      .name = "distribution",
      .positionals = "PIECE",
      .summary = "how many placements leave each number of safe cells",
      .description =
          "Counts all placements of p pieces by the number of cells that they leave safe, exactly. The "
          "probability is a fraction; the column 'decimal' rounds it, and 'cumulative' is the chance of at "
          "most so many safe cells. Boards beyond its reach can be sampled with simulate.",
      .examples = {{"distribution queen -n 8", "all 4426165368 placements of 8 queens"},
                   {"distribution line-bishop -k 3 -n 3 --columns safe,decimal --digits 6", "as decimals"},
                   {"distribution knight -n 6x5 -p 4 --torus", "any piece on any board"},
                   {"distribution bishop -n 6 --columns safe,cumulative", "the chance of at most so many"}},
      .options = random_placement_options(
          {option::digits,
           Option{"normal", "", "with --plot: also draw the normal law with the same mean and variance"}}),
      .columns = {"piece", "k", "n", "p", "model", "safe", "placements", "probability"},
      .extra_columns = {"decimal", "cumulative"},
      .methods = {distribution_methods().begin(), distribution_methods().end()},
      .picture = {Picture::Kind::bars, "safe", "probability"},
      .prepare = prepare_distribution,
  };
}

}  // namespace safesquares
