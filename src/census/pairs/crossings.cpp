// Riders and leapers on a box. The union for cells x and x + d is a(x) + a(x + d) less their shared
// attackers, and those lie at the few offsets where the moves from 0 cross the moves from d. Start from the
// census convolved with itself, and lower each run of pairs by its number of crossings on the board.
// Only O(n^2) displacements have a crossing, so a line piece takes O(n^(k+1)) steps, and any rider
// O(n^(k+2)).
#include <cmath>
#include <cstdlib>
#include <memory>
#include <set>

#include "base/integers.hpp"
#include "census/pairs/linear_runs.hpp"
#include "census/pairs/sweep.hpp"

namespace safesquares::pairs {
namespace {

std::vector<std::int32_t> narrowed(const Point& point) { return {point.begin(), point.end()}; }

RowRuns runs_of(const Grid& grid, std::span<const std::int32_t> moves, const Context& context) {
  Coverage<std::int32_t> attackers(narrowed(grid.sides()));
  attackers.count(moves, std::vector<std::int32_t>(grid.dimension()), context);
  return {attackers, grid.dimension(), context};
}

/// What all workers read.
struct CrossingTables {
  CrossingTables(const Job& job, const Context& context)
      : table(job.board, job.moves, job.own_cell, context),
        moves(list_moves(table, context)),
        runs(runs_of(table.grid(), moves, context)) {
    for (std::size_t at = 0; at < moves.size(); at += table.grid().dimension()) leading.push_back(moves[at]);
  }

  std::int64_t union_sizes() const { return 2 * std::ssize(runs.census()) - 1; }

  AttackTable table;
  std::vector<std::int32_t> moves;
  RowRuns runs;
  /// The first coordinate of each move, ascending.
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
    find_crossings();
    if (crossings_.empty()) return;
    shared_.count(crossings_, d_, context_);
    fold_axes(axes_, grid_.sides(), d);
    lower_rows(0, 0, 0, 0, orbit);
  }

  void add_to(std::span<std::uint64_t> weights) { tally_.add_to(weights); }

 private:
  /// The moves e for which e - d is a move too. With e, d - e is a crossing, so half the search will do.
  void find_crossings() {
    crossings_.clear();
    const std::size_t k = d_.size();
    const std::int64_t* const sides = grid_.sides().data();
    const std::int64_t* const strides = grid_.strides().data();
    const auto first_above = [&leading = tables_.leading, this, k](std::int64_t bound) {
      return tables_.moves.data() +
             k * (std::upper_bound(leading.begin(), leading.end(), bound) - leading.begin());
    };
    const std::int32_t* const end = first_above(d_[0] / 2);
    for (const std::int32_t* e = first_above(d_[0] - sides[0]); e < end; e += k) {
      std::int64_t index = (d_[0] - e[0]) * strides[0];
      std::size_t axis = 1;
      for (; axis < k; ++axis) {
        const std::int64_t length = std::abs(e[axis] - d_[axis]);
        if (length >= sides[axis]) break;
        index += length * strides[axis];
      }
      if (axis < k || !tables_.table.reaches(index)) continue;
      crossings_.insert(crossings_.end(), e, e + k);
      for (axis = 0; 2 * e[0] < d_[0] && axis < k; ++axis) crossings_.push_back(d_[axis] - e[axis]);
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

Histogram count_by_crossings(const Job& job, double seconds, const Context& context) {
  const CrossingTables tables(job, context);
  const std::vector<std::uint64_t>& census = tables.runs.census();
  std::vector<std::uint64_t> weights(tables.union_sizes());
  for (std::size_t first = 0; first < census.size(); ++first) {
    if (census[first] == 0) continue;
    context.throw_if_stopped();
    for (std::size_t second = 0; second < census.size(); ++second)
      weights[first + second] += census[first] * census[second];
  }
  sweep_displacements(tables.table.grid(), seconds, weights, context,
                      [&] { return std::make_unique<CrossingWorker>(tables, context); });
  return Histogram::from_dense(0, weights);
}

/// At most how many runs a row has. Under riders that step to a neighbour, the attackers bend only where the
/// nearest wall changes; a leap adds a jump near each end. Longer steps make a staircase.
double most_runs_in_row(const Job& job) {
  const int k = job.board.dimension();
  const double side = approximate(job.board.sides().back());
  double slope = 0;
  for (const Step& step : job.moves.riders()) {
    if (step.back() > 1) return side;
    if (step.size() > 1) slope += approximate(count_directions(step, k) * step.size()) / (2 * k);
  }
  if (slope > RowRuns::slope_limit) return side;
  std::set<Integer> jumps;
  if (job.moves.has(PartKind::king)) jumps.insert(1);
  for (const Step& step : job.moves.leapers()) jumps.insert(step.begin(), step.end());
  return std::min(side, 4.0 * k + 2 * static_cast<double>(jumps.size()));
}

}  // namespace

std::optional<Method> by_crossings(const Job& job) {
  const Moves& moves = job.moves;
  if (job.board.is_torus() || !fits_machine_words(job.board) || !has_only_rays(moves)) return std::nullopt;

  const int k = job.board.dimension();
  const double cells = approximate(job.board.cell_count());
  const double side = approximate(job.board.sides().back());
  const double offsets = count_steps(job);
  const double displacements = count_displacements(job.board);
  const double orbits = count_representatives(job.board);
  const double crossings = orbits * offsets * offsets / displacements;
  const double runs_in_row = most_runs_in_row(job);
  const double rows = cells / side / std::pow(2, std::min<double>(k, std::log2(cells)));
  const double crossed_orbits = std::min(orbits, crossings / 4 + offsets);

  Cost cost = AttackTable::cost(job.board, moves);
  cost.seconds += displacements * 2e-9 + cells * 5e-9 + orbits * (50e-9 + offsets * 0.8e-9) +
                  crossings * k * 15e-9 + crossed_orbits * (500e-9 + rows * (10e-9 + runs_in_row * 3e-9));
  const double tally_bytes = 16 * job.most_attackers * (4 * RowRuns::slope_limit + 1);
  cost.bytes += cells / side * (runs_in_row * 3 * sizeof(Run) + 12) + orbits * 24 + offsets * k * 12 +
                job.threads * (cells * 4 + offsets * k * 24 + tally_bytes);
  const auto run = [job, cost](const Context& context) {
    return count_by_crossings(job, cost.seconds, context);
  };
  return Method{{"crossings", cost, run}, std::nullopt};
}

}  // namespace safesquares::pairs
