#include "app/queries/witness.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/integers.hpp"
#include "base/text.hpp"
#include "board/board.hpp"
#include "board/move_set.hpp"
#include "placements/army_board.hpp"
#include "questions/notation.hpp"

namespace safesquares {
namespace {

/// A tour is written as "1 1;2 3", and tiles as "1 1,1 2;2 1,2 2".
char cell_separator(Diagram::Kind kind) { return kind == Diagram::Kind::tiling ? ',' : ';'; }

std::string puzzle_text(const Diagram& puzzle) {
  const Grid& grid = puzzle.grid;
  std::string text;
  for (const std::vector<std::int64_t>& part : puzzle.parts) {
    char separator = ';';
    for (const std::int64_t cell : part) {
      for (std::size_t axis = 0; axis < grid.dimension(); ++axis) {
        if (!text.empty()) text += axis == 0 ? separator : ' ';
        text += fmt::format_int(cell / grid.strides()[axis] % grid.sides()[axis] + 1).c_str();
      }
      separator = cell_separator(puzzle.kind);
    }
  }
  return text;
}

/// The text comes from a file, so it is checked.
std::int64_t stored_cell(const Grid& grid, std::string_view text) {
  const auto coordinates = split(text, ' ');
  Cell cell(grid.dimension());
  for (std::size_t axis = 0; axis < cell.size(); ++axis) {
    if (coordinates.size() == cell.size()) cell[axis] = parse_integer(coordinates[axis]).value_or(0);
    if (cell[axis] < 1 || cell[axis] > grid.sides()[axis])
      throw InputError(
          fmt::format("a stored witness has {}, which is no cell of the board", in_quotes(text)));
  }
  return grid.index_of(cell);
}

/// Lists the moves from the centre of a flat board that has room for any step of up to a side.
std::vector<Point> steps_in_slice(const Grid& grid, const Piece& piece) {
  std::vector<Integer> sides(grid.dimension(), 1);
  for (const std::size_t axis : {0U, 1U}) sides[axis] = 2 * Integer(grid.sides()[axis]) + 1;
  const Board flat = Board::box(sides);
  const MoveSet moves(flat, moves_of(piece, flat.dimension()), Context());
  std::vector<Point> steps;
  moves.for_each_attacked(moves.grid().index_of(flat.centre()), [&](std::int64_t cell) {
    const Point point = moves.grid().point_at(cell);
    steps.push_back({point[0] - grid.sides()[0], point[1] - grid.sides()[1]});
  });
  std::ranges::stable_sort(steps, {},
                           [](const Point& step) { return std::abs(step[0]) + std::abs(step[1]); });
  return steps;
}

std::shared_ptr<const Diagram> puzzle_diagram(Diagram puzzle, const Question& question) {
  if (puzzle.is_tour() && question.wrapping.any()) puzzle.steps = steps_in_slice(puzzle.grid, question.piece);
  return std::make_shared<const Diagram>(std::move(puzzle));
}

Diagram stored_puzzle(Diagram::Kind kind, const Board& board, std::string_view text) {
  Diagram puzzle{kind, Grid(board)};
  for (const std::string_view part : puzzle.is_tour() ? std::vector{text} : split(text, ';')) {
    std::vector<std::int64_t>& cells = puzzle.parts.emplace_back();
    for (const std::string_view cell : split(part, cell_separator(kind)))
      cells.push_back(stored_cell(puzzle.grid, cell));
  }
  return puzzle;
}

std::vector<Cell> stored_placement(const Problem& problem, std::string_view text) {
  std::vector<Cell> cells;
  for (const std::vector<Expression>& coordinates : parse_cells(text))
    check_cell(problem.board, cells.emplace_back(evaluate_cell(coordinates, {}, Context())));
  if (problem.has_several_kinds() && problem.p != cells.size())
    throw InputError("a stored witness does not have one cell for each piece of the army");
  check_piece_count(problem.board, cells.size(), problem.model);
  return cells;
}

}  // namespace

std::shared_ptr<const Diagram> placement_diagram(const Problem& given, std::span<const Cell> pieces,
                                                 const Context& context) {
  const Problem problem = given.has_several_kinds() ? given : given.with_p(pieces.size());
  Diagram diagram{Diagram::Kind::placement, Grid(problem.board), Diagram::Parts(problem.kinds.size())};
  std::vector<std::int64_t> cells;
  cells.reserve(pieces.size());
  for (const Cell& piece : pieces) cells.push_back(diagram.grid.index_of(piece));
  const auto placed = pieces_on(problem, cells);
  for (const auto& [kind, cell] : placed) diagram.parts[kind].push_back(cell);
  ArmyBoard board(problem, context);
  board.place(placed, context);
  for (std::int64_t cell = 0; cell < diagram.grid.size(); ++cell) diagram.safe.push_back(board.safe(cell));
  if (problem.has_several_kinds()) {
    for (const Kind& kind : problem.kinds) diagram.names.push_back(kind.piece.name());
  }
  return std::make_shared<const Diagram>(std::move(diagram));
}

void set_placement(Record& record, const Question& question, std::span<const Cell> cells,
                   WitnessStyle style) {
  record.set("witness", cells_field(cells));
  // The job's own context may have been stopped, and its best placement is still to be shown.
  if (style.draws(*question.board)) record.diagram = placement_diagram(question.problem(), cells, Context());
}

void set_puzzle(Record& record, const Question& question, Diagram::Kind kind, Diagram::Parts parts,
                WitnessStyle style) {
  if (parts.empty() || parts.front().empty()) return;
  Diagram puzzle{kind, Grid(*question.board), std::move(parts)};
  record.set("witness", Field::text(puzzle_text(puzzle)));
  if (style.draws(*question.board)) record.diagram = puzzle_diagram(std::move(puzzle), question);
}

Query witness_query(const ParameterGrid& parameters, const Arguments& arguments, Diagram::Kind kind,
                    std::function<Job(const Question&)> plan) {
  if (arguments.drawn()) check_drawn_boards(parameters);
  Query query = resumable_query(parameters, std::move(plan));
  query.resumable->restore_diagram = [kind, style = WitnessStyle(arguments)](Record& record,
                                                                             const Question& question) {
    const std::string text = record["witness"].str();
    if (text.empty()) return;
    if (kind == Diagram::Kind::placement)
      return set_placement(record, question, stored_placement(question.problem(), text), style);
    if (style.draws(*question.board))
      record.diagram = puzzle_diagram(stored_puzzle(kind, *question.board, text), question);
  };
  return query;
}

}  // namespace safesquares
