// Scatters a few peaceful pieces of any kind at random, on a board of any size.
#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "base/integers.hpp"
#include "board/board.hpp"
#include "placements/judge.hpp"
#include "placements/random.hpp"
#include "placements/search/methods.hpp"

namespace safesquares {
namespace {

constexpr int misses_in_a_corner = 20;

/// Oriented moves are followed on a `Grid`. Where a box is too large for one, its corner has the same
/// attacks.
Problem with_numbered_cells(const Problem& problem) {
  const Features features = problem.features();
  if (!features.has(Feature::oriented_moves) || !features.has(Feature::box) ||
      bit_length(box_cell_count(problem.board)) <= 62)
    return problem;
  std::vector<Integer> sides = problem.board.sides();
  for (Integer& side : sides) side = std::min<Integer>(side, Integer(1) << 61 / sides.size());
  return {Board::box(sides), problem.kinds.front().piece, problem.model};
}

/// Draws cells from a corner of the board, which grows whenever many in a row are attacked.
std::optional<std::vector<Cell>> scatter(const Problem& problem, const Context& context) {
  const Problem numbered = with_numbered_cells(problem);
  PeacefulPieces pieces(numbered, context);
  RandomStream random(1);
  std::vector<Cell> cells;
  const Integer longest = std::ranges::max(numbered.board.sides());
  Integer corner = 2;
  for (int misses = 0; cells.size() < problem.p;) {
    context.throw_if_stopped();
    Point point;
    Cell cell;
    for (const Integer& side : numbered.board.sides()) {
      point.push_back(
          static_cast<std::int64_t>(random.below(static_cast<std::uint64_t>(std::min(side, corner)))));
      cell.emplace_back(point.back() + 1);
    }
    if (!std::ranges::binary_search(problem.board.holes(), cell) && pieces.try_add(point)) {
      cells.push_back(std::move(cell));
      misses = 0;
    } else if (++misses == misses_in_a_corner) {
      if (corner >= longest || bit_length(corner) > 40) return std::nullopt;
      corner *= 2;
      misses = 0;
    }
  }
  std::ranges::sort(cells);
  return cells;
}

}  // namespace

Plan<SearchOutcome> plan_scatter(const Problem& problem, const Context& context) {
  const double pieces = approximate(problem.p);
  return {{},
          PeacefulPieces::cost(with_numbered_cells(problem), 2 * pieces, context),
          [=](const Context& running) {
            SearchOutcome outcome;
            outcome.witness = scatter(problem, running);
            outcome.proven = outcome.witness.has_value();
            return outcome;
          }};
}

}  // namespace safesquares
