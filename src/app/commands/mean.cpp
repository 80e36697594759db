// The command `mean` gives the expected safe proportion, or the chance that a cell is safe.

#include "expectation/mean.hpp"
#include "app/queries/value_rows.hpp"
#include "base/integers.hpp"
#include "census/census_plan.hpp"
#include "expectation/sums.hpp"

namespace safesquares {
namespace {

const Quantity& mean_quantity(const Arguments& arguments) {
  const bool of_cell = arguments.has("cell") || arguments.has("by");
  if (of_cell) arguments.refuse("given-empty", "for the chance that one cell is safe");
  if (of_cell || arguments.has("given-empty")) {
    for (const std::string_view option : {"count", "covered"})
      arguments.refuse(option, "for the chance that one cell is safe");
  }
  const bool attacked = arguments.has("attacked");
  for (const std::string_view option : {"covered", "given-empty"}) {
    if (attacked) arguments.refuse(option, "with --attacked");
  }
  if (of_cell) return find_quantity("cell-safe", attacked);
  if (arguments.has("given-empty")) return find_quantity("mean-given-empty");
  return find_quantity(std::string("mean") + (arguments.has("covered") ? "-covered" : "") +
                           (arguments.has("count") ? "-count" : ""),
                       attacked);
}

/// One census serves all the rows, each of which is the catalogue's `cell-safe` for its attackers.
Job cell_means_job(const Quantity& quantity, const Question& question, const CellRows& rows,
                   const ValueStyle& style, const Context& context) {
  const Problem problem = question.problem();
  // With several kinds of piece or a coin, the chance does not follow from the attackers and p alone.
  if (problem.has_several_kinds() || problem.coin) return value_job(quantity, question, style, context);
  const PlacementLaw law = PlacementLaw::of(problem, question.attacked.value_or(0));
  const Accuracy accuracy{style.exact, style.digits};
  const Integer most = census_bounds(problem, context).most;
  const Cost each = plan_miss_chance(most, law, accuracy, context).cost + rounding_cost(style.digits);
  return rows.plan(
      question, context, each,
      [=, &quantity](Record& record, const Cell& cell, const Integer& attackers, const Context& running) {
        Answer answer{&quantity, question, plan_miss_chance(attackers, law, accuracy, running).run(running)};
        answer.question.cell = cell;
        set_answer(record, answer, style, running);
      });
}

Query prepare_mean(const Arguments& arguments, const Context& context) {
  const CellRows rows(arguments);
  const Quantity& quantity = mean_quantity(arguments);
  const bool every_cell = rows.by_ring() || rows.by_cell();
  const ParameterGrid parameters = parameter_grid_of(
      arguments, every_cell ? needs::pieces.with_index(quantity.needs.index) : quantity.needs, context);
  if (!rows.wanted()) return value_query(quantity, parameters, arguments, context);

  if (arguments.drawn() && rows.by_cell()) check_drawn_boards(parameters);
  if (arguments.drawn() && rows.by_ring())
    check_drawn_rows(parameters,
                     [](const Question& question) { return approximate(count_rings(*question.board)); });
  Query query =
      query_over(parameters, [=, &quantity, style = ValueStyle(arguments)](const Question& question) {
        return cell_means_job(quantity, question, rows, style, context);
      });
  query.resumable = rows.resumable(parameters);
  query.columns = rows.columns_after({"quantity", "piece", "k", "n", "p", "model"});
  query.columns.insert(query.columns.end(), {"exact", "decimal"});
  if (rows.by_cell()) query.picture = {Picture::Kind::heat_map, "cell", "decimal"};
  if (rows.by_ring()) query.picture = {Picture::Kind::lines, "attackers", "decimal"};
  return query;
}

}  // namespace

Command mean_command() {
  return {
      .name = "mean",
      .positionals = "PIECE",
      .summary = "the expected proportion of safe cells",
      .description =
          "Puts p pieces at random on a board of n^k cells, and gives the expected proportion of cells that "
          "stay safe: as a fraction in lowest terms, and as a decimal whose digits are proven. With --by or "
          "--cell, gives the chance that such a cell is safe. With --attacked, a cell counts if exactly so "
          "many pieces stand on its attackers.",
      .examples = {{"mean queen -n 8", "8 queens on a chessboard"},
                   {"mean all -k 2,3 -n 2..12", "the paper's six pieces"},
                   {"mean bishop -n 10..1e7:x10 --decimal-only --digits 50", "large boards"},
                   {"mean knight -n 8x10 -p 1..5 --covered --count", "cells covered on a box"},
                   {"mean bishop -n 4 --attacked 0..p", "the cells that are attacked once, twice, and so on"},
                   {"mean queen -n 8 --wrap 1 --without d4,e5", "a cylinder with two holes"},
                   {"mean --army king=1,queen=1,rook=2 -n 8 --blocking", "pieces of several kinds"}},
      .options = random_placement_options(
          {option::coin, option::count, Option{"covered", "", "the cells that are not safe"},
           Option{"given-empty", "", "the chance that a cell is safe, given that it is empty"},
           option::attacked, option::by, option::cell, option::digits, option::decimal_only, option::expect,
           option::tolerance}),
      .columns = {"quantity", "piece", "k", "n", "p", "model", "exact", "decimal"},
      .extra_columns = {"numerator", "denominator"},
      .methods = {mean_methods().begin(), mean_methods().end()},
      .picture = {Picture::Kind::lines, "", "decimal"},
      .quantity = mean_quantity,
      .prepare = prepare_mean,
  };
}

}  // namespace safesquares
