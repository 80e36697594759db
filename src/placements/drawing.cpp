#include "placements/drawing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "board/attack_table.hpp"
#include "numbers/integers.hpp"

namespace safesquares {
namespace {

/// A sign for each cell, in the grid's order.
std::string signs_of(const AttackTable& table, std::span<const Cell> pieces) {
  const Grid& grid = table.grid();
  std::vector<Point> points;
  for (const Cell& piece : pieces) {
    Point& point = points.emplace_back();
    for (const Integer& coordinate : piece) point.push_back(to_int64(coordinate) - 1);
  }
  std::string signs;
  Point cell(grid.dimension());
  do {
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

/// Its title, where the board has several panels, and then its rows.
std::vector<std::string> panel_lines(const Grid& grid, const std::string& signs, std::int64_t panel) {
  std::vector<std::string> lines;
  if (grid.dimension() > 2) {
    const Cell corner = grid.cell_at(panel);
    lines.emplace_back("(*,*");
    for (std::size_t axis = 2; axis < corner.size(); ++axis) lines.back() += "," + to_text(corner[axis]);
    lines.back() += ')';
  }
  for (std::int64_t row = 0; row < grid.sides()[0]; ++row) {
    std::string& line = lines.emplace_back();
    for (std::int64_t column = 0; column < grid.sides()[1]; ++column) {
      if (column > 0) line += ' ';
      line += signs[static_cast<std::size_t>(row * grid.strides()[0] + column * grid.strides()[1] + panel)];
    }
  }
  return lines;
}

}  // namespace

std::string draw_placement(const PlacementProblem& problem, std::span<const Cell> pieces,
                           const Context& context) {
  constexpr std::size_t page_width = 100;
  const AttackTable table(problem.board, problem.moves, problem.model.own_cell(), context);
  const Grid& grid = table.grid();
  const std::string signs = signs_of(table, pieces);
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
  drawing += "(# piece, . attacked, o safe";
  return drawing + (signs.find('@') == std::string::npos ? ")\n" : ", @ piece on a safe cell)\n");
}

}  // namespace safesquares
