#include "queries/cell_rows.hpp"

#include <algorithm>

#include "board/checks.hpp"
#include "census/census_plan.hpp"
#include "core/text.hpp"
#include "expression/range.hpp"
#include "numbers/integers.hpp"

namespace safesquares {
namespace {

using AddRow = std::function<void(Record, const Integer& attackers, const Context&, Output&)>;

/// Reads "3,3,5", and also "(3,3,5)" and "3 3 5", as the `cell` column has it.
std::vector<Expression> parse_coordinates(std::string_view text) {
  text = trim(text);
  std::vector<std::string_view> parts = split_outside_brackets(text, ",");
  if (parts.size() == 1 && text.starts_with('(') && text.ends_with(')'))
    parts = split_outside_brackets(text.substr(1, text.size() - 2), ",");
  if (parts.size() == 1) {
    parts = split_outside_brackets(text, " ");
    std::erase(parts, "");
  }
  std::vector<Expression> coordinates(parts.size());
  std::ranges::transform(parts, coordinates.begin(), Expression::parse);
  return coordinates;
}

Job ring_job(const Question& question, const Context& context, Cost each, AddRow add) {
  auto plan = plan_census_by_ring(*question.board, question.piece, question.model, context);
  const double rows = approximate(count_rings(*question.board));
  return {
      plan.cost + cost_of_rows(rows, question) + Cost{rows * each.seconds, each.bytes},
      "a row for each ring of " + question.str(), "try --cell, or a smaller n",
      [question, run = std::move(plan.run), add = std::move(add)](const Context& running, Output& output) {
        const Record labels = question.labels();
        for (const RingRow& row : run(running)) {
          running.throw_if_stopped();
          add(Record(labels).set("ring", coordinates_field(row.ring)).set("cells", Field::integer(row.cells)),
              row.attackers, running, output);
        }
      }};
}

Job every_cell_job(const Question& question, const Context& context, Cost each, AddRow add) {
  auto plan = plan_attacker_map(*question.board, question.piece, question.model, context);
  const double rows = approximate(question.board->cell_count());
  return {
      plan.cost + cost_of_rows(rows, question) + Cost{rows * each.seconds, each.bytes},
      "a row for each cell of " + question.str(), "try --by ring, --cell, or a smaller n",
      [question, run = std::move(plan.run), add = std::move(add)](const Context& running, Output& output) {
        const Record labels = question.labels();
        const AttackerMap attackers_of = run(running);
        for_each_cell(*question.board, running, [&](const Cell& cell) {
          add(Record(labels).set("cell", coordinates_field(cell)), attackers_of(cell), running, output);
        });
      }};
}

Job one_cell_job(const Question& question, const Cell& cell, const Context& context, Cost each, AddRow add) {
  auto plan = plan_attackers(*question.board, question.piece, cell, question.model, context);
  return {plan.cost + each, "one cell of " + question.str(), "try a smaller n",
          [question, cell, run = std::move(plan.run), add = std::move(add)](const Context& running,
                                                                            Output& output) {
            add(question.labels().set("cell", coordinates_field(cell)), run(running), running, output);
          }};
}

}  // namespace

CellRows::CellRows(const Arguments& arguments) {
  const std::string_view by = arguments.choice("by", {"ring", "cell"});
  by_ring_ = by == "ring";
  by_cell_ = by == "cell";
  if (!arguments.has("cell")) return;
  arguments.refuse("by", "with --cell");
  coordinates_ = reading("cell", [&] { return parse_coordinates(arguments.text("cell")); });
}

std::vector<std::string_view> CellRows::columns() const {
  if (by_ring_) return {"ring", "attackers", "cells"};
  return {"cell", "attackers"};
}

std::optional<Cell> CellRows::cell_on(const Board& board) const {
  if (coordinates_.empty()) return std::nullopt;
  const Bindings bindings = bindings_of(board);
  Cell cell;
  for (const Expression& coordinate : coordinates_)
    cell.push_back(reading("cell", [&] { return coordinate.integer(bindings); }));
  check_cell(board, cell);
  return cell;
}

Job CellRows::plan(const Question& question, const Context& context, Cost each, Extend extend) const {
  AddRow add = [extend = std::move(extend)](Record record, const Integer& attackers, const Context& running,
                                            Output& output) {
    record.set("attackers", Field::integer(attackers));
    if (extend) extend(record, attackers, running);
    output.add(std::move(record));
  };
  if (by_ring_) return ring_job(question, context, each, std::move(add));
  if (by_cell_) return every_cell_job(question, context, each, std::move(add));
  return one_cell_job(question, *cell_on(*question.board), context, each, std::move(add));
}

Cost cost_of_rows(double rows, const Question& question) {
  const double digits = static_cast<double>(bit_length(question.board->cell_count())) / 3;
  const double seconds_per_row = 1.5e-6 + 5e-8 * question.k + 1e-8 * digits;
  const double bytes_per_row = 1000 + 2 * question.k + 4 * digits;
  return {rows * seconds_per_row, std::min(rows, static_cast<double>(most_waiting_rows)) * bytes_per_row};
}

void for_each_cell(const Board& board, const Context& context,
                   const std::function<void(const Cell&)>& visit) {
  Cell cell(board.sides().size(), 1);
  for (std::size_t axis = cell.size(); axis > 0;) {
    context.throw_if_stopped();
    visit(cell);
    for (axis = cell.size(); axis > 0 && ++cell[axis - 1] > board.sides()[axis - 1]; --axis)
      cell[axis - 1] = 1;
  }
}

}  // namespace safesquares
