#include "placements/search/min_conflicts.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <unordered_set>
#include <utility>

#include "placements/random.hpp"
#include "placements/search/line_counts.hpp"

namespace safesquares {
namespace {

std::int64_t count_lines(const Grid& grid, const Point& step) {
  std::int64_t with_predecessor = 1;
  for (std::size_t axis = 0; axis < step.size(); ++axis)
    with_predecessor *= grid.sides()[axis] - std::abs(step[axis]);
  return grid.size() - with_predecessor;
}

const Point& direction_with_fewest_lines(const Grid& grid, const Directions& directions) {
  return *std::ranges::min_element(directions.rides, {},
                                   [&](const Point& step) { return count_lines(grid, step); });
}

/// How many cells a round may look at.
double cell_tests(const Grid& grid, std::int64_t pieces) {
  return 2e4 + 300 * static_cast<double>(pieces) + 4000 * static_cast<double>(std::ranges::max(grid.sides()));
}

/// A piece, and the line that it keeps to.
struct Runner {
  std::int64_t first_cell = 0;
  std::int64_t cells = 0;
  /// In steps from the first cell; negative while it is off the board.
  std::int64_t position = -1;
};

/// The longest lines, the shortest of them first, as those leave the least choice.
std::vector<Runner> longest_lines(const Grid& grid, const Point& step, std::int64_t wanted,
                                  RandomStream& random, const Context& context) {
  std::vector<Runner> lines;
  Point point(grid.dimension());
  const std::size_t last = grid.dimension() - 1;
  for (std::int64_t cell = 0; cell < grid.size();) {
    if (lines.size() % 4096 == 0) context.throw_if_stopped();
    point = grid.point_at(cell);
    if (steps_to_edge(grid, point, step, -1) == 0) {
      lines.push_back({cell++, steps_to_edge(grid, point, step, 1) + 1});
    } else {
      // Further lines start only at the far end of this row of cells.
      cell += grid.sides()[last] + std::min<std::int64_t>(step[last], 0) - point[last];
    }
  }
  for (std::size_t left = lines.size(); left > 1; --left)
    std::swap(lines[left - 1], lines[random.below(left)]);
  std::ranges::stable_sort(lines, {}, &Runner::cells);
  lines.erase(lines.begin(), lines.end() - wanted);
  return lines;
}

class RunnersOnLines {
 public:
  RunnersOnLines(const Grid& grid, const Directions& directions, std::int64_t pieces, std::uint64_t seed,
                 const Context& context)
      : grid_(&grid),
        leaps_(&directions.leaps),
        context_(&context),
        step_(direction_with_fewest_lines(grid, directions)),
        random_(seed),
        runners_(longest_lines(grid, step_, pieces, random_, context)) {
    for (const Point& step : directions.rides) {
      if (step != step_) families_.emplace_back(grid, step);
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

  void search(double most_tests) {
    for (bool moved = true; moved && tests_ < most_tests;) {
      moved = false;
      for (Runner& runner : runners_) {
        const std::int64_t old = runner.position;
        lift(runner);
        const bool stays = old >= 0 && attackers(old) == 0;
        moved = moved || !stays;
        // Of two pieces in conflict, each must have its chance to be the one that stays.
        put(runner, stays || (old >= 0 && random_.below(3) == 0) ? old : least_attacked(runner, old));
        if (tests_ >= most_tests) return;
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

  /// Of a cell on the line that was last started.
  std::uint64_t attackers(std::int64_t position) {
    if (static_cast<std::uint64_t>(++tests_) % 1024 == 0) context_->throw_if_stopped();
    go_to(position);
    std::uint64_t count = 0;
    for (LineCounts& family : families_) count += family.through(point_);
    for (const Point& leap : *leaps_) {
      if (steps_to_edge(*grid_, point_, leap, 1) == 0) continue;
      count += occupied_.count(
          std::inner_product(leap.begin(), leap.end(), grid_->strides().begin(), grid_->index_of(point_)));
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
  const std::vector<Point>* leaps_;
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

}  // namespace

std::int64_t fewest_lines(const Grid& grid, const Directions& directions) {
  return count_lines(grid, direction_with_fewest_lines(grid, directions));
}

Cost min_conflicts_cost(const Grid& grid, const Directions& directions, std::int64_t pieces) {
  double counts = 0;
  for (const Point& step : directions.rides) counts += LineCounts::most_counts(grid, step);
  const auto rows = grid.size() / grid.sides().back();
  const auto lines = static_cast<double>(fewest_lines(grid, directions) + rows);
  const auto lookups = static_cast<double>(directions.rides.size() + 5 * directions.leaps.size());
  return {1e-9 * lookups * cell_tests(grid, pieces) + 1e-9 * counts + 2e-7 * lines,
          4 * counts + 72 * lines + 400 * static_cast<double>(pieces)};
}

CellList place_by_min_conflicts(const Grid& grid, const Directions& directions, std::int64_t pieces,
                                std::uint64_t round, const Context& context) {
  RunnersOnLines runners(grid, directions, pieces, round, context);
  bool solved = false;
  for (std::int64_t factor = 1; factor <= 12 && round == 0 && !solved; ++factor)
    solved = runners.try_lattice(factor);
  if (!solved) runners.search(cell_tests(grid, pieces) * static_cast<double>(round + 1));
  return runners.peaceful_cells();
}

}  // namespace safesquares
