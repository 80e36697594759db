// The ways to take a census of pairs, and the loop over displacements that they share. The table in
// pair_plan.cpp says which features each supports, and a method returns no plan where it still does not
// apply. Unless the piece is oriented or the board has holes, the sides ascend.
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
#include "census/pairs/orientation.hpp"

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
std::optional<PairPlan> plan_layers(const CensusJob& job);
std::optional<PairPlan> plan_two_moves(const CensusJob& job);

/// The cells of a box have prod (2 n_i - 1) displacements between them.
double count_displacements(const Board& board);

/// Whether N < 2^30, so that two cells' attackers fit in 32 bits, and the N^2 pairs in 64.
bool fits_machine_words(const Board& board);

/// Counts each ordered pair of cells as though they shared no attacker. Entry a of the census counts the
/// cells that have a attackers.
std::vector<std::uint64_t> pairs_without_sharing(std::span<const std::uint64_t> census,
                                                 const Context& context);

/// How many tasks to make of so many items that take so long in all. A quick job starts no thread.
std::size_t count_tasks(std::size_t items, double seconds);

/// Calls `worker.add(d, orbit size)` for each representative d that is 0 along the axes that wrap, with one
/// worker for each thread that takes part, and then `worker.add_to(weights)`.
template <typename MakeWorker>
void tally_displacements(const Grid& grid, const Orientation& orientation, double seconds,
                         std::span<std::uint64_t> weights, const Context& context, MakeWorker make_worker) {
  const std::vector<std::int64_t> indices = orientation.representatives(grid, false, context);
  const std::size_t tasks = count_tasks(indices.size(), seconds);
  std::vector<decltype(make_worker())> workers(static_cast<std::size_t>(context.threads()));
  parallel_for_workers(context, tasks, [&](std::size_t task, std::size_t slot) {
    auto& worker = workers[slot];
    if (!worker) worker = make_worker();
    for (std::size_t at = indices.size() * task / tasks; at < indices.size() * (task + 1) / tasks; ++at) {
      const Point d = grid.point_at(indices[at]);
      worker->add(d, static_cast<std::uint64_t>(orientation.orbit_size(d, grid.sides())));
    }
  });
  for (const auto& worker : workers) {
    if (worker) worker->add_to(weights);
  }
}

}  // namespace safesquares::pairs
