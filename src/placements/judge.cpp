#include "placements/judge.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <unordered_set>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "board/board.hpp"
#include "board/move_set.hpp"
#include "placements/army_board.hpp"

namespace safesquares {
namespace {

/// With more rays than this, a test of each pair of cells is the quicker way.
constexpr double max_followed_rays = 4096;

bool pairs_need_table(const Problem& problem) {
  return !(support::symmetric_pieces | Feature::box | Feature::holes).includes(problem.features());
}

std::vector<Point> points_at(const Grid& grid, const CellList& cells) {
  std::vector<Point> points;
  points.reserve(cells.size());
  for (const std::int64_t cell : cells) points.push_back(grid.point_at(cell));
  return points;
}

/// What an estimate knows of a piece's rays. A line is a ray with its opposite.
struct RayCounts {
  RayCounts(const Problem& problem, const Context& context) {
    const auto rays_without = [&](std::initializer_list<PartKind> kinds) {
      return static_cast<double>(rays_of(Grid(problem.board), problem.moves.without(kinds), context).size());
    };
    lines = rays_without({PartKind::king, PartKind::leaper, PartKind::oriented_step}) / 2;
    leaps = rays_without({PartKind::rider, PartKind::oriented_ray});
  }
  double lines = 0;
  double leaps = 0;
};

/// Two riders share a line if their rays end on the same cell, so no ray is walked.
bool is_peaceful_by_rays(const Problem& problem, const CellList& cells, const Context& context) {
  const Grid grid(problem.board);
  const std::vector<Point> points = points_at(grid, cells);
  CellList ends(cells.size());
  for (const Ray& ray : rays_of(grid, in_both_senses(problem.moves), context)) {
    context.throw_if_stopped();
    // The opposite ray joins the same pairs of cells.
    if (ray.legs.front().second < 0) continue;
    std::int64_t stride = 0;
    for (const auto& [axis, length] : ray.legs) stride += length * grid.strides()[axis];
    for (std::size_t index = 0; index < cells.size(); ++index) {
      ends[index] = cells[index] + steps_on_board(grid, ray, points[index]) * stride;
      if (ends[index] != cells[index] && std::ranges::binary_search(cells, ends[index])) return false;
    }
    if (ray.max_steps == 1) continue;
    std::ranges::sort(ends);
    if (std::ranges::adjacent_find(ends) != ends.end()) return false;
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

/// The unsafe cells are marked on the board if it `marks`, and are otherwise kept in a set.
std::int64_t count_unsafe_by_rays(const Problem& problem, const CellList& cells, bool marks,
                                  const Context& context) {
  const Grid grid(problem.board);
  const std::vector<Ray> rays = rays_of(grid, problem.moves, context);
  std::vector<bool> marked(marks ? static_cast<std::size_t>(grid.size()) : 0);
  std::unordered_set<std::int64_t> attacked;
  std::int64_t unsafe = 0;
  std::uint16_t steps_since_poll = 0;
  const auto visit = [&](std::int64_t cell) {
    if (++steps_since_poll == 0) context.throw_if_stopped();
    const auto index = static_cast<std::size_t>(cell);
    if ((marks ? !marked[index] : attacked.insert(cell).second) && !grid.is_hole(cell)) ++unsafe;
    if (marks) marked[index] = true;
    return true;
  };
  for (const std::int64_t cell : cells) {
    const Point point = grid.point_at(cell);
    if (attacks_own_cell(problem.model.own_cell())) visit(cell);
    for (const Ray& ray : rays) walk_ray(grid, ray, point, cell, 1, visit);
  }
  return unsafe;
}

Plan<PlacementVerdict> plan_army_verdict(const Problem& army, const CellList& cells) {
  return {"steps", ArmyBoard::cost(army) + Cost{ArmyBoard::placing_seconds(army), 0},
          [=](const Context& running) {
            ArmyBoard board(army, running);
            board.place(pieces_on(army, cells), running);
            const auto attacked = [&](std::int64_t cell) { return board.attacked(cell); };
            return PlacementVerdict{board.safe_cells(), std::ranges::none_of(cells, attacked)};
          }};
}

Plan<bool> plan_is_peaceful(const Problem& problem, const CellList& cells, const Context& context) {
  const auto pieces = static_cast<double>(cells.size());
  if (!has_few_straight_rays(problem) || by_definition(context)) {
    return {"definition", PairTest::cost(problem, pieces * pieces / 2),
            [=](const Context& running) { return is_peaceful_by_pairs(problem, cells, running); }};
  }
  const RayCounts rays(problem, context);
  return {"steps",
          {pieces * (rays.lines + rays.leaps) * seconds_per::map_operation, 100 * pieces},
          [=](const Context& running) { return is_peaceful_by_rays(problem, cells, running); }};
}

Plan<Integer> plan_safe_cells(const Problem& problem, const CellList& cells, const Context& context) {
  const auto pieces = static_cast<double>(cells.size());
  if (!has_few_straight_rays(problem) || by_definition(context)) {
    return {
        "definition",
        AttackTable::cost(problem.board, problem.moves) + Cost{safe_cells_seconds(problem.board, pieces), 0},
        [=](const Context& running) {
          const AttackTable table(problem.board, problem.moves, problem.model.own_cell(), running);
          return Integer(count_safe_cells(table, points_at(table.grid(), cells), running));
        }};
  }
  const RayCounts rays(problem, context);
  const double attacks =
      pieces * (1 + rays.leaps + rays.lines * approximate(std::ranges::max(problem.board.sides())));
  const Cost on_board{attacks * seconds_per::random_access, approximate(problem.board.cell_count()) / 8};
  const Cost in_set{attacks * seconds_per::map_operation, 48 * attacks};
  const bool marks = on_board.bytes < in_set.bytes;
  return {"steps", marks ? on_board : in_set, [=](const Context& running) {
            return Integer(problem.board.cell_count() - count_unsafe_by_rays(problem, cells, marks, running));
          }};
}

}  // namespace

bool has_few_straight_rays(const Problem& problem) {
  constexpr Features supported = support::steps | support::any_orientation | Feature::box | Feature::holes;
  if (!supported.includes(problem.features())) return false;
  const PartCounts parts = count_parts(problem.moves, problem.board.dimension());
  return parts.leaps + 2 * parts.lines <= max_followed_rays;
}

PairTest::PairTest(const Problem& problem, const Context& context) : moves_(in_both_senses(problem.moves)) {
  if (pairs_need_table(problem)) table_.emplace(problem.board, moves_, OwnCell::unsafe, context);
}

Cost PairTest::cost(const Problem& problem, double pairs) {
  const Cost tests{pairs * problem.board.dimension() * seconds_per::integer_operation, 0};
  return pairs_need_table(problem) ? tests + AttackTable::cost(problem.board, problem.moves) : tests;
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
    numbers.push_back(grid.index_of(cell));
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

Plan<PlacementVerdict> plan_verdict(const Problem& problem, const CellList& cells, const Context& context,
                                    VerdictWants wants) {
  if (problem.has_several_kinds()) return plan_army_verdict(problem, cells);
  const auto safe = wants.safe ? plan_safe_cells(problem, cells, context) : Plan<Integer>();
  const auto peaceful = wants.peaceful ? plan_is_peaceful(problem, cells, context) : Plan<bool>();
  return {safe.method, safe.cost + peaceful.cost, [=](const Context& running) {
            return PlacementVerdict{wants.safe ? safe.run(running) : Integer(),
                                    wants.peaceful && peaceful.run(running)};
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
