// The command `value` gives any quantity of the catalogue.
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

Query prepare_value(const Arguments& arguments, const Context& context) {
  if (arguments.words().empty()) throw InputError("'value' needs a quantity, such as mean, and then a piece");
  const Quantity& quantity = find_quantity(arguments.words().front());
  if (!quantity.needs.board) arguments.refuse("n", "for a limit");
  if (!quantity.needs.board && by_definition(context))
    throw InputError("--method definition has no meaning for a limit, which no brute force reaches");
  if (quantity.needs.puzzle != RequiredInputs::Puzzle::open_tour)
    arguments.refuse("from", "except for tours-open");
  Query query =
      value_query(quantity, parameter_grid_of(arguments, quantity.needs, context, 1), arguments, context);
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
                   {"value attackers-total queen -n 2..30 --expect 'n(10n^2-9n+2)/3'", "test a formula"}},
      .options =
          random_placement_options({option::coin, option::shape, option::cell, option::from, option::digits,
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
