// Peaceful placements that are found without the attack graph, and so on boards of any size.
//
// Riders: the lines of one direction cut the board into cliques, and each piece gets one of these to
// itself. A lattice is tried first, as it solves rooks and many boards of queens. Then the pieces move along
// their own lines to the cells with the fewest attackers (the min-conflicts method of Minton, Johnston,
// Philips and Laird, 1992), which for queens takes a few hundred moves whatever n is. A few pieces of any
// other kind are scattered at random.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "board/board.hpp"
#include "board/move_set.hpp"
#include "placements/attack_graph.hpp"
#include "placements/judge.hpp"
#include "placements/random.hpp"
#include "placements/search/methods.hpp"

namespace safesquares {
namespace {

/// Scattering may test every pair of pieces, so it is for few of them on a board that is large for a graph.
constexpr int max_scattered_pieces = 3000;
constexpr int fewest_scatter_cells = 2000;

/// Whether an edge that wraps joins lines of the box. A rook's lines stay as they are.
bool winds_round(const Grid& grid, const Ray& ray) {
  const bool is_rooks = ray.legs.size() == 1 && std::abs(ray.legs.front().second) == 1;
  return !is_rooks && std::ranges::any_of(ray.legs, [&](const auto& leg) { return grid.wraps(leg.first); });
}

Point step_of(const Grid& grid, const Ray& ray) {
  Point step(grid.dimension());
  for (const auto& [axis, length] : ray.legs) step[axis] = length;
  return step;
}

/// Counts the pieces on each line of one direction.
///
/// A line is numbered by its point whose coordinate on one axis is below the step's. That point lies in a box
/// that is wider than the board, as the line may have left the board by then. A line that winds round is
/// known by its end.
class LineCounts {
 public:
  LineCounts(const Grid& grid, const Ray& ray) : grid_(&grid), strides_(grid.dimension()) {
    if (winds_round(grid, ray)) {
      // A line of two cells must not pass for a leap.
      winding_ = {ray.legs, grid.size() + 1};
      return;
    }
    Point step = step_of(grid, ray);
    axis_ = shortest_axis(grid, step);
    if (step[axis_] < 0) {
      for (std::int64_t& length : step) length = -length;
    }
    length_ = step[axis_];
    const std::int64_t max_steps = (grid.sides()[axis_] - 1) / length_;
    std::int64_t size = 1;
    for (std::size_t axis = 0; axis < step.size(); ++axis) {
      strides_[axis] = size;
      per_step_ += size * step[axis];
      if (axis != axis_) origin_ += size * max_steps * std::max<std::int64_t>(step[axis], 0);
      size *= axis == axis_ ? length_ : grid.sides()[axis] + max_steps * std::abs(step[axis]);
    }
    counts_.resize(static_cast<std::size_t>(size));
  }

  /// An upper bound on the number of counts that it holds.
  static double max_counts(const Grid& grid, const Point& step) {
    const std::size_t shortest = shortest_axis(grid, step);
    double size = 1;
    for (std::size_t axis = 0; axis < step.size(); ++axis) {
      size *= static_cast<double>(axis == shortest ? std::abs(step[axis])
                                                   : grid.sides()[axis] * (step[axis] == 0 ? 1 : 2));
    }
    return size;
  }

  std::uint32_t& through(const Point& point) {
    if (winding_) return counts_by_end_[end_of_ray(*grid_, *winding_, point)];
    std::int64_t line = origin_ - (length_ == 1 ? point[axis_] : point[axis_] / length_) * per_step_;
    for (std::size_t axis = 0; axis < point.size(); ++axis) line += point[axis] * strides_[axis];
    return counts_[static_cast<std::size_t>(line)];
  }

 private:
  /// The axis along which the fewest steps fit.
  static std::size_t shortest_axis(const Grid& grid, const Point& step) {
    const auto steps = [&](std::size_t axis) {
      return step[axis] == 0 ? INT64_MAX : (grid.sides()[axis] - 1) / std::abs(step[axis]);
    };
    std::size_t shortest = 0;
    for (std::size_t axis = 1; axis < step.size(); ++axis) {
      if (steps(axis) < steps(shortest)) shortest = axis;
    }
    return shortest;
  }

  const Grid* grid_;
  std::optional<Ray> winding_;
  std::unordered_map<std::int64_t, std::uint32_t> counts_by_end_;
  std::size_t axis_ = 0;
  Point strides_;
  std::int64_t length_ = 1;
  std::int64_t per_step_ = 0;
  std::int64_t origin_ = 0;
  std::vector<std::uint32_t> counts_;
};

/// The lines of the box, some of which may be one line round an edge.
std::int64_t count_lines(const Grid& grid, const Ray& ray) {
  std::int64_t with_predecessor = grid.size();
  for (const auto& [axis, length] : ray.legs)
    with_predecessor = with_predecessor / grid.sides()[axis] * (grid.sides()[axis] - std::abs(length));
  return grid.size() - with_predecessor;
}

/// A ray for each direction of the lines along which pieces conflict. Its first leg is positive. There are
/// none for a symmetric piece on a small torus, which the search on its graph places as quickly.
std::vector<Ray> rays_of_lines(const Problem& problem, const Context& context) {
  std::vector<Ray> rays;
  if (bit_length(box_cell_count(problem.board)) >= 60 || !has_few_rays(problem) ||
      ((support::steps | Feature::torus).includes(problem.features()) &&
       problem.board.cell_count() < fewest_scatter_cells && context.method() != "local-search"))
    return rays;
  const Grid grid(problem.board);
  for (const Displacement& step :
       ridden_directions(in_both_senses(problem.moves), problem.board.dimension())) {
    std::optional<Ray> ray = ray_along(step, /*repeats=*/true, grid);
    if (ray && ray->legs.front().second > 0) rays.push_back(*std::move(ray));
  }
  return rays;
}

/// A rider on a board. Each piece gets a line of the box along `own_ray`, which has the fewest, so no
/// peaceful placement has more pieces than `lines`.
struct RiderOnBoard {
  RiderOnBoard(const Problem& problem, std::vector<Ray> all_rays, const Context& context)
      : grid(problem.board),
        box(Board::box(problem.board.sides())),
        rays(std::move(all_rays)),
        own_ray(std::ranges::min(rays, {}, [&](const Ray& ray) { return count_lines(grid, ray); })),
        lines(count_lines(grid, own_ray)),
        leaps(rays_of(grid, in_both_senses(problem.moves).without({PartKind::rider, PartKind::oriented_ray}),
                      context)) {}

  Grid grid;
  Grid box;
  std::vector<Ray> rays;
  Ray own_ray;
  std::int64_t lines;
  std::vector<Ray> leaps;
};

/// How many cells a round may look at.
double cell_tests(const Grid& grid, std::int64_t pieces) {
  return 2e4 + 300 * static_cast<double>(pieces) + 4000 * static_cast<double>(std::ranges::max(grid.sides()));
}

/// A piece, and the line that it keeps to.
struct Runner {
  std::int64_t first_cell = 0;
  std::int64_t cells = 0;
  /// So many of those cells are removed.
  std::int64_t holes = 0;
  /// The piece is so many steps from the first cell, or off the board if this is negative.
  std::int64_t position = -1;
};

/// The lines with the most cells that are not removed. The shortest come first, as they leave the least
/// choice.
std::vector<Runner> longest_lines(const RiderOnBoard& rider, std::int64_t wanted, RandomStream& random,
                                  const Context& context) {
  const Grid& grid = rider.box;
  Ray ray = rider.own_ray;
  ray.max_steps = grid.size();
  const Point step = step_of(grid, ray);
  std::vector<Runner> lines;
  const std::size_t last = grid.dimension() - 1;
  for (std::int64_t cell = 0; cell < grid.size();) {
    if (lines.size() % 4096 == 0) context.throw_if_stopped();
    const Point point = grid.point_at(cell);
    if (steps_on_board(grid, ray, point, -1) == 0) {
      lines.push_back({cell++, steps_on_board(grid, ray, point) + 1});
    } else {
      // Further lines start only at the far end of this row of cells.
      cell += grid.sides()[last] + std::min<std::int64_t>(step[last], 0) - point[last];
    }
  }
  for (const std::int64_t hole : rider.grid.holes()) {
    const std::int64_t first =
        hole - steps_on_board(grid, ray, grid.point_at(hole), -1) * grid.index_of(step);
    ++std::ranges::lower_bound(lines, first, {}, &Runner::first_cell)->holes;
  }
  random.shuffle(lines);
  std::ranges::stable_sort(lines, {}, [](const Runner& line) { return line.cells - line.holes; });
  lines.erase(lines.begin(), lines.end() - wanted);
  return lines;
}

class RunnersOnLines {
 public:
  RunnersOnLines(const RiderOnBoard& rider, std::int64_t pieces, std::uint64_t seed, const Context& context)
      : grid_(&rider.grid),
        leaps_(&rider.leaps),
        context_(&context),
        step_(step_of(rider.grid, rider.own_ray)),
        random_(seed),
        runners_(longest_lines(rider, pieces, random_, context)) {
    for (const Ray& ray : rider.rays) {
      if (ray != rider.own_ray || winds_round(rider.grid, ray)) families_.emplace_back(rider.grid, ray);
    }
  }

  /// Puts each piece at a position that is linear in the coordinates of its line, if that is peaceful.
  bool try_lattice(std::int64_t factor) {
    for (Runner& runner : runners_) {
      start_line(runner);
      std::int64_t position = 0;
      for (std::size_t axis = 0; axis < step_.size(); ++axis) {
        if (step_[axis] == 0) position = (position + start_[axis]) % runner.cells * factor % runner.cells;
      }
      if (attackers(position) > 0) break;
      put(runner, position);
    }
    if (runners_.back().position >= 0) return true;
    for (Runner& runner : runners_) lift(runner);
    return false;
  }

  void search(double max_tests) {
    for (bool moved = true; moved && tests_ < max_tests;) {
      moved = false;
      for (Runner& runner : runners_) {
        const std::int64_t old = runner.position;
        lift(runner);
        const bool stays = old >= 0 && attackers(old) == 0;
        moved = moved || !stays;
        // Of two pieces in conflict, each must have its chance to be the one that stays.
        put(runner, stays || (old >= 0 && random_.below(3) == 0) ? old : least_attacked(runner, old));
        if (tests_ >= max_tests) return;
      }
    }
  }

  /// Takes away the pieces that are still attacked.
  CellList peaceful_cells() {
    CellList cells;
    for (Runner& runner : runners_) {
      const std::int64_t position = runner.position;
      lift(runner);
      if (position < 0 || attackers(position) > 0) continue;
      put(runner, position);
      cells.push_back(grid_->index_of(point_));
    }
    std::ranges::sort(cells);
    return cells;
  }

 private:
  void start_line(const Runner& runner) { start_ = grid_->point_at(runner.first_cell); }
  void go_to(std::int64_t position) {
    point_.resize(step_.size());
    for (std::size_t axis = 0; axis < step_.size(); ++axis)
      point_[axis] = start_[axis] + position * step_[axis];
  }

  /// Counts the pieces that attack a cell on the line that was last started. A removed cell counts as
  /// worse than any other.
  std::uint64_t attackers(std::int64_t position) {
    if (static_cast<std::uint64_t>(++tests_) % 1024 == 0) context_->throw_if_stopped();
    go_to(position);
    std::uint64_t count = 0;
    for (LineCounts& family : families_) count += family.through(point_);
    if (leaps_->empty() && !has_holes_) return count;
    const std::int64_t cell = grid_->index_of(point_);
    if (grid_->is_hole(cell)) return std::numeric_limits<std::uint32_t>::max();
    for (const Ray& leap : *leaps_) {
      walk_ray(*grid_, leap, point_, cell, 1, [&](std::int64_t other) {
        count += occupied_.count(other);
        return true;
      });
    }
    return count;
  }

  void put(Runner& runner, std::int64_t position) {
    runner.position = position;
    go_to(position);
    for (LineCounts& family : families_) ++family.through(point_);
    if (!leaps_->empty()) occupied_.insert(grid_->index_of(point_));
  }
  void lift(Runner& runner) {
    start_line(runner);
    if (runner.position < 0) return;
    go_to(std::exchange(runner.position, -1));
    for (LineCounts& family : families_) --family.through(point_);
    if (!leaps_->empty()) occupied_.erase(grid_->index_of(point_));
  }

  /// A random one among the least attacked positions, and not the old one if there is another.
  std::int64_t least_attacked(const Runner& runner, std::int64_t old) {
    const auto cells = static_cast<std::uint64_t>(runner.cells);
    // While the board is far from full, a few random cells hold a free one.
    for (std::uint64_t probe = 0; old < 0 && probe < cells / 4; ++probe) {
      const auto position = static_cast<std::int64_t>(random_.below(cells));
      if (attackers(position) == 0) return position;
    }
    std::int64_t best = 0;
    std::uint64_t least = std::numeric_limits<std::uint64_t>::max();
    std::uint64_t ties = 0;
    for (std::int64_t position = 0; position < runner.cells; ++position) {
      const std::uint64_t count = attackers(position);
      if (count > least || position == old) continue;
      ties = count < least ? 1 : ties + 1;
      least = count;
      if (random_.below(ties) == 0) best = position;
    }
    return best;
  }

  const Grid* grid_;
  bool has_holes_ = !grid_->board().holes().empty();
  const std::vector<Ray>* leaps_;
  const Context* context_;
  Point step_;
  RandomStream random_;
  std::vector<Runner> runners_;
  std::vector<LineCounts> families_;
  std::unordered_set<std::int64_t> occupied_;
  Point start_;
  Point point_;
  double tests_ = 0;
};

/// The cost of round 0.
Cost min_conflicts_cost(const RiderOnBoard& rider, std::int64_t pieces) {
  double counts = 0;
  double lookups = 5 * static_cast<double>(rider.leaps.size());
  for (const Ray& ray : rider.rays) {
    const bool winds = winds_round(rider.grid, ray);
    counts += winds ? 12 * static_cast<double>(count_lines(rider.grid, ray))
                    : LineCounts::max_counts(rider.grid, step_of(rider.grid, ray));
    lookups += winds ? 30 : 1;
  }
  const auto rows = rider.grid.size() / rider.grid.sides().back();
  const auto lines = static_cast<double>(rider.lines + rows);
  return {(lookups * cell_tests(rider.grid, pieces) + counts) * seconds_per::word_operation +
              4 * lines * seconds_per::allocation,
          4 * counts + 72 * lines + 400 * static_cast<double>(pieces)};
}

/// Places as many of the pieces in peace as it can, on ascending cells. Each round has its own seed.
CellList place_by_min_conflicts(const RiderOnBoard& rider, std::int64_t pieces, std::uint64_t round,
                                const Context& context) {
  RunnersOnLines runners(rider, pieces, round, context);
  bool solved = false;
  for (std::int64_t factor = 1; factor <= 12 && round == 0 && !solved; ++factor)
    solved = runners.try_lattice(factor);
  if (!solved) runners.search(cell_tests(rider.grid, pieces) * static_cast<double>(round + 1));
  return runners.peaceful_cells();
}

SearchOutcome place_riders(const SearchTask& task, const RiderOnBoard& rider, const Context& context) {
  const bool given = task.pieces == PieceCount::given;
  // No other method can use the time on so large a board.
  const bool persist = task.time_limit && !has_graph(task.problem.board);
  const std::int64_t wanted = given ? to_int64(task.problem.p) : rider.lines;
  SearchOutcome outcome;
  if (!given) {
    outcome.lower = 1;
    outcome.upper = rider.lines;
  }
  outcome.proven = wanted > rider.lines;
  std::int64_t most = 0;
  try {
    for (std::uint64_t round = 0; !outcome.proven && (persist || round < 2); ++round) {
      // If the optimum is far below the number of lines, a round that starts with fewer pieces keeps more.
      const std::int64_t pieces =
          given ? wanted : std::min(wanted, most + 1 + ((wanted - most) >> round % 8));
      const CellList cells = place_by_min_conflicts(rider, pieces, round, context);
      if (!plan_verdict(task.problem, cells, context, {.safe = false}).run(context).peaceful)
        throw InternalError("a placement of riders is not peaceful");
      outcome.proven = std::ssize(cells) == wanted;
      if (std::ssize(cells) <= most || (given && !outcome.proven)) continue;
      most = std::ssize(cells);
      outcome.witness = cells_in_order(rider.grid, cells);
      if (!given) outcome.p = outcome.lower = most;
    }
  } catch (const Interrupted&) {
    throw SearchInterrupted::with_outcome(outcome);
  }
  return outcome;
}

}  // namespace

std::optional<Plan<SearchOutcome>> plan_direct_placement(const SearchTask& task, const Context& context) {
  if (task.goal != SearchGoal::peaceful || task.pieces == PieceCount::any) return std::nullopt;
  const Problem& problem = task.problem;
  const bool given = task.pieces == PieceCount::given;
  const bool may_scatter =
      given && problem.p <= max_scattered_pieces && problem.board.cell_count() >= fewest_scatter_cells;
  if (std::vector<Ray> rays = rays_of_lines(problem, context); !rays.empty()) {
    const RiderOnBoard rider(problem, std::move(rays), context);
    // With more lines than this for each piece, most cells stay free, and scattering will do.
    if (!may_scatter || rider.lines < 20 * problem.p * rider.rays.size()) {
      const std::int64_t pieces = given ? to_int64(problem.p) : rider.lines;
      const auto place = [=](const Context& running) { return place_riders(task, rider, running); };
      if (pieces > rider.lines) return Plan<SearchOutcome>{{}, {}, place};
      const Cost cost = min_conflicts_cost(rider, pieces);
      if (!may_scatter || problem.features().has(Feature::box)) return Plan<SearchOutcome>{{}, cost, place};
      // Lines of the box may be one line round an edge, and then not all can hold a piece.
      const Plan<SearchOutcome> scatter = plan_scatter(problem, context);
      return Plan<SearchOutcome>{{}, scatter.cost + cost, [=](const Context& running) {
                                   const SearchOutcome outcome = scatter.run(running);
                                   return outcome.proven ? outcome : place(running);
                                 }};
    }
  }
  return may_scatter ? std::optional(plan_scatter(problem, context)) : std::nullopt;
}

}  // namespace safesquares
