#include "app/queries/cell_rows.hpp"

#include <algorithm>

#include "base/integers.hpp"
#include "board/checks.hpp"
#include "census/census_plan.hpp"

namespace safesquares {
namespace {

using AddRow = std::function<void(Record, const Cell&, const Integer& attackers, const Context&, Output&)>;

Job ring_job(const Question& question, const Context& context, Cost each, AddRow add) {
  auto plan = plan_census_by_ring({*question.board, question.piece, question.model}, context);
  const double rows = approximate(count_rings(*question.board));
  return {
      plan.cost + cost_of_rows(rows, question) + Cost{rows * each.seconds, each.bytes},
      "a row for each ring of " + question.str(),
      [question, run = std::move(plan.run), add = std::move(add)](const Context& running, Output& output) {
        const Record labels = labels_of(question);
        for (const RingRow& row : run(running)) {
          running.throw_if_stopped();
          add(Record(labels).set("ring", coordinates_field(row.ring)).set("cells", Field::integer(row.cells)),
              cell_in_ring(*question.board, row.ring), row.attackers, running, output);
        }
      },
      rows};
}

Job every_cell_job(const Question& question, const Context& context, Cost each, AddRow add) {
  auto plan = plan_attacker_map({*question.board, question.piece, question.model}, context);
  const double rows = approximate(question.board->cell_count());
  return {
      plan.cost + cost_of_rows(rows, question) + Cost{rows * each.seconds, each.bytes},
      "a row for each cell of " + question.str(),
      [question, run = std::move(plan.run), add = std::move(add)](const Context& running, Output& output) {
        const Record labels = labels_of(question);
        const AttackerMap attackers_of = run(running);
        for_each_cell(*question.board, running, [&](const Cell& cell) {
          add(Record(labels).set("cell", coordinates_field(cell)), cell, attackers_of(cell), running, output);
        });
      },
      rows};
}

Job one_cell_job(const Question& question, const Context& context, Cost each, AddRow add) {
  auto plan = plan_attackers({*question.board, question.piece, question.model}, question.cell, context);
  return {
      plan.cost + each, "one cell of " + question.str(),
      [question, run = std::move(plan.run), add = std::move(add)](const Context& running, Output& output) {
        add(labels_of(question), question.cell, run(running), running, output);
      }};
}

}  // namespace

CellRows::CellRows(const Arguments& arguments) {
  const std::string_view by = arguments.choice("by", {"ring", "cell"});
  by_ring_ = by == "ring";
  by_cell_ = by == "cell";
  one_cell_ = arguments.has("cell");
  if (one_cell_) arguments.refuse("by", "with --cell");
}

std::vector<std::string_view> CellRows::columns() const {
  if (by_ring_) return {"ring", "attackers", "cells"};
  return {"cell", "attackers"};
}

Resumable CellRows::resumable(const Sweep& sweep) const {
  if (one_cell_) return {sweep};
  return {sweep, by_cell_ ? "" : "cells",
          [](const Question& question) { return question.board->cell_count(); }};
}

Job CellRows::plan(const Question& question, const Context& context, Cost each, Extend extend) const {
  AddRow add = [extend = std::move(extend)](Record record, const Cell& cell, const Integer& attackers,
                                            const Context& running, Output& output) {
    record.set("attackers", Field::integer(attackers));
    if (extend) extend(record, cell, attackers, running);
    output.add(std::move(record));
  };
  if (by_ring_) return ring_job(question, context, each, std::move(add));
  if (by_cell_) return every_cell_job(question, context, each, std::move(add));
  return one_cell_job(question, context, each, std::move(add));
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
