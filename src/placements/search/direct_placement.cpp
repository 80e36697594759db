#include "placements/search/direct_placement.hpp"

#include <algorithm>

#include "base/integers.hpp"
#include "placements/judge.hpp"
#include "placements/random.hpp"
#include "placements/search/min_conflicts.hpp"

namespace safesquares {
namespace {

/// Scattering tests every pair of pieces, so it is for few of them on a board that is large for a graph.
constexpr int most_scattered_pieces = 3000;
constexpr int fewest_scatter_cells = 2000;
constexpr int misses_in_a_corner = 20;

/// Draws cells from a corner of the board, which grows whenever many in a row are attacked.
std::optional<std::vector<Cell>> scatter(const Problem& problem, const Context& context) {
  PairTest test(problem, context);
  RandomStream random(1);
  std::vector<Point> pieces;
  const Integer longest = *std::ranges::max_element(problem.board.sides());
  Integer corner = 2;
  for (int misses = 0; pieces.size() < problem.p;) {
    context.throw_if_stopped();
    Point point;
    for (const Integer& side : problem.board.sides()) {
      point.push_back(
          static_cast<std::int64_t>(random.below(static_cast<std::uint64_t>(std::min(side, corner)))));
    }
    if (std::ranges::none_of(
            pieces, [&](const Point& other) { return other == point || test.attack(point, other); })) {
      pieces.push_back(point);
      misses = 0;
    } else if (++misses == misses_in_a_corner) {
      if (corner >= longest || bit_length(corner) > 40) return std::nullopt;
      corner *= 2;
      misses = 0;
    }
  }
  std::ranges::sort(pieces);
  std::vector<Cell> cells;
  for (const Point& point : pieces) {
    Cell& cell = cells.emplace_back();
    for (const std::int64_t coordinate : point) cell.emplace_back(coordinate + 1);
  }
  return cells;
}

Plan<SearchOutcome> plan_scatter(const Problem& problem) {
  const double pieces = approximate(problem.p);
  return {std::string(direct_method), PairTest::cost(problem, 2 * pieces * pieces),
          [=](const Context& running) {
            SearchOutcome outcome;
            outcome.witness = scatter(problem, running);
            outcome.proven = outcome.witness.has_value();
            return outcome;
          }};
}

SearchOutcome place_riders(const SearchTask& task, const Directions& directions, bool persist,
                           const Context& context) {
  const Grid grid(task.problem.board);
  const bool given = task.pieces == PieceCount::given;
  const std::int64_t lines = fewest_lines(grid, directions);
  const std::int64_t wanted = given ? to_int64(task.problem.p) : lines;
  SearchOutcome outcome;
  if (!given) {
    outcome.lower = 1;
    outcome.upper = lines;
  }
  outcome.proven = wanted > lines;
  std::int64_t most = 0;
  try {
    for (std::uint64_t round = 0; !outcome.proven && (persist || round < 2); ++round) {
      // If the optimum is far below the number of lines, a round that starts with fewer pieces keeps more.
      const std::int64_t pieces =
          given ? wanted : std::min(wanted, most + 1 + ((wanted - most) >> round % 8));
      const CellList cells = place_by_min_conflicts(grid, directions, pieces, round, context);
      if (!plan_is_peaceful(task.problem, cells, context).run(context))
        throw InternalError("a placement of riders is not peaceful");
      outcome.proven = std::ssize(cells) == wanted;
      if (std::ssize(cells) <= most || (given && !outcome.proven)) continue;
      most = std::ssize(cells);
      outcome.witness = cells_at(grid, cells);
      if (!given) outcome.p = outcome.lower = most;
    }
  } catch (const Interrupted&) {
    throw SearchInterrupted::with_outcome(outcome);
  }
  return outcome;
}

}  // namespace

std::optional<Plan<SearchOutcome>> plan_direct_placement(const SearchTask& task, bool persist) {
  if (task.goal != SearchGoal::peaceful || task.pieces == PieceCount::any) return std::nullopt;
  const Problem& problem = task.problem;
  const bool given = task.pieces == PieceCount::given;
  const bool may_scatter =
      given && problem.p <= most_scattered_pieces && problem.board.cell_count() >= fewest_scatter_cells;
  const auto directions = bit_length(problem.board.cell_count()) < 60 ? directions_on(problem) : std::nullopt;
  if (directions && !directions->rides.empty()) {
    const Grid grid(problem.board);
    const std::int64_t lines = fewest_lines(grid, *directions);
    // With so many lines for each piece, most cells stay free.
    if (!may_scatter || lines < 20 * problem.p * directions->rides.size()) {
      const std::int64_t pieces = given ? to_int64(problem.p) : lines;
      const Cost cost = pieces > lines ? Cost{} : min_conflicts_cost(grid, *directions, pieces);
      return Plan<SearchOutcome>{std::string(direct_method), cost, [=](const Context& running) {
                                   return place_riders(task, *directions, persist, running);
                                 }};
    }
  }
  return may_scatter ? std::optional(plan_scatter(problem)) : std::nullopt;
}

}  // namespace safesquares
