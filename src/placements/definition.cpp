#include "placements/definition.hpp"

#include <algorithm>
#include <numeric>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"

namespace safesquares {
namespace {

/// Steps to the next tuple of numbers below `size`, ascending if they are `distinct`. Returns false after the
/// last.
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
  CellList ranks(static_cast<std::size_t>(to_int64(p)));
  if (distinct) std::iota(ranks.begin(), ranks.end(), 0);
  const CellList board = ranks.empty() ? CellList() : grid.cells();
  CellList cells(ranks.size());
  std::vector<Point> pieces(ranks.size());
  do {
    for (std::size_t index = 0; index < ranks.size(); ++index) {
      cells[index] = board[static_cast<std::size_t>(ranks[index])];
      pieces[index] = grid.point_at(cells[index]);
    }
    visit(cells, pieces);
  } while (next_placement(ranks, std::ssize(board), distinct));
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
  for (std::int64_t number = 0; number < table.grid().size(); ++number, table.grid().advance(cell)) {
    if (tests == 0 || tests > 1'000'000) {
      context.throw_if_stopped();
      tests = 0;
    }
    tests += pieces.size() + 1;
    const auto attacks = [&](const Point& piece) { return table.attacks(piece, cell); };
    if (std::ranges::none_of(pieces, attacks) && !table.grid().is_hole(number)) ++safe;
  }
  return safe;
}

double safe_cells_seconds(const Board& board, double pieces) {
  const double cells = std::min(approximate(board.cell_count()), 1e50);
  return (std::min(pieces, 1e50) + 1) *
         (seconds_per::allocation + cells * board.dimension() * seconds_per::word_operation);
}

}  // namespace safesquares
