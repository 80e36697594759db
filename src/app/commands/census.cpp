// The command `census` gives how many cells have each number of attackers.
#include <array>

#include "app/queries/value_rows.hpp"
#include "app/queries/witness.hpp"
#include "base/integers.hpp"
#include "board/attack_table.hpp"
#include "census/census_plan.hpp"

namespace safesquares {
namespace {

Job histogram_job(const Question& question, const Context& context) {
  CensusPlan plan = plan_census(question.problem(), context);
  return {plan.cost + cost_of_rows(plan.bounds.entries, question), "the census of " + question.str(),
          [question, run = std::move(plan.run)](const Context& running, Output& output) {
            static constexpr std::array<std::string_view, 2> names{"attackers", "cells"};
            const Histogram histogram = run(running);
            Integer value;
            output.add_series(
                labels_of(question), names, histogram.size(), [&](std::size_t row, std::size_t index) {
                  mpz_t entry;
                  mpz_set(raw(value),
                          (index == 0 ? histogram.attackers : histogram.weights).view(row, entry));
                  return Field::integer(value);
                });
          },
          plan.bounds.entries};
}

/// Draws one piece on the cell of each question. The paper's model counts its own cell as attacked.
Plan<std::vector<Record>> plan_attacked_cells(const ParameterGrid& parameters) {
  Cost cost;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Problem problem = parameters[i].problem();
    cost = cost + AttackTable::cost(problem.board, problem.moves) +
           cost_of_rows(approximate(problem.board.cell_count()), parameters[i]);
  }
  return {"", cost, [=](const Context& running) {
            std::vector<Record> records(parameters.size());
            for (std::size_t i = 0; i < parameters.size(); ++i) {
              const Question question = parameters[i];
              records[i] = labels_of(question).set("from", coordinates_field(question.cell));
              records[i].diagram =
                  placement_diagram(question.problem().with_model({}), {&question.cell, 1}, running);
            }
            return records;
          }};
}

Query prepare_census(const Arguments& arguments, const Context& context) {
  const CellRows rows(arguments);
  const ParameterGrid parameters = parameter_grid_of(arguments, rows.with_cell(needs::board), context);
  if (arguments.drawn() && rows.by_ring())
    throw InputError(
        "--plot has no picture for --by ring; use --by cell for a heat map, or neither for bars");
  if (arguments.drawn() && rows.wanted()) check_drawn_boards(parameters);
  if (arguments.drawn() && !rows.wanted()) {
    check_drawn_questions(parameters.size());
    check_drawn_rows(parameters, [&](const Question& question) {
      return plan_census(question.problem(), context).bounds.entries;
    });
  }
  Query query = query_over(parameters, [=](const Question& question) {
    return rows.wanted() ? rows.plan(question, context) : histogram_job(question, context);
  });
  query.resumable = rows.resumable(parameters);
  if (!rows.wanted()) return query;

  query.columns = rows.columns_after({"piece", "k", "n", "model"});
  if (rows.by_cell()) query.picture = {Picture::Kind::heat_map, "cell", "attackers"};
  if (arguments.has("cell")) {
    query.picture = placement_picture;
    if (arguments.drawn()) query.drawn_records = plan_attacked_cells(parameters);
  }
  return query;
}

}  // namespace

Command census_command() {
  return {
      .name = "census",
      .positionals = "PIECE",
      .summary = "how many cells have each number of attackers",
      .description =
          "A cell's attackers are the cells from which a piece would make it unsafe, itself included. Counts "
          "the cells with each number of attackers, or lists the attackers by ring or by cell.",
      .examples = {{"census queen -n 8", "the histogram"},
                   {"census line-bishop -k 3 -n 5 --by ring", "a row for each ring class"},
                   {"census hyper-bishop -k 3 -n 5 --cell 3,3,5", "one cell"},
                   {"census queen -k 3 -n 5 --by cell --plot heat.png", "a heat map, with a panel a slice"}},
      .options = board_options({option::own_cell, option::by, option::cell}),
      .columns = {"piece", "k", "n", "model", "attackers", "cells"},
      .methods = {census_methods().begin(), census_methods().end()},
      .picture = {Picture::Kind::bars, "attackers", "cells"},
      .prepare = prepare_census,
  };
}

}  // namespace safesquares
