// Riders and leapers on a two-dimensional box, in a bounded number of steps for each displacement d.
//
// The union for the cells x and x + d is a sum of rays and points (plane_moves.hpp). Within a residue class
// of x, a ray's length is linear on each side of one hinge, and a point is on the board for a rectangle of x.
// So the union is a hinged function (hinged_function.hpp) on each band of rows between the points' cuts.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>

#include "base/parallel.hpp"
#include "census/pairs/hinged_function.hpp"
#include "census/pairs/methods.hpp"
#include "census/pairs/orbits.hpp"
#include "census/pairs/plane_moves.hpp"
#include "census/pairs/sweep.hpp"

namespace safesquares::pairs {
namespace {

/// With more, going through the rows one by one is quicker on any board within reach.
constexpr std::int64_t most_residue_classes = 256;

std::int64_t divide_up(std::int64_t top, std::int64_t bottom) {
  if (bottom == 1) return top;
  return top / bottom + (top % bottom != 0 && (top < 0) == (bottom < 0) ? 1 : 0);
}

/// How many steps fit along one axis, as `start + slope * index` over the cells of a residue class.
struct Room {
  Room(std::int64_t side, std::int64_t from, std::int64_t step, std::int64_t period)
      : start(-divide_up(step > 0 ? from + 1 - side : -from, std::abs(step))), slope(-period / step) {}

  std::int64_t start;
  std::int64_t slope;
};

/// Adds `sign` times the ray's length, over the cells `residue` + (row, column) * period.
void add_ray(HingedFunction& function, const PlaneMoves& moves, const PlaneRay& ray, const Shift& residue,
             std::int64_t sign) {
  Linear by_rows;
  Linear by_columns;
  if (ray.step.row != 0) {
    const Room room(moves.sides().row, residue.row + ray.origin.row, ray.step.row, moves.period().row);
    by_rows = {room.start, room.slope, 0};
  }
  if (ray.step.column != 0) {
    const Room room(moves.sides().column, residue.column + ray.origin.column, ray.step.column,
                    moves.period().column);
    by_columns = {room.start, 0, room.slope};
  }
  const auto times = [](std::int64_t factor, const Linear& linear) {
    return Linear{factor * linear.constant, factor * linear.per_row, factor * linear.per_column};
  };
  const bool columns_first = ray.step.row == 0 || ray.step.column < 0;
  const Linear& left = columns_first ? by_columns : by_rows;
  function.base += times(sign, left);
  if (ray.step.row == 0 || ray.step.column == 0) return;

  Hinge hinge{divide_up(by_rows.constant - by_columns.constant, by_columns.per_column),
              by_rows.per_row / by_columns.per_column, times(sign, columns_first ? by_rows : by_columns)};
  hinge.change += times(-sign, left);
  const auto same = std::ranges::find_if(function.hinges, [&](const Hinge& other) {
    return other.column == hinge.column && other.drift == hinge.drift;
  });
  if (same == function.hinges.end()) return function.hinges.push_back(hinge);
  same->change += hinge.change;
}

/// The sum of a cell's rays, for each residue class in lexicographic order.
std::vector<HingedFunction> ray_sums(const PlaneMoves& moves) {
  std::vector<HingedFunction> sums;
  for (Shift residue; residue.row < moves.period().row; ++residue.row) {
    for (residue.column = 0; residue.column < moves.period().column; ++residue.column) {
      HingedFunction& sum = sums.emplace_back();
      for (const PlaneRay& ray : moves.rays()) add_ray(sum, moves, ray, residue, 1);
    }
  }
  return sums;
}

/// A function has the rays of two cells, and at most those of a third. At a corner, each ray may be taken on
/// the wrong side of its hinge, by a row and by the columns that two hinges drift apart in one.
TallyBounds tally_bounds(const PlaneMoves& moves, double most_attackers) {
  std::int64_t per_row = 0;
  std::int64_t per_column = 0;
  std::int64_t drift = 0;
  for (const PlaneRay& ray : moves.rays()) {
    const std::int64_t rows = ray.step.row == 0 ? 0 : moves.period().row / std::abs(ray.step.row);
    const std::int64_t columns = ray.step.column == 0 ? 0 : moves.period().column / std::abs(ray.step.column);
    per_row += 3 * rows;
    per_column += 3 * columns;
    if (columns != 0) drift = std::max(drift, rows / columns);
  }
  const std::int64_t slope = per_row + per_column * (drift + 1);
  const auto points =
      static_cast<std::int64_t>(2 * moves.single_count() + moves.line_count() * moves.line_count());
  return {2 * static_cast<std::int64_t>(most_attackers) + 1, 4 * slope + points + 1, slope};
}

class alignas(128) TrapezoidWorker {
 public:
  TrapezoidWorker(const PlaneMoves& moves, const TallyBounds& bounds)
      : moves_(moves), ray_sums_(ray_sums(moves)), tally_(bounds) {}

  /// Turning the board by half swaps the cells of a pair, so the first half of the rows stands for both.
  void add(const Shift& d, std::uint64_t orbit) {
    d_ = d;
    extent_ = {moves_.sides().row - d.row, moves_.sides().column - d.column};
    moves_.find_overlap(d, overlap_);
    const std::int64_t half = extent_.row / 2;
    for (std::int64_t row = 0; row < half;) row = add_band(row, half, 2 * orbit);
    if (extent_.row % 2 == 1) add_band(half, half + 1, orbit);
  }

  TrapezoidTally& tally() { return tally_; }

 private:
  /// From this column of the board on, the points on the board change by so many.
  struct Jump {
    std::int64_t column;
    std::int64_t change;
  };

  /// Goes on until a point enters or leaves the board's rows, or until `end`, and says where it stopped.
  std::int64_t add_band(std::int64_t first, std::int64_t end, std::uint64_t weight) {
    const Shift& sides = moves_.sides();
    std::int64_t constant = 0;
    jumps_.clear();
    for (const auto& [offset, count] : overlap_.points) {
      const std::int64_t enters = -offset.column;
      const std::int64_t leaves = sides.column - offset.column;
      if (enters >= extent_.column || leaves <= 0 || first + offset.row >= sides.row) continue;
      const bool waits = first + offset.row < 0;
      end = std::min(end, (waits ? 0 : sides.row) - offset.row);
      if (waits) continue;
      if (enters <= 0) constant += count;
      if (enters > 0) jumps_.push_back({enters, count});
      if (leaves < extent_.column) jumps_.push_back({leaves, -count});
    }
    const Shift& period = moves_.period();
    for (Shift residue; residue.row < period.row; ++residue.row) {
      Rectangle cells{divide_up(first - residue.row, period.row), divide_up(end - residue.row, period.row),
                      0};
      if (cells.first_row == cells.end_row) continue;
      for (residue.column = 0; residue.column < std::min(period.column, extent_.column); ++residue.column) {
        cells.columns = divide_up(extent_.column - residue.column, period.column);
        set_function(residue, constant);
        tally_.add(function_, cells, weight);
      }
    }
    return end;
  }

  void set_function(const Shift& residue, std::int64_t constant) {
    function_.base = {constant, 0, 0};
    function_.hinges.clear();
    add_rays_of(residue);
    add_rays_of({residue.row + d_.row, residue.column + d_.column});
    for (const PlaneRay& ray : overlap_.shared_rays) add_ray(function_, moves_, ray, residue, -1);
    for (const Jump& jump : jumps_)
      function_.hinges.push_back(
          {divide_up(jump.column - residue.column, moves_.period().column), 0, {jump.change, 0, 0}});
  }

  /// Over the cells `corner` + (row, column) * period.
  void add_rays_of(const Shift& corner) {
    const Shift& period = moves_.period();
    const Shift whole{corner.row / period.row, corner.column / period.column};
    const HingedFunction& sum = ray_sums_[static_cast<std::size_t>(corner.row % period.row * period.column +
                                                                   corner.column % period.column)];
    const auto moved = [&](const Linear& linear) {
      return Linear{linear.at(whole.row, whole.column), linear.per_row, linear.per_column};
    };
    function_.base += moved(sum.base);
    for (const Hinge& hinge : sum.hinges)
      function_.hinges.push_back({hinge.at(whole.row) - whole.column, hinge.drift, moved(hinge.change)});
  }

  const PlaneMoves& moves_;
  std::vector<HingedFunction> ray_sums_;
  TrapezoidTally tally_;
  Shift d_;
  /// The cells x for which x + d is on the board.
  Shift extent_;
  Overlap overlap_;
  std::vector<Jump> jumps_;
  HingedFunction function_;
};

Histogram count_by_trapezoids(const PlaneMoves& moves, const TallyBounds& bounds, double seconds,
                              const Context& context) {
  const std::vector<std::int64_t> sides{moves.sides().row, moves.sides().column};
  const auto cells = static_cast<std::size_t>(sides[0] * sides[1]);
  const std::size_t tasks = count_tasks(cells, seconds);
  std::vector<std::unique_ptr<TrapezoidWorker>> workers(static_cast<std::size_t>(context.threads()));
  parallel_for_workers(context, tasks, [&](std::size_t task, std::size_t slot) {
    if (!workers[slot]) workers[slot] = std::make_unique<TrapezoidWorker>(moves, bounds);
    std::vector<std::int64_t> d(2);
    for (std::size_t at = cells * task / tasks, end = cells * (task + 1) / tasks; at < end; ++at) {
      d[0] = static_cast<std::int64_t>(at) / sides[1];
      d[1] = static_cast<std::int64_t>(at) % sides[1];
      if (sides[0] != sides[1] || d[0] >= d[1])
        workers[slot]->add({d[0], d[1]}, static_cast<std::uint64_t>(orbit_size(d, sides, false)));
    }
  });
  std::vector<std::uint64_t> weights(static_cast<std::size_t>(bounds.values));
  for (const std::unique_ptr<TrapezoidWorker>& worker : workers) {
    if (worker) worker->tally().add_to(weights, context);
  }
  return Histogram::from_dense(0, weights);
}

}  // namespace

std::optional<Method> by_trapezoids(const Job& job) {
  const std::optional<PlaneMoves> moves = PlaneMoves::of(job, most_residue_classes);
  if (!moves) return std::nullopt;
  const TallyBounds bounds = tally_bounds(*moves, job.most_attackers);
  const auto classes = static_cast<double>(moves->period().row * moves->period().column);
  const auto lines = static_cast<double>(moves->line_count());
  const auto singles = static_cast<double>(moves->single_count());
  const double each = classes * (3e-7 + lines * lines * (classes > 1 ? 1.2e-7 : 4e-8)) * (1 + singles / 4);
  const double bytes = TrapezoidTally::bytes(bounds, 4 + lines * lines * std::sqrt(classes));
  const Cost cost{count_representatives(job.board) * each + bytes * 1e-9, bytes * job.threads};
  const auto run = [=](const Context& context) {
    return count_by_trapezoids(*moves, bounds, cost.seconds, context);
  };
  return Method{{"trapezoids", cost, run}, std::nullopt};
}

}  // namespace safesquares::pairs
