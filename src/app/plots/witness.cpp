#include "app/plots/witness.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "app/plots/drawing.hpp"
#include "board/checks.hpp"
#include "questions/armies.hpp"
#include "questions/cell_text.hpp"

namespace safesquares {

WitnessStyle witness_style(const Arguments& arguments) {
  const std::vector<std::string>& picked = arguments.picked_columns();
  return {picked.empty() || std::ranges::count(picked, "witness") > 0, arguments.drawn()};
}

void add_with_witness(Record record, const Question& question, std::span<const Cell> cells,
                      WitnessStyle style, Output& output) {
  std::string text;
  for (const Cell& cell : cells) text += (text.empty() ? "" : ";") + coordinates_field(cell).str();
  record.set("witness", Field::text(text));
  // A context of its own, as the job's may have been stopped.
  const Context context;
  const auto add = [&](const Problem& pieces) {
    const bool mixed = pieces.has_several_kinds();
    if (style.as_plot)
      record.set(signs_column, Field::text((mixed ? army_signs : placement_signs)(pieces, cells, context)));
    output.add(std::move(record));
    if (style.as_text && !cells.empty() && pieces.board.cell_count() <= most_drawn_cells)
      output.draw((mixed ? draw_army : draw_placement)(pieces, cells, context));
  };
  if (question.is_mixed()) {
    const Problem army = question.problem();
    if (style.as_plot) record.set(letters_column, Field::text(letters_legend(army)));
    return add(army);
  }
  add(Problem(*question.board, question.piece, cells.size(), question.model));
}

void add_with_stored_witness(Record record, const Question& question, WitnessStyle style, Output& output) {
  if (record["witness"].empty()) return output.add(std::move(record));
  std::vector<Cell> cells;
  for (const std::vector<Expression>& coordinates : parse_cells(record["witness"].str())) {
    Cell& cell = cells.emplace_back();
    for (const Expression& coordinate : coordinates) cell.push_back(coordinate.integer());
    check_cell(*question.board, cell);
  }
  if (question.is_mixed() && question.p != cells.size())
    throw InputError("a stored witness does not have one cell for each piece of the army");
  add_with_witness(std::move(record), question, cells, style, output);
}

}  // namespace safesquares
