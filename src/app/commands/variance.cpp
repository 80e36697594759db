// The command `variance` gives the variance of the safe proportion.
#include "expectation/variance.hpp"
#include "app/queries/value_rows.hpp"

namespace safesquares {
namespace {

const Quantity& variance_quantity(const Arguments& arguments) {
  return find_quantity(arguments.has("count") ? "variance-count" : "variance");
}

Job variance_job(const Question& question, const Arguments& arguments, const ValueStyle& style,
                 const Context& context) {
  const bool scaled = arguments.wants("scaled_variance");
  const bool bounded = arguments.wants("bound");
  if (question.coin ? scaled || bounded : bounded && question.is_mixed())
    throw InputError("the column bound needs p pieces of one kind, and scaled_variance needs p");
  const auto bound = bounded ? plan_variance_bound(question.problem(), context) : Plan<Rational>{};
  const Integer cells = bounded && arguments.has("count") ? question.board->cell_count() : Integer(1);
  const auto add_columns = [=, p = question.p.value_or(0)](Record& record, const Value& value,
                                                           const Context& running, Output& /*output*/) {
    if (scaled) record.set("scaled_variance", Field::decimal(value.affine(p).decimal(style.digits, running)));
    if (bound.run)
      record.set("bound", Field::decimal(to_decimal(bound.run(running) * cells * cells, style.digits)));
  };
  Job job = value_job(variance_quantity(arguments), question, style, context, add_columns);
  job.cost = job.cost + bound.cost;
  return job;
}

Query prepare_variance(const Arguments& arguments, const Context& context) {
  const ParameterGrid parameters = parameter_grid_of(arguments, variance_quantity(arguments).needs, context);
  Query query = resumable_query(
      parameters, [&arguments, style = ValueStyle(arguments), context](const Question& question) {
        return variance_job(question, arguments, style, context);
      });
  if (arguments.wants("scaled_variance") && arguments.wants("bound")) {
    query.finish = [](Output& output) {
      output.note("the column bound bounds the variance itself; scaled_variance is at most p times that");
    };
  }
  return query;
}

}  // namespace

Command variance_command() {
  return {
      .name = "variance",
      .positionals = "PIECE",
      .summary = "the variance of the proportion of safe cells",
      .description =
          "Gives the variance of the safe proportion over all placements of p pieces, as a fraction and as a "
          "decimal whose digits are proven. The extra column scaled_variance is p times the variance, and "
          "bound is p a^2 / (2 N^2), where a is the most cells that one piece makes unsafe: no variance "
          "exceeds it.",
      .examples = {{"variance queen -n 8", "8 queens on a chessboard"},
                   {"variance queen -n 10..160:x2 --columns n,decimal,scaled_variance,bound",
                    "the variance falls as 1/p"},
                   {"variance knight -n 1e9 -p n^2/10 --decimal-only --count", "safe cells on a huge board"}},
      .options = random_placement_options({option::coin, option::count, option::digits, option::decimal_only,
                                           option::expect, option::tolerance}),
      .columns = {"quantity", "piece", "k", "n", "p", "model", "exact", "decimal"},
      .extra_columns = {"numerator", "denominator", "scaled_variance", "bound"},
      .methods = {variance_methods().begin(), variance_methods().end()},
      .picture = {Picture::Kind::lines, "", "decimal"},
      .quantity = variance_quantity,
      .prepare = prepare_variance,
  };
}

}  // namespace safesquares
