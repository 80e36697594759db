#include "placements/definition.hpp"

#include <algorithm>
#include <numeric>

#include "base/integers.hpp"

namespace safesquares {
namespace {

/// Steps to the next tuple of cells, ascending if they are `distinct`. Returns false after the last.
bool next_placement(CellList& cells, std::int64_t size, bool distinct) {
  for (std::size_t index = cells.size(); index-- > 0;) {
    const auto after = static_cast<std::int64_t>(cells.size() - 1 - index);
    if (++cells[index] + (distinct ? after : 0) == size) continue;
    while (++index < cells.size()) cells[index] = distinct ? cells[index - 1] + 1 : 0;
    return true;
  }
  return false;
}

}  // namespace

void for_each_placement(const Grid& grid, const Integer& p, bool distinct, const PlacementVisitor& visit) {
  CellList cells(static_cast<std::size_t>(to_int64(p)));
  if (distinct) std::iota(cells.begin(), cells.end(), 0);
  std::vector<Point> pieces(cells.size());
  do {
    std::ranges::transform(cells, pieces.begin(), [&](std::int64_t cell) { return grid.point_at(cell); });
    visit(cells, pieces);
  } while (next_placement(cells, grid.size(), distinct));
}

Cost listing_cost(const Problem& problem, double pieces, double placement_bits) {
  return AttackTable::cost(problem.board, problem.moves) +
         Cost{count_from_bits(placement_bits) * safe_cells_seconds(problem.board, pieces),
              pieces * (64 + 8 * problem.board.dimension())};
}

std::int64_t count_safe_cells(const AttackTable& table, std::span<const Point> pieces,
                              const Context& context) {
  std::int64_t safe = 0;
  std::size_t tests = 0;
  Point cell(table.grid().dimension());
  do {
    if (tests == 0 || tests > 1'000'000) {
      context.throw_if_stopped();
      tests = 0;
    }
    tests += pieces.size() + 1;
    if (std::ranges::none_of(pieces, [&](const Point& piece) { return table.attacks(piece, cell); })) ++safe;
  } while (table.grid().advance(cell));
  return safe;
}

double safe_cells_seconds(const Board& board, double pieces) {
  const double cells = std::min(approximate(board.cell_count()), 1e50);
  return (std::min(pieces, 1e50) + 1) * (5e-8 + 1e-9 * cells * board.dimension());
}

}  // namespace safesquares
