// The method "crossings", for riders, rays and steps on a box.
//
// The union for cells x and x + d is a(x) + a(x + d) less their shared attackers, and those lie at the few
// offsets where the moves from 0 cross the moves from d. Start from the census
// convolved with itself, and lower each run of pairs by its number of crossings on the board. Only O(n^2)
// displacements have a crossing, so a line piece takes O(n^(k+1)) steps, and any rider O(n^(k+2)).
//
// Here the moves are taken to lead from a cell to its attackers. That turns the board by half, which changes
// no histogram.
//
// Along a row, a line piece's attackers rise and fall by constant steps. A whole run of pairs then enters
// a histogram in O(1), as the two ends of an arithmetic progression.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <memory>
#include <set>
#include <span>
#include <vector>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "board/attack_table.hpp"
#include "census/pairs/coverage.hpp"
#include "census/pairs/methods.hpp"

namespace safesquares::pairs {
namespace {

/// Up to but without `end`, the cell at x has intercept + slope x attackers.
struct Run {
  std::int64_t intercept;
  std::int32_t slope;
  std::int32_t end;
};

/// The attackers of every cell, as runs along the last axis.
class RowRuns {
 public:
  /// A steeper run is split into single cells, which bounds the size of a `ProgressionTally`.
  static constexpr std::int32_t slope_limit = 16;

  /// `attackers` has counted a piece's moves at d = 0.
  RowRuns(const Coverage<std::int32_t>& attackers, std::size_t dimension, const Context& context)
      : census_(*std::max_element(attackers.counts().begin(), attackers.counts().end()) + 1) {
    add_rows(attackers, 0, dimension - 1, 0, context);
  }

  /// Gives the first run of a row. The rows are in lexicographic order.
  const Run* row(std::int64_t index) const { return &runs_[starts_[static_cast<std::size_t>(index)]]; }
  std::int32_t steepest() const { return steepest_; }
  /// How many cells have each number of attackers, from 0 to the most.
  const std::vector<std::uint64_t>& census() const { return census_; }

 private:
  void add_rows(const Coverage<std::int32_t>& attackers, std::size_t axis, std::size_t last,
                std::size_t block, const Context& context) {
    context.throw_if_stopped();
    if (axis == last) return add_row(attackers.ends(axis), &attackers.counts()[block]);
    std::int32_t x = 0;
    for (const std::int32_t end : attackers.ends(axis)) {
      for (; x < end; ++x) add_rows(attackers, axis + 1, last, block, context);
      block += attackers.stride(axis);
    }
  }

  void add_row(std::span<const std::int32_t> ends, const std::int32_t* counts) {
    row_.clear();
    for (const std::int32_t end : ends) row_.resize(end, *counts++);
    for (const std::int32_t attackers : row_) ++census_[attackers];

    starts_.push_back(static_cast<std::uint32_t>(runs_.size()));
    const std::int32_t side = ends.back();
    for (std::int32_t start = 0, end = 1; start < side; start = end++) {
      std::int32_t slope = end < side ? row_[end] - row_[start] : 0;
      if (std::abs(slope) > slope_limit) slope = 0;
      while (end < side && row_[end] - row_[end - 1] == slope) ++end;
      runs_.push_back({row_[start] - std::int64_t{slope} * start, slope, end});
      steepest_ = std::max(steepest_, std::abs(slope));
    }
  }

  std::vector<Run> runs_;
  std::vector<std::uint32_t> starts_;
  std::vector<std::int32_t> row_;
  std::vector<std::uint64_t> census_;
  std::int32_t steepest_ = 0;
};

/// A histogram kept as one array of differences for each slope. Weights are added modulo 2^64.
class ProgressionTally {
 public:
  /// The values run from 0 to `values` - 1.
  ProgressionTally(std::int64_t values, std::int64_t steepest)
      : values_(values),
        steepest_(steepest),
        width_(values + 2 * steepest),
        differences_(static_cast<std::size_t>(width_ * (2 * steepest + 1))) {}

  /// Moves `weight` from each of first, first + slope, ... (`length` terms) to the value `drop` below it.
  void lower(std::int64_t first, std::int64_t slope, std::int64_t length, std::int64_t drop,
             std::uint64_t weight) {
    std::uint64_t* const start = &differences_[origin(slope) + first];
    std::uint64_t* const stop = start + slope * length;
    // A constant run has no far end: its whole weight stands at its one value.
    const std::uint64_t at_stop = slope == 0 ? 0 : weight;
    const std::uint64_t at_start = slope == 0 ? weight * static_cast<std::uint64_t>(length) : weight;
    start[0] -= at_start;
    start[-drop] += at_start;
    stop[0] += at_stop;
    stop[-drop] -= at_stop;
  }

  void add_to(std::span<std::uint64_t> weights) {
    for (std::int64_t slope = -steepest_; slope <= steepest_; ++slope) {
      std::uint64_t* const sums = &differences_[origin(slope)];
      for (std::int64_t step = 0; step < values_; ++step) {
        const std::int64_t value = slope < 0 ? values_ - 1 - step : step;
        if (slope != 0) sums[value] += sums[value - slope];
        weights[value] += sums[value];
      }
    }
  }

 private:
  std::int64_t origin(std::int64_t slope) const { return (slope + steepest_) * width_ + steepest_; }

  std::int64_t values_;
  std::int64_t steepest_;
  std::int64_t width_;
  std::vector<std::uint64_t> differences_;
};

std::vector<std::int32_t> narrowed(const Point& point) { return {point.begin(), point.end()}; }

RowRuns runs_of(const Grid& grid, std::span<const std::int32_t> moves, const Context& context) {
  Coverage<std::int32_t> attackers(narrowed(grid.sides()));
  attackers.count(moves, std::vector<std::int32_t>(grid.dimension()), context);
  return {attackers, grid.dimension(), context};
}

/// All workers read these tables.
struct CrossingTables {
  CrossingTables(const CensusJob& job, Orientation turned, const Context& context)
      : orientation(std::move(turned)),
        oriented(orientation.moves.features().has(Feature::oriented_moves)),
        table(job.board, orientation.moves, job.model.own_cell(), context),
        moves(narrowed(table.differences(context))),
        runs(runs_of(table.grid(), moves, context)) {
    for (std::size_t at = 0; at < moves.size(); at += table.grid().dimension()) leading.push_back(moves[at]);
  }

  std::int64_t union_sizes() const { return 2 * std::ssize(runs.census()) - 1; }

  Orientation orientation;
  bool oriented;
  AttackTable table;
  std::vector<std::int32_t> moves;
  RowRuns runs;
  /// The first coordinates of the moves, which ascend.
  std::vector<std::int32_t> leading;
};

class CrossingWorker {
 public:
  CrossingWorker(const CrossingTables& tables, const Context& context)
      : tables_(tables),
        grid_(tables.table.grid()),
        context_(context),
        shared_(narrowed(grid_.sides())),
        tally_(tables.union_sizes(), 2 * std::int64_t{tables.runs.steepest()}) {}

  void add(const Point& d, std::uint64_t orbit) {
    d_.assign(d.begin(), d.end());
    // A symmetric piece has a quicker way to its entries.
    if (tables_.oriented) {
      find_crossings(
          [&](std::size_t axis, std::int64_t length) { return tables_.table.entry_along(axis, length); });
    } else {
      find_crossings([strides = grid_.strides().data()](std::size_t axis, std::int64_t length) {
        return std::abs(length) * strides[axis];
      });
    }
    if (crossings_.empty()) return;
    shared_.count(crossings_, d_, context_);
    tables_.orientation.fold_axes(axes_, grid_.sides(), d);
    lower_rows(0, 0, 0, 0, orbit);
  }

  void add_to(std::span<std::uint64_t> weights) { tally_.add_to(weights); }

 private:
  /// Finds the moves e for which e - d is a move too. If attack is symmetric, d - e is a crossing with e, so
  /// half the search will do.
  template <typename EntryAlong>
  void find_crossings(EntryAlong entry_along) {
    crossings_.clear();
    const std::size_t k = d_.size();
    const std::int64_t* const sides = grid_.sides().data();
    const bool halved = !tables_.orientation.one_sided;
    const auto first_above = [&leading = tables_.leading, this, k](std::int64_t bound) {
      return tables_.moves.data() +
             k * (std::upper_bound(leading.begin(), leading.end(), bound) - leading.begin());
    };
    const std::int32_t* const end = first_above(halved ? d_[0] / 2 : sides[0]);
    for (const std::int32_t* e = first_above(d_[0] - sides[0]); e < end; e += k) {
      std::int64_t index = entry_along(0, e[0] - d_[0]);
      std::size_t axis = 1;
      for (; axis < k; ++axis) {
        const std::int64_t length = e[axis] - d_[axis];
        if (length <= -sides[axis]) break;
        index += entry_along(axis, length);
      }
      if (axis < k || !tables_.table.reaches(index)) continue;
      crossings_.insert(crossings_.end(), e, e + k);
      for (axis = 0; halved && 2 * e[0] < d_[0] && axis < k; ++axis) crossings_.push_back(d_[axis] - e[axis]);
    }
  }

  /// `first` and `second` number the rows of x and x + d over the axes before this one.
  void lower_rows(std::size_t axis, std::int64_t first, std::int64_t second, std::size_t block,
                  std::uint64_t weight) {
    context_.throw_if_stopped();
    const PairAxis along = axes_[axis];
    first *= grid_.sides()[axis];
    second = second * grid_.sides()[axis] + d_[axis];
    std::int64_t x = 0;
    for (const std::int64_t end : shared_.ends(axis)) {
      for (; x < std::min(end, along.visited); ++x) {
        if (axis + 2 < d_.size()) {
          lower_rows(axis + 1, first + x, second + x, block, weight * along.weight(x));
        } else {
          lower_row(tables_.runs.row(first + x), tables_.runs.row(second + x), block,
                    weight * along.weight(x));
        }
      }
      block += shared_.stride(axis);
    }
  }

  /// Merges the runs of the two rows with the blocks of equal crossings.
  void lower_row(const Run* first, const Run* second, std::size_t block, std::uint64_t weight) {
    const std::int32_t shift = d_.back();
    const std::int32_t* shared = &shared_.counts()[block];
    const std::vector<std::int32_t>& ends = shared_.ends(d_.size() - 1);
    const std::int32_t* block_end = ends.data();
    const std::int32_t extent = ends.back();
    while (second->end <= shift) ++second;
    for (std::int64_t x = 0; x < extent;) {
      const std::int32_t end = std::min({first->end, second->end - shift, *block_end});
      const std::int64_t both =
          first->intercept + first->slope * x + second->intercept + second->slope * (x + shift);
      tally_.lower(both, first->slope + second->slope, end - x, *shared, weight);
      x = end;
      first += static_cast<int>(first->end == end);
      second += static_cast<int>(second->end - shift == end);
      shared += static_cast<int>(*block_end == end);
      block_end += static_cast<int>(*block_end == end);
    }
  }

  const CrossingTables& tables_;
  const Grid& grid_;
  const Context& context_;
  std::vector<std::int32_t> d_;
  std::vector<std::int32_t> crossings_;
  std::vector<PairAxis> axes_;
  Coverage<std::int32_t> shared_;
  ProgressionTally tally_;
};

Histogram count_by_crossings(const CensusJob& job, double seconds, const Context& context) {
  std::vector<std::uint64_t> weights;
  for (const Orientation& orientation : orientations_of(job)) {
    const CrossingTables tables(job, orientation, context);
    if (weights.empty()) weights = pairs_without_sharing(tables.runs.census(), context);
    tally_displacements(tables.table.grid(), orientation, seconds, weights, context,
                        [&] { return std::make_unique<CrossingWorker>(tables, context); });
  }
  return Histogram::from_dense(0, weights);
}

/// Bounds the number of runs in a row. Under riders that step to a neighbour, the attackers bend only where
/// the nearest wall changes; a leap adds a jump near each end. Longer steps make a staircase.
double max_runs_in_row(const CensusJob& job) {
  const int k = job.board.dimension();
  const double side = approximate(job.board.sides().back());
  double slope = 0;
  for (const Step& step : job.moves.riders()) {
    if (step.back() > 1) return side;
    if (step.size() > 1) slope += approximate(count_directions(step, k) * step.size()) / (2 * k);
  }
  for (const Displacement& step : job.moves.steps(PartKind::oriented_ray)) {
    if (std::ranges::any_of(step, [](const Integer& length) { return abs(length) > 1; })) return side;
  }
  if (slope > RowRuns::slope_limit) return side;
  std::set<Integer> jumps;
  for (const Displacement& step : job.moves.steps(PartKind::oriented_step)) jumps.insert(abs(step.back()));
  if (job.moves.has(PartKind::king)) jumps.insert(1);
  for (const Step& step : job.moves.leapers()) jumps.insert(step.begin(), step.end());
  return std::min(side, 4.0 * k + 2 * static_cast<double>(jumps.size()));
}

/// Bounds the number of displacements that the piece reaches.
double count_steps(const CensusJob& job) {
  const int k = job.board.dimension();
  const Integer longest = job.groups.back().side - 1;
  double count = job.moves.has(PartKind::king) ? std::pow(3, k) : 1;
  for (const Step& step : job.moves.leapers()) count += approximate(count_directions(step, k));
  for (const Step& step : job.moves.riders())
    count += approximate(count_directions(step, k) * (longest / step.back()));
  count += static_cast<double>(job.moves.steps(PartKind::oriented_step).size());
  count += approximate(job.moves.steps(PartKind::oriented_ray).size() * longest);
  return std::min(count, count_displacements(job.board));
}

}  // namespace

std::optional<PairPlan> plan_crossings(const CensusJob& job) {
  const auto orientations = static_cast<double>(orientations_of(job).size());
  if (!fits_machine_words(job.board) || orientations == 0) return std::nullopt;

  const int k = job.board.dimension();
  const double cells = approximate(job.board.cell_count());
  const double side = approximate(job.board.sides().back());
  const double offsets = count_steps(job);
  const double displacements = count_displacements(job.board);
  const double orbits = count_representatives(job);
  const double crossings = orbits * offsets * offsets / displacements;
  const double runs_in_row = max_runs_in_row(job);
  const double rows = cells / side / std::pow(2, std::min<double>(k, std::log2(cells)));
  const double crossed_orbits = std::min(orbits, crossings / 4 + offsets);

  Cost cost = AttackTable::cost(job.board, job.moves);
  cost.seconds *= orientations;
  cost.seconds += (orientations * (displacements * 2 + cells * 5) + orbits * (50 + offsets * 0.8) +
                   crossings * k * 15 + crossed_orbits * (500 + rows * (10 + runs_in_row * 3))) *
                  seconds_per::word_operation;
  const double tally_bytes = 16 * max_attackers(job) * (4 * RowRuns::slope_limit + 1);
  cost.bytes += cells / side * (runs_in_row * 3 * sizeof(Run) + 12) + orbits * 24 + offsets * k * 12 +
                job.threads * (cells * 4 + offsets * k * 24 + tally_bytes);
  return PairPlan{{.cost = cost, .run = std::bind_front(count_by_crossings, job, cost.seconds)}};
}

}  // namespace safesquares::pairs
