#include "placements/definition.hpp"

#include <algorithm>
#include <numeric>

#include "board/symmetry.hpp"
#include "numbers/integers.hpp"
#include "placements/attack_graph.hpp"
#include "placements/local_search.hpp"

namespace safesquares {
namespace {

using CellList = std::vector<std::int64_t>;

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

template <typename Visit>
void for_each_placement(const Grid& grid, const Integer& p, bool distinct, Visit visit) {
  CellList cells(static_cast<std::size_t>(to_int64(p)));
  if (distinct) std::iota(cells.begin(), cells.end(), 0);
  std::vector<Point> pieces(cells.size());
  do {
    std::ranges::transform(cells, pieces.begin(), [&](std::int64_t cell) { return grid.point_at(cell); });
    visit(cells, pieces);
  } while (next_placement(cells, grid.size(), distinct));
}

Cost listing_cost(const PlacementProblem& problem, double pieces, double placement_bits) {
  return AttackTable::cost(problem.board, problem.moves) +
         Cost{count_from_bits(placement_bits) * safe_cells_seconds(problem.board, pieces),
              pieces * (64 + 8 * problem.board.dimension())};
}

bool none_attacks_another(const AttackTable& table, std::span<const Point> pieces) {
  for (std::size_t one = 0; one < pieces.size(); ++one) {
    for (std::size_t other = 0; other < one; ++other) {
      if (table.attacks(pieces[one], pieces[other])) return false;
    }
  }
  return true;
}

bool is_first_of_its_class(const CellList& cells, const std::vector<CellList>& symmetries) {
  CellList image(cells.size());
  return std::ranges::all_of(symmetries, [&](const CellList& images) {
    std::ranges::transform(cells, image.begin(),
                           [&](std::int64_t cell) { return images[static_cast<std::size_t>(cell)]; });
    std::ranges::sort(image);
    return cells <= image;
  });
}

void search_every_placement(SearchGoal goal, const PlacementProblem& problem, SearchResult& result,
                            const Context& context) {
  const AttackTable table(problem.board, problem.moves, problem.model.own_cell(), context);
  const Grid& grid = table.grid();
  std::vector<CellList> symmetries;
  for_each_symmetry(grid, [&](const Symmetry& symmetry) {
    context.throw_if_stopped();
    symmetries.push_back(images_under(symmetry, grid));
  });
  const auto consider = [&](const CellList& cells, const std::vector<Point>& pieces) {
    context.throw_if_stopped();
    if (goal == SearchGoal::peaceful) {
      if (!none_attacks_another(table, pieces)) return;
    } else {
      const Integer safe = count_safe_cells(table, pieces, context);
      if (goal == SearchGoal::dominating ? safe > 0 : result.safe > safe) return;
      if (result.safe != safe) result.placements = result.classes = 0;
      result.safe = safe;
    }
    if (++result.placements == 1) {
      result.p = cells.size();
      result.witness.clear();
      for (const std::int64_t cell : cells) result.witness.push_back(grid.cell_at(cell));
    }
    if (is_first_of_its_class(cells, symmetries)) ++result.classes;
  };
  if (goal != SearchGoal::dominating) {
    result.p = problem.p;
    for_each_placement(grid, problem.p, true, consider);
    return;
  }
  // If a full board leaves a cell safe, so does any other.
  for_each_placement(grid, grid.size(), true, consider);
  if (result.placements.is_zero()) return;
  result = {};
  for (std::int64_t p = 1; result.placements.is_zero(); ++p) for_each_placement(grid, p, true, consider);
}

}  // namespace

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

Plan<PlacementCounts> plan_distribution_by_definition(const PlacementProblem& problem) {
  const Cost cost = listing_cost(problem, approximate(problem.p), problem.placement_bits());
  return {"definition", cost, [=](const Context& running) {
            const AttackTable table(problem.board, problem.moves, problem.model.own_cell(), running);
            PlacementCounts counts;
            for_each_placement(table.grid(), problem.p, !problem.independent(),
                               [&](const CellList& /*cells*/, const std::vector<Point>& pieces) {
                                 ++counts[count_safe_cells(table, pieces, running)];
                               });
            return counts;
          }};
}

Plan<SearchResult> plan_search_by_definition(SearchGoal goal, const PlacementProblem& problem,
                                             const Context& context) {
  check_graph_size(problem.board);
  const double cells = approximate(problem.board.cell_count());
  double pieces = approximate(problem.p);
  if (goal == SearchGoal::dominating) {
    // A greedy cover bounds how far the listing goes.
    pieces = graph_is_quick(problem, context)
                 ? static_cast<double>(greedy_cover(attack_graph(problem, context), context).size())
                 : cells;
    pieces = std::min(pieces, cells / 2);
  }
  const double images = approximate(count_symmetries(Grid(problem.board))) * (cells + 8);
  return {"definition",
          listing_cost(problem, pieces, binomial_bits(cells, pieces)) + Cost{2e-8 * images, 8 * images},
          [=](const Context& running) {
            SearchResult result;
            try {
              search_every_placement(goal, problem, result, running);
            } catch (const Interrupted&) {
              throw SearchInterrupted(result);
            }
            result.proven = true;
            return result;
          }};
}

}  // namespace safesquares
