#include "placements/judge.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <unordered_set>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "board/board.hpp"
#include "board/move_set.hpp"
#include "placements/army_board.hpp"
#include "placements/cell_set.hpp"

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

/// If it `marks`, the set of unsafe cells has room for the whole board, and otherwise it grows as they come.
std::int64_t count_unsafe_by_rays(const Problem& problem, const CellList& cells, bool marks,
                                  const Context& context) {
  const Grid grid(problem.board);
  const std::vector<Ray> rays = rays_of(grid, problem.moves, context);
  CellSet attacked(grid.size(), marks ? static_cast<double>(grid.size()) : 0);
  std::int64_t unsafe = 0;
  std::uint16_t steps_since_poll = 0;
  const auto visit = [&](std::int64_t cell) {
    if (++steps_since_poll == 0) context.throw_if_stopped();
    if (attacked.insert(cell) && !grid.is_hole(cell)) ++unsafe;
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

bool attacks_only_axis_planes(const Problem& problem) {
  const auto parts = (problem.board.dimension() == 2 ? as_line_piece : as_hyper_piece)(problem.moves);
  return parts && !parts->bishop;
}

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
