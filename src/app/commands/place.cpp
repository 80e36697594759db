// The command `place` gives the verdict on one placement.
#include <fmt/format.h>

#include <span>
#include <utility>

#include "app/queries/witness.hpp"
#include "base/integers.hpp"
#include "placements/judge.hpp"
#include "questions/notation.hpp"

namespace safesquares {
namespace {

/// Numbers the cells in ascending order. An army's stay kind by kind, and ascend within each kind.
CellList placed_cells(const Question& question, const std::vector<std::vector<Expression>>& at,
                      const Context& context) {
  std::vector<Cell> cells;
  const Bindings bindings = question.bindings();
  cells.reserve(at.size());
  for (const std::vector<Expression>& cell : at) cells.push_back(evaluate_cell(cell, bindings, context));
  CellList numbers = cell_numbers(*question.board, cells);
  if (question.army.empty()) return numbers;
  if (question.p != cells.size()) {
    throw InputError(fmt::format("the army has {} pieces, and the list has {}; give their cells kind by kind",
                                 brief(*question.p), cells.size()));
  }
  numbers.clear();
  for (const std::int64_t count : question.problem().counts()) {
    const CellList alike = cell_numbers(
        *question.board, std::span(cells).subspan(numbers.size(), static_cast<std::size_t>(count)));
    numbers.insert(numbers.end(), alike.begin(), alike.end());
  }
  return numbers;
}

Job place_job(const Question& question, const std::vector<std::vector<Expression>>& at,
              const Arguments& arguments, const Context& context) {
  const CellList cells = reading("at", [&] { return placed_cells(question, at, context); });
  const VerdictWants wants{arguments.wants("safe"), arguments.wants("peaceful")};
  const auto plan = plan_verdict(question.problem(), cells, context, wants);
  return {plan.cost, "judging " + question.str(),
          [=, style = WitnessStyle(arguments)](const Context& running, Output& output) {
            const PlacementVerdict verdict = plan.run(running);
            Record record = labels_of(question).set("p", Field::integer(cells.size()));
            if (wants.safe) record.set("safe", Field::integer(verdict.safe));
            if (wants.peaceful) record.set("peaceful", Field::text(verdict.peaceful ? "yes" : "no"));
            set_placement(record, question, cells_in_order(Grid(*question.board), cells), style);
            output.add(std::move(record));
          }};
}

Query prepare_place(const Arguments& arguments, const Context& context) {
  const ParameterGrid parameters =
      parameter_grid_of(arguments, {.pieces = RequiredInputs::Pieces::unused, .armies = true}, context);
  if (!arguments.has("at")) throw InputError("the cells are missing; give them, as --at a2,b4,c6");
  const auto at = reading("at", [&] { return parse_cells(arguments.text("at")); });
  if (arguments.drawn()) check_drawn_boards(parameters);
  return query_over(parameters, [at, &arguments, context](const Question& question) {
    return place_job(question, at, arguments, context);
  });
}

}  // namespace

Command place_command() {
  return {
      .name = "place",
      .positionals = "PIECE",
      .summary = "judge one placement",
      .description =
          "Puts pieces on the given cells, counts the cells that stay safe, and says whether no piece "
          "attacks another. An army's cells come kind by kind.",
      .examples = {{"place queen -n 4 --at a2,b4,c1,d3", "four peaceful queens"},
                   {"place rook -k 3 -n 2 --at '1 1 1;2 2 2'", "two rooks dominate the cube"},
                   {"place --army rook=1,knight=2 -n 4 --at a1,a2,c1 --blocking",
                    "two knights block a rook"}},
      .options =
          board_options({{"at", "CELLS", "where the pieces stand, as a1,h8 or '1 1;8 8'; may use n and k"},
                         option::own_cell,
                         option::army,
                         option::blocking}),
      .columns = {"piece", "k", "n", "p", "model", "safe", "peaceful", "witness"},
      .methods = {"definition"},
      .picture = placement_picture,
      .prepare = prepare_place,
  };
}

}  // namespace safesquares
