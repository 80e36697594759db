// What the methods that go through the displacements of a board one by one have in common.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/parallel.hpp"
#include "board/attack_table.hpp"
#include "census/pairs/methods.hpp"
#include "census/pairs/orbits.hpp"

namespace safesquares::pairs {

/// Whether N < 2^30, so that two cells' attackers fit in 32 bits, and the N^2 pairs in 64.
bool fits_machine_words(const Board& board);

/// Every displacement that the piece reaches, in lexicographic order, with k coordinates each. On a torus
/// they run from 0 to n - 1.
std::vector<std::int32_t> list_moves(const AttackTable& table, const Context& context);
/// At most how many those are on a box, for a piece made of steps.
double count_steps(const Job& job);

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
void sweep_displacements(const Grid& grid, double seconds, std::span<std::uint64_t> weights,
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
