#include "placements/judge.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/integer/mod_inverse.hpp>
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

/// How `PeacefulPieces` learns of a conflict.
enum class PeaceTest { lengths, rays, table };

PeaceTest peace_test_for(const Problem& problem, const Context& context) {
  if ((support::symmetric_pieces | Feature::box | Feature::holes).includes(problem.features()))
    return PeaceTest::lengths;
  const bool has_grid = bit_length(box_cell_count(problem.board)) <= 62;
  return has_grid && has_few_rays(problem) && !by_definition(context) ? PeaceTest::rays : PeaceTest::table;
}

std::int64_t cell_after(const Grid& grid, const Ray& ray, const Point& from, std::int64_t steps) {
  std::int64_t cell = grid.index_of(from);
  for (const auto& [axis, length] : ray.legs) {
    const std::int64_t moved = grid.wraps(axis)
                                   ? wrapped_after(from[axis], steps, length, grid.sides()[axis]) - from[axis]
                                   : steps * length;
    cell += moved * grid.strides()[axis];
  }
  return cell;
}

/// The steps to the cell of a closed line whose coordinates are the least, one axis after the other.
std::int64_t steps_to_least_cell(const Grid& grid, const Ray& ray, const Point& from) {
  std::int64_t steps = 0;
  // The multiples of this many steps leave the earlier axes as they are.
  std::int64_t round = 1;
  for (const auto& [axis, length] : ray.legs) {
    const std::int64_t side = grid.sides()[axis];
    const std::int64_t stride = wrapped_after(0, round, length, side);
    const std::int64_t spacing = std::gcd(stride, side);
    const std::int64_t period = side / spacing;
    if (period == 1) continue;
    const std::int64_t above_least = wrapped_after(from[axis], steps, length, side) / spacing;
    const std::int64_t inverse = boost::integer::mod_inverse(stride / spacing, period);
    steps += round * wrapped_after(0, above_least, -inverse, period);
    round *= period;
  }
  return steps;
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
    for (std::size_t index = 0; index < cells.size(); ++index) {
      ends[index] = end_of_ray(grid, ray, points[index]);
      if (ends[index] != cells[index] && std::ranges::binary_search(cells, ends[index])) return false;
    }
    if (ray.max_steps == 1) continue;
    std::ranges::sort(ends);
    if (std::ranges::adjacent_find(ends) != ends.end()) return false;
  }
  return true;
}

bool is_peaceful_by_pairs(const Problem& problem, const CellList& cells, const Context& context) {
  PeacefulPieces pieces(problem, context);
  return std::ranges::all_of(points_at(Grid(problem.board), cells), [&](const Point& point) {
    context.throw_if_stopped();
    return pieces.try_add(point);
  });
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
  if (!has_few_rays(problem) || by_definition(context)) {
    return {"definition", PeacefulPieces::cost(problem, pieces, context),
            [=](const Context& running) { return is_peaceful_by_pairs(problem, cells, running); }};
  }
  const RayCounts rays(problem, context);
  return {"steps",
          {pieces * (rays.lines + rays.leaps) * seconds_per::map_operation, 100 * pieces},
          [=](const Context& running) { return is_peaceful_by_rays(problem, cells, running); }};
}

Plan<Integer> plan_safe_cells(const Problem& problem, const CellList& cells, const Context& context) {
  const auto pieces = static_cast<double>(cells.size());
  if (!has_few_rays(problem) || by_definition(context)) {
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
      pieces * (1 + (features_of(problem.board).has(Feature::box)
                         ? rays.leaps + rays.lines * approximate(std::ranges::max(problem.board.sides()))
                         : estimate_rays(problem.board, problem.moves).cells));
  const Cost on_board{attacks * seconds_per::random_access, approximate(box_cell_count(problem.board)) / 8};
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
  const double cells = std::min(approximate(box_cell_count(board)), 1e50);
  return (std::min(pieces, 1e50) + 1) *
         (seconds_per::allocation + cells * board.dimension() * seconds_per::word_operation);
}

bool attacks_only_axis_planes(const Problem& problem) {
  const auto parts = (problem.board.dimension() == 2 ? as_line_piece : as_hyper_piece)(problem.moves);
  return parts && !parts->bishop;
}

bool has_few_rays(const Problem& problem) {
  constexpr Features supported = support::steps | support::any_orientation | support::any_board;
  if (!supported.includes(problem.features())) return false;
  const PartCounts parts = count_parts(problem.moves, problem.board.dimension());
  return parts.leaps + 2 * parts.lines <= max_followed_rays;
}

std::int64_t end_of_ray(const Grid& grid, const Ray& ray, const Point& from) {
  const bool closes = ray.max_steps > 1 && closes_on_itself(ray, grid);
  return cell_after(grid, ray, from,
                    closes ? steps_to_least_cell(grid, ray, from) : steps_on_board(grid, ray, from));
}

PeacefulPieces::PeacefulPieces(const Problem& problem, const Context& context)
    : moves_(in_both_senses(problem.moves)) {
  const PeaceTest test = peace_test_for(problem, context);
  if (test == PeaceTest::table) table_.emplace(problem.board, moves_, OwnCell::unsafe, context);
  if (test != PeaceTest::rays) return;
  grid_.emplace(problem.board);
  for (Ray& ray : rays_of(*grid_, moves_, context)) rays_.emplace_back().first = std::move(ray);
}

Cost PeacefulPieces::cost(const Problem& problem, double pieces, const Context& context) {
  const PeaceTest test = peace_test_for(problem, context);
  if (test == PeaceTest::rays) {
    const double ends = 2 * pieces * estimate_rays(problem.board, problem.moves).rays;
    return {2 * ends * seconds_per::map_operation, 40 * ends};
  }
  const Cost pairs{pieces * pieces / 2 * problem.board.dimension() * seconds_per::integer_operation, 0};
  return test == PeaceTest::table ? pairs + AttackTable::cost(problem.board, problem.moves) : pairs;
}

bool PeacefulPieces::try_add(const Point& point) {
  if (grid_) {
    const auto meets_piece = [&](const auto& entry) {
      const auto& [ray, ends] = entry;
      return (ray.max_steps == 1 ? occupied_ : ends).contains(end_of_ray(*grid_, ray, point));
    };
    if (std::ranges::any_of(rays_, meets_piece) || !occupied_.insert(grid_->index_of(point)).second)
      return false;
    for (auto& [ray, ends] : rays_) {
      if (ray.max_steps > 1) ends.insert(end_of_ray(*grid_, ray, point));
    }
  } else if (std::ranges::any_of(points_, [&](const Point& other) { return is_in_conflict(point, other); })) {
    return false;
  }
  points_.push_back(point);
  return true;
}

bool PeacefulPieces::is_in_conflict(const Point& one, const Point& other) {
  if (table_) return table_->attacks(one, other);
  lengths_.resize(one.size());
  for (std::size_t axis = 0; axis < one.size(); ++axis) lengths_[axis] = std::abs(one[axis] - other[axis]);
  std::ranges::sort(lengths_);
  return lengths_.back() == 0 || contains_displacement(moves_, lengths_);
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
