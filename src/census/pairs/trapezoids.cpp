// The method "trapezoids", for riders, rays and steps on a two-dimensional box, in a bounded number of steps
// for each displacement d.
//
// The union for the cells x and x + d is a sum of a few rays and a few points. Within a residue class of x, a
// ray's length is linear on each side of one hinge, and a point is on the board for a rectangle of x. So the
// union is piecewise linear on each band of rows between the points' cuts. As in crossings.cpp, the moves are
// taken to lead from a cell to its attackers.
#include <algorithm>
#include <cmath>
#include <compare>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <set>
#include <vector>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "base/unit_costs.hpp"
#include "census/pairs/methods.hpp"
#include "census/pairs/piecewise_linear.hpp"

namespace safesquares::pairs {
namespace {

struct PlaneOffset {
  std::int64_t row = 0;
  std::int64_t column = 0;

  friend auto operator<=>(const PlaneOffset&, const PlaneOffset&) = default;
};

PlaneOffset operator*(std::int64_t factor, const PlaneOffset& shift) {
  return {factor * shift.row, factor * shift.column};
}
PlaneOffset operator+(const PlaneOffset& left, const PlaneOffset& right) {
  return {left.row + right.row, left.column + right.column};
}
PlaneOffset operator-(const PlaneOffset& left, const PlaneOffset& right) { return left + -1 * right; }

std::int64_t cross(const PlaneOffset& left, const PlaneOffset& right) {
  return left.row * right.column - left.column * right.row;
}

/// A ray from x holds the cells x + origin + step, x + origin + 2 step and so on. The origin is x or x + d,
/// or less than a step behind that.
struct PlaneRay {
  PlaneOffset origin;
  PlaneOffset step;
};

/// The cell x + offset counts `weight` times if it is on the board.
struct WeightedPoint {
  PlaneOffset offset;
  std::int64_t weight;
};

/// The attackers of x or x + d are the rays of both cells, less `shared_rays` from x, plus `points`.
struct Overlap {
  std::vector<PlaneRay> shared_rays;
  std::vector<WeightedPoint> points;
};

/// With more classes, going through the rows one by one is quicker on any board within reach.
constexpr std::int64_t max_residue_classes = 256;

/// A piece on a two-dimensional box, as lines and single cells.
class PlaneMoves {
 public:
  /// There are no such moves unless k = 2 and the `period` has at most `max_residue_classes` cells.
  static std::optional<PlaneMoves> of(const CensusJob& job, const Moves& moves);

  const PlaneOffset& sides() const { return sides_; }
  const std::vector<PlaneRay>& rays() const { return rays_; }
  /// Among the cells of one residue class, each ray's length is the lesser of two linear functions, and they
  /// meet on a line that moves by whole cells of the class from row to row.
  const PlaneOffset& period() const { return period_; }
  std::size_t line_count() const { return lines_.size(); }
  /// The singles are the leaps that no ray holds, and the own cell.
  std::size_t single_count() const { return singles_.size(); }

  void find_overlap(const PlaneOffset& d, Overlap& overlap) const;

 private:
  /// The multiples m of a primitive step that the piece reaches. The unit's first coordinate that is not 0 is
  /// positive. A positive m is reached if `ahead[m mod its size]`, and -m if `behind` says so.
  struct Line {
    PlaneOffset unit;
    std::vector<bool> ahead;
    std::vector<bool> behind;
    /// Whether every multiple is reached.
    bool whole = false;

    /// The multiple is not 0.
    bool reaches(std::int64_t multiple) const {
      return whole ||
             (multiple > 0 ? ahead : behind)[static_cast<std::size_t>(std::abs(multiple)) % ahead.size()];
    }

    /// An offset that is off the line has no multiple.
    std::optional<std::int64_t> multiple_at(const PlaneOffset& offset) const {
      if (cross(unit, offset) != 0) return std::nullopt;
      return unit.row != 0 ? offset.row / unit.row : offset.column / unit.column;
    }

    /// Adds the rays that x shares with the cell `apart` >= 0 units ahead of it, and counts the cells between
    /// the two that they share.
    std::int64_t add_shared_rays(std::int64_t apart, std::vector<PlaneRay>& rays) const;
  };

  void add_line(const PlaneOffset& unit, std::int64_t cycle, const std::vector<std::int64_t>& factors);
  bool on_rays(const PlaneOffset& offset) const;
  void add_crossings(const PlaneOffset& d, Overlap& overlap) const;

  PlaneOffset sides_;
  PlaneOffset period_{1, 1};
  std::vector<Line> lines_;
  std::vector<PlaneRay> rays_;
  /// The singles ascend.
  std::vector<PlaneOffset> singles_;
};

std::int64_t PlaneMoves::Line::add_shared_rays(std::int64_t apart, std::vector<PlaneRay>& rays) const {
  const std::int64_t cycle = std::ssize(ahead);
  std::int64_t between = 0;
  for (std::int64_t first = 1; first <= cycle; ++first) {
    if (reaches(first) && reaches(first + apart))
      rays.push_back({(apart + first - cycle) * unit, cycle * unit});
    if (reaches(-first) && reaches(-first - apart)) rays.push_back({(cycle - first) * unit, -cycle * unit});
    if (first < apart && reaches(first) && reaches(first - apart)) between += 1 + (apart - 1 - first) / cycle;
  }
  return between;
}

void PlaneMoves::add_line(const PlaneOffset& unit, std::int64_t cycle,
                          const std::vector<std::int64_t>& factors) {
  const std::vector<bool> none(static_cast<std::size_t>(cycle));
  Line& line = lines_.emplace_back(Line{unit, none, none});
  for (const std::int64_t factor : factors) {
    std::vector<bool>& reached = factor > 0 ? line.ahead : line.behind;
    for (std::int64_t multiple = 0; multiple < cycle; multiple += std::abs(factor)) reached[multiple] = true;
  }
  line.whole = cycle == 1 && line.ahead == line.behind;
  line.add_shared_rays(0, rays_);
}

std::optional<PlaneMoves> PlaneMoves::of(const CensusJob& job, const Moves& moves) {
  // Below 2^31 cells, no product of two lengths overflows, nor does the number of pairs.
  if (job.board.dimension() != 2 || bit_length(job.board.cell_count()) > 31) return std::nullopt;
  PlaneMoves plane;
  plane.sides_ = {to_int64(job.board.sides()[0]), to_int64(job.board.sides()[1])};

  // A factor is negative for a ray that runs against the unit.
  std::map<PlaneOffset, std::vector<std::int64_t>> factors_by_unit;
  std::set<PlaneOffset> singles;
  for (const Part& part : parts_of(moves, 2, Context())) {
    const Displacement& move = part.generators.empty() ? part.offset : part.generators.front();
    if (abs(move[0]) >= plane.sides_.row || abs(move[1]) >= plane.sides_.column) continue;
    const PlaneOffset step{to_int64(move[0]), to_int64(move[1])};
    const std::int64_t factor = std::gcd(step.row, step.column) * (step < PlaneOffset() ? -1 : 1);
    if (part.generators.empty()) {
      singles.insert(step);
    } else {
      std::vector<std::int64_t>& factors = factors_by_unit[{step.row / factor, step.column / factor}];
      factors.push_back(factor);
      if (!part.one_way) factors.push_back(-factor);
    }
  }
  // Each lcm is checked before the next, so none overflows.
  const auto widen = [&](std::int64_t& period, std::int64_t length) {
    period = std::lcm(period, std::clamp<std::int64_t>(std::abs(length), 1, max_residue_classes + 1));
    return period <= max_residue_classes;
  };
  for (const auto& [unit, factors] : factors_by_unit) {
    std::int64_t cycle = 1;
    if (!std::ranges::all_of(factors, [&](std::int64_t factor) { return widen(cycle, factor); }))
      return std::nullopt;
    plane.add_line(unit, cycle, factors);
  }
  PlaneOffset& period = plane.period_;
  for (const PlaneRay& ray : plane.rays_) {
    if (!widen(period.column, ray.step.column)) return std::nullopt;
  }
  for (const PlaneRay& ray : plane.rays_) {
    if (!widen(period.row, ray.step.row * (ray.step.column == 0 ? 1 : period.column / ray.step.column)))
      return std::nullopt;
  }
  if (period.row * period.column > max_residue_classes) return std::nullopt;

  std::erase_if(singles, [&](const PlaneOffset& leap) { return plane.on_rays(leap); });
  if (attacks_own_cell(job.model.own_cell())) singles.emplace();
  plane.singles_.assign(singles.begin(), singles.end());
  return plane;
}

bool PlaneMoves::on_rays(const PlaneOffset& offset) const {
  for (const Line& line : lines_) {
    if (const auto multiple = line.multiple_at(offset)) return *multiple != 0 && line.reaches(*multiple);
  }
  return false;
}

void PlaneMoves::find_overlap(const PlaneOffset& d, Overlap& overlap) const {
  overlap.shared_rays.clear();
  overlap.points.clear();
  for (const Line& line : lines_) {
    const std::optional<std::int64_t> multiple = line.multiple_at(d);
    if (!multiple) continue;
    // The cells between the two are on the board, as x is.
    overlap.points.push_back({{}, -line.add_shared_rays(*multiple, overlap.shared_rays)});
  }
  add_crossings(d, overlap);
  for (const PlaneOffset& single : singles_) {
    if (!on_rays(single - d)) overlap.points.push_back({single, 1});
    if (!on_rays(single + d) && !std::ranges::binary_search(singles_, single + d))
      overlap.points.push_back({single + d, 1});
  }
}

/// A point other than 0 and d lies on one line through each at most, so no two of these are the same.
void PlaneMoves::add_crossings(const PlaneOffset& d, Overlap& overlap) const {
  for (const Line& first : lines_) {
    for (const Line& second : lines_) {
      const std::int64_t area = cross(first.unit, second.unit);
      if (area == 0) continue;
      const std::int64_t scaled = cross(d, second.unit);
      const std::int64_t from_first = area == 1 || area == -1 ? scaled * area : scaled / area;
      if (from_first == 0 || from_first * area != scaled || !first.reaches(from_first)) continue;
      const PlaneOffset offset = from_first * first.unit;
      if (offset != d && (second.whole || second.reaches(cross(d, first.unit) / area)))
        overlap.points.push_back({offset, -1});
    }
  }
}

std::int64_t divide_up(std::int64_t top, std::int64_t bottom) {
  if (bottom == 1) return top;
  return top / bottom + (top % bottom != 0 && (top < 0) == (bottom < 0) ? 1 : 0);
}

/// How many steps fit along one axis, from a coordinate to the wall ahead.
std::int64_t steps_that_fit(std::int64_t side, std::int64_t from, std::int64_t step) {
  return -divide_up(step > 0 ? from + 1 - side : -from, std::abs(step));
}

/// Adds `sign` times the ray's length, over the cells `residue` + (row, column) * period.
void add_ray(PiecewiseLinear2d& function, const PlaneMoves& moves, const PlaneRay& ray,
             const PlaneOffset& residue, std::int64_t sign) {
  Linear by_rows;
  Linear by_columns;
  const PlaneOffset from = residue + ray.origin;
  if (const std::int64_t step = ray.step.row; step != 0)
    by_rows = {steps_that_fit(moves.sides().row, from.row, step), -moves.period().row / step, 0};
  if (const std::int64_t step = ray.step.column; step != 0)
    by_columns = {steps_that_fit(moves.sides().column, from.column, step), 0, -moves.period().column / step};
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
std::vector<PiecewiseLinear2d> ray_sums(const PlaneMoves& moves) {
  std::vector<PiecewiseLinear2d> sums;
  for (PlaneOffset residue; residue.row < moves.period().row; ++residue.row) {
    for (residue.column = 0; residue.column < moves.period().column; ++residue.column) {
      PiecewiseLinear2d& sum = sums.emplace_back();
      for (const PlaneRay& ray : moves.rays()) add_ray(sum, moves, ray, residue, 1);
    }
  }
  return sums;
}

/// A function has the rays of two cells, and at most those of a third. At a corner, each ray may be taken on
/// the wrong side of its hinge, by a row and by the columns that two hinges drift apart in one.
TallyBounds tally_bounds(const PlaneMoves& moves, double attackers) {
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
  return {2 * static_cast<std::int64_t>(attackers) + 1, 4 * slope + points + 1, slope};
}

class alignas(128) TrapezoidWorker {
 public:
  TrapezoidWorker(const PlaneMoves& moves, bool one_sided, const TallyBounds& bounds)
      : moves_(moves), one_sided_(one_sided), ray_sums_(ray_sums(moves)), tally_(bounds) {}

  /// If attack is symmetric, turning the board by half swaps the cells of a pair, so the first half of the
  /// rows stands for both.
  void add(const PlaneOffset& d, std::uint64_t orbit) {
    d_ = d;
    extent_ = moves_.sides() - d;
    moves_.find_overlap(d, overlap_);
    const std::int64_t doubled = one_sided_ ? 0 : extent_.row / 2;
    std::int64_t row = 0;
    while (row < doubled) row = add_band(row, doubled, 2 * orbit);
    while (row < extent_.row - doubled) row = add_band(row, extent_.row - doubled, orbit);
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
    const PlaneOffset& sides = moves_.sides();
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
    const PlaneOffset& period = moves_.period();
    for (PlaneOffset residue; residue.row < period.row; ++residue.row) {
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

  void set_function(const PlaneOffset& residue, std::int64_t constant) {
    function_.base = {constant, 0, 0};
    function_.hinges.clear();
    add_rays_of(residue);
    add_rays_of(residue + d_);
    for (const PlaneRay& ray : overlap_.shared_rays) add_ray(function_, moves_, ray, residue, -1);
    for (const Jump& jump : jumps_)
      function_.hinges.push_back(
          {divide_up(jump.column - residue.column, moves_.period().column), 0, {jump.change, 0, 0}});
  }

  /// Adds the rays of the cells `corner` + (row, column) * period.
  void add_rays_of(const PlaneOffset& corner) {
    const PlaneOffset& period = moves_.period();
    const PlaneOffset whole{corner.row / period.row, corner.column / period.column};
    const PiecewiseLinear2d& sum = ray_sums_[static_cast<std::size_t>(
        corner.row % period.row * period.column + corner.column % period.column)];
    const auto moved = [&](const Linear& linear) {
      return Linear{linear.at(whole.row, whole.column), linear.per_row, linear.per_column};
    };
    function_.base += moved(sum.base);
    for (const Hinge& hinge : sum.hinges)
      function_.hinges.push_back({hinge.at(whole.row) - whole.column, hinge.drift, moved(hinge.change)});
  }

  const PlaneMoves& moves_;
  bool one_sided_;
  std::vector<PiecewiseLinear2d> ray_sums_;
  TrapezoidTally tally_;
  PlaneOffset d_;
  /// The cells x for which x + d is on the board.
  PlaneOffset extent_;
  Overlap overlap_;
  std::vector<Jump> jumps_;
  PiecewiseLinear2d function_;
};

void add_trapezoids(std::vector<std::uint64_t>& weights, const PlaneMoves& moves,
                    const Orientation& orientation, const TallyBounds& bounds, double seconds,
                    const Context& context) {
  const std::vector<std::int64_t> sides{moves.sides().row, moves.sides().column};
  const auto cells = static_cast<std::size_t>(sides[0] * sides[1]);
  const std::size_t tasks = count_tasks(cells, seconds);
  std::vector<std::unique_ptr<TrapezoidWorker>> workers(static_cast<std::size_t>(context.threads()));
  parallel_for_workers(context, tasks, [&](std::size_t task, std::size_t slot) {
    if (!workers[slot])
      workers[slot] = std::make_unique<TrapezoidWorker>(moves, orientation.one_sided, bounds);
    std::vector<std::int64_t> d(2);
    for (std::size_t at = cells * task / tasks, end = cells * (task + 1) / tasks; at < end; ++at) {
      d[0] = static_cast<std::int64_t>(at) / sides[1];
      d[1] = static_cast<std::int64_t>(at) % sides[1];
      if (!orientation.axes[1].like_previous || d[0] >= d[1])
        workers[slot]->add({d[0], d[1]}, static_cast<std::uint64_t>(orientation.orbit_size(d, sides)));
    }
  });
  for (const std::unique_ptr<TrapezoidWorker>& worker : workers) {
    if (worker) worker->tally().add_to(weights, context);
  }
}

/// Reflections change neither the period nor the bounds.
Histogram count_by_trapezoids(const CensusJob& job, const TallyBounds& bounds, double seconds,
                              const Context& context) {
  std::vector<std::uint64_t> weights(static_cast<std::size_t>(bounds.values));
  for (const Orientation& orientation : orientations_of(job))
    add_trapezoids(weights, PlaneMoves::of(job, orientation.moves).value(), orientation, bounds, seconds,
                   context);
  return Histogram::from_dense(0, weights);
}

}  // namespace

std::optional<PairPlan> plan_trapezoids(const CensusJob& job) {
  const std::optional<PlaneMoves> moves = PlaneMoves::of(job, job.moves);
  if (!moves) return std::nullopt;
  const TallyBounds bounds = tally_bounds(*moves, max_attackers(job));
  const auto classes = static_cast<double>(moves->period().row * moves->period().column);
  const auto lines = static_cast<double>(moves->line_count());
  const auto singles = static_cast<double>(moves->single_count());
  const double each = classes * (300 + lines * lines * (classes > 1 ? 120 : 40)) * (1 + singles / 4);
  const double bytes = TrapezoidTally::bytes(bounds, 4 + lines * lines * std::sqrt(classes));
  const Cost cost{(count_representatives(job) * each + bytes) * seconds_per::word_operation,
                  bytes * job.threads};
  return PairPlan{{.cost = cost, .run = std::bind_front(count_by_trapezoids, job, bounds, cost.seconds)}};
}

}  // namespace safesquares::pairs
