#include "placements/judge.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <unordered_set>

#include "base/integers.hpp"
#include "board/checks.hpp"
#include "placements/directions.hpp"
#include "safesquares/search.hpp"

namespace safesquares {
namespace {

std::vector<Point> points_at(const Grid& grid, const CellList& cells) {
  std::vector<Point> points;
  points.reserve(cells.size());
  for (const std::int64_t cell : cells) points.push_back(grid.point_at(cell));
  return points;
}

/// What a step adds to a cell's number.
std::int64_t offset_of(const Grid& grid, const Point& step) {
  return std::inner_product(step.begin(), step.end(), grid.strides().begin(), std::int64_t{0});
}

bool is_peaceful_by_steps(const Grid& grid, const Directions& directions, const CellList& cells,
                          const Context& context) {
  const std::vector<Point> points = points_at(grid, cells);
  CellList line_ends(cells.size());
  for (const Point& step : directions.rides) {
    context.throw_if_stopped();
    for (std::size_t index = 0; index < cells.size(); ++index) {
      line_ends[index] = cells[index] + steps_to_edge(grid, points[index], step, 1) * offset_of(grid, step);
    }
    std::ranges::sort(line_ends);
    if (std::ranges::adjacent_find(line_ends) != line_ends.end()) return false;
  }
  for (const Point& step : directions.leaps) {
    context.throw_if_stopped();
    for (std::size_t index = 0; index < cells.size(); ++index) {
      if (steps_to_edge(grid, points[index], step, 1) > 0 &&
          std::ranges::binary_search(cells, cells[index] + offset_of(grid, step)))
        return false;
    }
  }
  return true;
}

bool is_peaceful_by_pairs(const Problem& problem, const CellList& cells, const Context& context) {
  PairTest test(problem, context);
  const std::vector<Point> points = points_at(Grid(problem.board), cells);
  for (auto one = points.begin(); one != points.end(); ++one) {
    context.throw_if_stopped();
    if (std::any_of(points.begin(), one, [&](const Point& other) { return test.attack(*one, other); }))
      return false;
  }
  return true;
}

/// Visits each cell that a piece makes unsafe, maybe more than once.
template <typename Visit>
void follow_steps(const Problem& problem, const Directions& directions, const CellList& cells,
                  const Context& context, Visit visit) {
  const Grid grid(problem.board);
  for (const std::int64_t cell : cells) {
    const Point point = grid.point_at(cell);
    if (attacks_own_cell(problem.model.own_cell())) visit(cell);
    for (const Point& step : directions.leaps) {
      if (steps_to_edge(grid, point, step, 1) > 0) visit(cell + offset_of(grid, step));
    }
    for (const Point& step : directions.rides) {
      const std::int64_t offset = offset_of(grid, step);
      const std::int64_t last = steps_to_edge(grid, point, step, 1);
      for (std::int64_t steps = -steps_to_edge(grid, point, step, -1); steps <= last; ++steps) {
        if (steps % 65536 == 0) context.throw_if_stopped();
        if (steps != 0) visit(cell + steps * offset);
      }
    }
  }
}

}  // namespace

PairTest::PairTest(const Problem& problem, const Context& context) : moves_(problem.moves) {
  if (problem.board.is_torus()) table_.emplace(problem.board, problem.moves, OwnCell::unsafe, context);
}

Cost PairTest::cost(const Problem& problem, double pairs) {
  const Cost tests{pairs * 2e-8 * problem.board.dimension(), 0};
  return problem.board.is_torus() ? tests + AttackTable::cost(problem.board, problem.moves) : tests;
}

bool PairTest::attack(const Point& one, const Point& other) {
  if (table_) return table_->attacks(one, other);
  lengths_.resize(one.size());
  for (std::size_t axis = 0; axis < one.size(); ++axis) lengths_[axis] = std::abs(one[axis] - other[axis]);
  std::ranges::sort(lengths_);
  return contains_displacement(moves_, lengths_);
}

CellList cell_numbers(const Board& board, std::span<const Cell> cells) {
  const Grid grid(board);
  CellList numbers;
  for (const Cell& cell : cells) {
    check_cell(board, cell);
    Point point;
    for (const Integer& coordinate : cell) point.push_back(to_int64(coordinate) - 1);
    numbers.push_back(grid.index_of(point));
  }
  std::ranges::sort(numbers);
  if (const auto twice = std::ranges::adjacent_find(numbers); twice != numbers.end()) {
    Point point = grid.point_at(*twice);
    for (std::int64_t& coordinate : point) ++coordinate;
    throw InputError(
        fmt::format("the cell ({}) is listed twice, but holds only one piece", fmt::join(point, ",")));
  }
  return numbers;
}

std::vector<Cell> cells_at(const Grid& grid, CellList numbers) {
  std::ranges::sort(numbers);
  return cells_in_order(grid, numbers);
}

std::vector<Cell> cells_in_order(const Grid& grid, const CellList& numbers) {
  std::vector<Cell> cells;
  cells.reserve(numbers.size());
  for (const std::int64_t number : numbers) cells.push_back(grid.cell_at(number));
  return cells;
}

Plan<bool> plan_is_peaceful(const Problem& problem, const CellList& cells, const Context& context) {
  const auto pieces = static_cast<double>(cells.size());
  const auto directions = directions_on(problem);
  if (!directions || by_definition(context)) {
    return {"definition", PairTest::cost(problem, pieces * pieces / 2),
            [=](const Context& running) { return is_peaceful_by_pairs(problem, cells, running); }};
  }
  return {"steps",
          {2e-7 * pieces * static_cast<double>(directions->rides.size() + directions->leaps.size()),
           100 * pieces},
          [=](const Context& running) {
            return is_peaceful_by_steps(Grid(problem.board), *directions, cells, running);
          }};
}

Plan<Integer> plan_safe_cells(const Problem& problem, const CellList& cells, const Context& context) {
  const auto pieces = static_cast<double>(cells.size());
  const Integer& all = problem.board.cell_count();
  const auto directions = directions_on(problem);
  if (!directions || by_definition(context)) {
    return {
        "definition",
        AttackTable::cost(problem.board, problem.moves) + Cost{safe_cells_seconds(problem.board, pieces), 0},
        [=](const Context& running) {
          const AttackTable table(problem.board, problem.moves, problem.model.own_cell(), running);
          return Integer(count_safe_cells(table, points_at(table.grid(), cells), running));
        }};
  }
  const double longest = approximate(*std::ranges::max_element(problem.board.sides()));
  const double attacks = pieces * (1 + static_cast<double>(directions->leaps.size()) +
                                   static_cast<double>(directions->rides.size()) * longest);
  // Few attacks on a huge board go into a set; many are marked on the board.
  const bool marks = approximate(all) / 8 < 48 * attacks;
  return {"steps", marks ? Cost{1e-8 * attacks, approximate(all) / 8} : Cost{2e-7 * attacks, 48 * attacks},
          [=](const Context& running) {
            std::vector<bool> marked(marks ? static_cast<std::size_t>(all) : 0);
            std::unordered_set<std::int64_t> attacked;
            std::int64_t unsafe = 0;
            follow_steps(problem, *directions, cells, running, [&](std::int64_t cell) {
              const auto index = static_cast<std::size_t>(cell);
              if (marks ? !marked[index] : attacked.insert(cell).second) ++unsafe;
              if (marks) marked[index] = true;
            });
            return Integer(all - unsafe);
          }};
}

PlacementVerdict judge_placement(const Board& board, const Piece& piece, const std::vector<Cell>& cells,
                                 const Model& model, const Context& context) {
  const CellList numbers = cell_numbers(board, cells);
  const Problem problem(board, piece, numbers.size(), model);
  return {execute(plan_safe_cells(problem, numbers, context), context, "judging the placement"),
          execute(plan_is_peaceful(problem, numbers, context), context, "judging the placement")};
}

}  // namespace safesquares
