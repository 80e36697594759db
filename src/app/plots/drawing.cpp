#include "app/plots/drawing.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/integers.hpp"
#include "board/attack_table.hpp"
#include "placements/army_board.hpp"

namespace safesquares {
namespace {

/// Its title, where the board has several panels, and then its rows.
std::vector<std::string> panel_lines(const Grid& grid, const std::string& signs, std::int64_t panel) {
  std::vector<std::string> lines;
  if (grid.dimension() > 2) {
    const Cell corner = grid.cell_at(panel);
    lines.emplace_back("(*,*");
    for (std::size_t axis = 2; axis < corner.size(); ++axis) lines.back() += "," + to_text(corner[axis]);
    lines.back() += ')';
  }
  for (std::int64_t rank = grid.sides()[1]; rank-- > 0;) {
    std::string& line = lines.emplace_back();
    for (std::int64_t file = 0; file < grid.sides()[0]; ++file) {
      if (file > 0) line += ' ';
      line += signs[static_cast<std::size_t>(file * grid.strides()[0] + rank * grid.strides()[1] + panel)];
    }
  }
  return lines;
}

std::string draw_panels(const Grid& grid, const std::string& signs) {
  constexpr std::size_t page_width = 100;
  const std::int64_t panels = grid.strides()[1];
  const std::vector<std::string> widest = panel_lines(grid, signs, panels - 1);
  const std::size_t width = std::max(widest.front().size(), widest.back().size()) + 3;
  const auto abreast = static_cast<std::int64_t>(std::max<std::size_t>(page_width / width, 1));

  std::string drawing;
  for (std::int64_t first = 0; first < panels; first += abreast) {
    std::vector<std::string> band(widest.size());
    for (std::int64_t panel = first; panel < std::min(panels, first + abreast); ++panel) {
      const std::vector<std::string> lines = panel_lines(grid, signs, panel);
      for (std::size_t index = 0; index < band.size(); ++index) {
        band[index].resize(static_cast<std::size_t>(panel - first) * width, ' ');
        band[index] += lines[index];
      }
    }
    drawing += fmt::format("{}{}\n", first > 0 ? "\n" : "", fmt::join(band, "\n"));
  }
  return drawing;
}

Point point_of_piece(const Cell& cell) {
  Point point;
  for (const Integer& coordinate : cell) point.push_back(to_int64(coordinate) - 1);
  return point;
}

/// A capital for each kind: its initial, or N for a knight as in chess, or else the first that is free.
std::string letters_of(const Problem& army) {
  std::string letters;
  for (const Kind& kind : army.kinds) {
    const std::string name = kind.piece.name();
    const std::size_t start =
        name.starts_with("line-") || name.starts_with("hyper-") ? name.find('-') + 1 : 0;
    const std::size_t small = cell_signs.find(name == "knight" ? 'n' : name[start]);
    std::size_t sign = small != std::string_view::npos && small > 4 ? small - 1 : 4;
    if (letters.find(cell_signs[sign]) != std::string::npos) sign = 4;
    while (letters.find(cell_signs[sign]) != std::string::npos) sign += 2;
    letters += cell_signs[sign];
  }
  return letters;
}

}  // namespace

std::string placement_signs(const Problem& problem, std::span<const Cell> pieces, const Context& context) {
  const AttackTable table(problem.board, problem.moves, problem.model.own_cell(), context);
  const Grid& grid = table.grid();
  std::vector<Point> points;
  points.reserve(pieces.size());
  for (const Cell& piece : pieces) points.push_back(point_of_piece(piece));
  std::string signs;
  Point cell(grid.dimension());
  do {
    context.throw_if_stopped();
    const bool attacked =
        std::ranges::any_of(points, [&](const Point& from) { return table.attacks(from, cell); });
    signs += attacked ? '.' : 'o';
  } while (grid.advance(cell));
  for (const Point& point : points) {
    char& sign = signs[static_cast<std::size_t>(grid.index_of(point))];
    sign = sign == 'o' ? '@' : '#';
  }
  return signs;
}

std::string army_signs(const Problem& army, std::span<const Cell> pieces, const Context& context) {
  armies::ArmyBoard board(army, context);
  std::vector<std::int64_t> cells;
  for (const Cell& piece : pieces) cells.push_back(board.grid().index_of(point_of_piece(piece)));
  const std::vector<armies::PlacedPiece> placed = armies::pieces_on(army, cells);
  board.place(placed, context);
  std::string signs;
  for (std::int64_t cell = 0; cell < board.grid().size(); ++cell) signs += board.safe(cell) ? 'o' : '.';
  const std::string letters = letters_of(army);
  for (const auto& [kind, cell] : placed)
    signs[static_cast<std::size_t>(cell)] =
        cell_signs[cell_signs.find(letters[kind]) + (board.safe(cell) ? 1 : 0)];
  return signs;
}

std::string letters_legend(const Problem& army) {
  const std::string letters = letters_of(army);
  std::string legend;
  for (std::size_t kind = 0; kind < letters.size(); ++kind)
    legend += fmt::format("{}{} {}", kind == 0 ? "" : ", ", letters[kind], army.kinds[kind].piece.name());
  return legend;
}

std::string draw_placement(const Problem& problem, std::span<const Cell> pieces, const Context& context) {
  const std::string signs = placement_signs(problem, pieces, context);
  return draw_panels(Grid(problem.board), signs) + "(# piece, . attacked, o safe" +
         (signs.find('@') == std::string::npos ? ")\n" : ", @ piece on a safe cell)\n");
}

std::string draw_army(const Problem& army, std::span<const Cell> pieces, const Context& context) {
  const std::string signs = army_signs(army, pieces, context);
  const std::string drawing = draw_panels(Grid(army.board), signs) + '(' + letters_legend(army);
  const bool any_safe_piece =
      std::ranges::any_of(signs, [](char sign) { return sign >= 'a' && sign != 'o'; });
  return drawing + ", . attacked, o safe" + (any_safe_piece ? ", lower case on a safe cell)\n" : ")\n");
}

}  // namespace safesquares
