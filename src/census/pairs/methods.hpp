// The ways to take a census of pairs, and the loop over displacements that they share. The table in
// pair_plan.cpp says which features each supports, and a method returns no plan where it still does not
// apply. Unless the piece is oriented, the sides ascend.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "board/grid.hpp"
#include "census/census_job.hpp"

namespace safesquares::pairs {

struct PairPlan : Plan<Histogram> {
  /// A method sets this if it knows about how long its histogram is at most.
  std::optional<double> entries = {};
};

/// No cell has more attackers, under the model's own-cell rule.
inline double max_attackers(const CensusJob& job) { return approximate(job.model_bounds().most); }

std::optional<PairPlan> plan_differing_axes(const CensusJob& job);
std::optional<PairPlan> plan_near_pairs(const CensusJob& job);
std::optional<PairPlan> plan_crossings(const CensusJob& job);
std::optional<PairPlan> plan_trapezoids(const CensusJob& job);
std::optional<PairPlan> plan_cosets(const CensusJob& job);
std::optional<PairPlan> plan_box_sums(const CensusJob& job);
std::optional<PairPlan> plan_autocorrelation(const CensusJob& job);

// The methods for symmetric pieces go through the displacements d between two cells, one for each orbit under
// the board's symmetries. An orbit's representative has no negative coordinate, none over half the side on a
// torus, and descends among axes with equal sides.

/// Replaces a displacement, shorter than the sides, by its representative.
template <typename Coordinate>
void to_representative(std::vector<Coordinate>& displacement, const std::vector<Coordinate>& sides,
                       bool torus) {
  for (std::size_t axis = 0; axis < sides.size(); ++axis) {
    Coordinate& length = displacement[axis];
    if (length < 0) length = -length;
    if (torus && 2 * length > sides[axis]) length = sides[axis] - length;
    for (std::size_t i = axis; i > 0 && sides[i - 1] == sides[i] && displacement[i - 1] < displacement[i];
         --i)
      std::swap(displacement[i - 1], displacement[i]);
  }
}

/// How many displacements a representative stands for. Nothing on the way exceeds k prod (2 n_i - 1).
template <typename Coordinate>
Coordinate orbit_size(const std::vector<Coordinate>& representative, const std::vector<Coordinate>& sides,
                      bool torus) {
  Coordinate size = 1;
  int equal_sides = 0;
  int equal_lengths = 0;
  for (std::size_t axis = 0; axis < sides.size(); ++axis) {
    const Coordinate& length = representative[axis];
    const bool same_side = axis > 0 && sides[axis - 1] == sides[axis];
    equal_sides = same_side ? equal_sides + 1 : 1;
    equal_lengths = same_side && representative[axis - 1] == length ? equal_lengths + 1 : 1;
    size = size * equal_sides / equal_lengths;
    if (length != 0 && !(torus && 2 * length == sides[axis])) size *= 2;
  }
  return size;
}

/// Lists `grid.index_of` every representative, in ascending order.
std::vector<std::int64_t> representatives(const Grid& grid, const Context& context);

/// About how many representatives there are.
double count_representatives(const CensusJob& job);

/// The cells of a box have prod (2 n_i - 1) displacements between them.
double count_displacements(const Board& board);

/// Whether N < 2^30, so that two cells' attackers fit in 32 bits, and the N^2 pairs in 64.
bool fits_machine_words(const Board& board);

/// The pairs (x, x + d) of a box along one axis. A folded axis is visited up to its middle.
struct PairAxis {
  std::int64_t visited;
  /// The one position of a folded axis that is its own mirror image, or -1.
  std::int64_t middle;
  bool folded;

  std::uint64_t weight(std::int64_t x) const { return folded && x != middle ? 2 : 1; }
};

/// An axis with d = 0 folds on its own. The others fold together, which swaps the cells of a pair. The last
/// axis stays whole, for the inner loops.
void fold_axes(std::vector<PairAxis>& axes, const Point& sides, const Point& d);

/// How many tasks to make of so many items that take so long in all. A quick job starts no thread.
std::size_t count_tasks(std::size_t items, double seconds);

/// Calls `worker.add(d, orbit size)` for each representative d, with one worker for each thread that takes
/// part, and then `worker.add_to(weights)`.
template <typename MakeWorker>
void tally_displacements(const Grid& grid, double seconds, std::span<std::uint64_t> weights,
                         const Context& context, MakeWorker make_worker) {
  const std::vector<std::int64_t> indices = representatives(grid, context);
  const std::size_t tasks = count_tasks(indices.size(), seconds);
  std::vector<decltype(make_worker())> workers(static_cast<std::size_t>(context.threads()));
  parallel_for_workers(context, tasks, [&](std::size_t task, std::size_t slot) {
    auto& worker = workers[slot];
    if (!worker) worker = make_worker();
    for (std::size_t at = indices.size() * task / tasks; at < indices.size() * (task + 1) / tasks; ++at) {
      const Point d = grid.point_at(indices[at]);
      worker->add(d, static_cast<std::uint64_t>(orbit_size(d, grid.sides(), false)));
    }
  });
  for (const auto& worker : workers) {
    if (worker) worker->add_to(weights);
  }
}

}  // namespace safesquares::pairs
