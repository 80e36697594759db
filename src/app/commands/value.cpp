// The command `value` gives any quantity of the catalogue.
#include <fmt/format.h>

#include <utility>

#include "app/queries/value_rows.hpp"

namespace safesquares {
namespace {

/// Leaves out the columns that the quantity does not use.
std::vector<std::string_view> value_columns(RequiredInputs needs, const Arguments& arguments) {
  std::vector<std::string_view> columns = arguments.usual_columns();
  if (arguments.has("from")) columns.insert(std::ranges::find(columns, "p"), "start");
  std::erase(columns, needs.board ? "d" : "n");
  if (needs.pieces == RequiredInputs::Pieces::unused) std::erase(columns, "p");
  if (needs.cells != RequiredInputs::Cells::one) std::erase(columns, "cell");
  return columns;
}

/// The orders of one question share their work, so they are one job.
Query orders_query(const Quantity& quantity, const Arguments& arguments, const Context& context) {
  ParameterLists lists = lists_of(arguments, context, 1);
  lists.read(claims::Column::n, arguments.text("n"), context);
  check_lists_fit(lists, quantity.needs);
  const std::vector<int> orders = std::exchange(lists.orders, {});
  const ParameterGrid parameters(std::move(lists), quantity.needs.with_index(needs::Index::none), context);
  check_row_count(Integer(parameters.size()) * orders.size());
  const ValueStyle style(arguments);
  Query query = query_over(parameters, [=, &quantity](const Question& question) {
    const auto plan =
        quantity.plan_orders(question, orders, {style.exact, style.digits, style.decimal}, context);
    const auto run = [=, &quantity](const Context& running, Output& output) {
      auto order = orders.begin();
      for (const Value& value : plan.run(running)) {
        Answer answer{&quantity, question, value};
        answer.question.order = *order++;
        Record record = labels_of(answer.question);
        set_answer(record, answer, style, running);
        output.add(std::move(record));
      }
    };
    const auto rows = static_cast<double>(orders.size());
    const Cost rounding = rounding_cost(style.digits);
    return Job{plan.cost + Cost{rows * rounding.seconds, rounding.bytes},
               fmt::format("the {} of {}", quantity.name, question.str()), run, rows};
  });
  query.resumable = {
      parameters, {}, [rows = orders.size()](const Question& /*question*/) { return Integer(rows); }};
  return query;
}

Query prepare_value(const Arguments& arguments, const Context& context) {
  if (arguments.words().empty()) throw InputError("'value' needs a quantity, such as mean, and then a piece");
  const Quantity& quantity = find_quantity(arguments.words().front(), arguments.has("attacked"));
  if (!quantity.needs.board) arguments.refuse("n", "for a limit");
  if (quantity.needs.board && !quantity.plan_orders)
    arguments.refuse("order", "except for a limit or a cumulant");
  if (!quantity.needs.board && by_definition(context))
    throw InputError("--method definition has no meaning for a limit, which no brute force reaches");
  if (quantity.needs.puzzle != RequiredInputs::Puzzle::open_tour)
    arguments.refuse("from", "except for tours-open");
  Query query = quantity.plan_orders
                    ? orders_query(quantity, arguments, context)
                    : value_query(quantity, parameter_grid_of(arguments, quantity.needs, context, 1),
                                  arguments, context);
  query.columns = value_columns(quantity.needs, arguments);
  return query;
}

}  // namespace

Command value_command() {
  return {
      .name = "value",
      .positionals = "QUANTITY PIECE",
      .summary = "any quantity that claims can name",
      .description =
          "Gives one quantity for each question, exactly and as a decimal whose digits are proven. A column "
          "that the quantity does not use is left out.",
      .examples = {{"value attackers-max queen -n 4..8", "the most attackers of any cell"},
                   {"value attackers-total queen -n 2..30 --expect 'n(10n^2-9n+2)/3'", "test a formula"},
                   {"value cumulant-count bishop -n 4 --order 1..4",
                    "the mean, the variance, and the next two cumulants"}},
      .options = random_placement_options(
          {option::coin, option::shape, option::cell, option::from, option::attacked,
           Option{"order", "LIST", "of a cumulant, as 1..4; for a limit, the power of 1/n"}, option::digits,
           option::decimal_only, option::expect, option::tolerance}),
      .columns = {"quantity", "piece", "k", "n", "p", "d", "model", "cell", "exact", "decimal"},
      .extra_columns = {"numerator", "denominator"},
      .methods = {"definition"},
      .picture = {Picture::Kind::lines, "", "decimal"},
      .lists_quantities = true,
      .prepare = prepare_value,
  };
}

}  // namespace safesquares
