// The method "two-moves", for any piece on any board, with holes too. Two cells share an attacker where one
// move backward and one forward lead from the first to the second. Start from the census convolved with
// itself, and correct the pairs that such paths join. With a attackers, that takes N a^2 / 2 steps.
#include <algorithm>
#include <functional>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "base/unit_costs.hpp"
#include "board/move_set.hpp"
#include "census/pairs/methods.hpp"

namespace safesquares::pairs {
namespace {

/// Each cell of the box has an ascending list of cells, which is empty for a hole.
using CellLists = std::vector<std::vector<std::int32_t>>;

CellLists related_cells(const CensusJob& job, const MoveSet& moves, int sense, const Context& context) {
  CellLists lists(static_cast<std::size_t>(moves.grid().size()));
  for (const std::int64_t cell : moves.grid().cells()) {
    context.throw_if_stopped();
    std::vector<std::int64_t> related = moves.related_once(cell, sense);
    if (attacks_own_cell(job.model.own_cell())) related.insert(std::ranges::lower_bound(related, cell), cell);
    lists[cell].assign(related.begin(), related.end());
  }
  return lists;
}

class TwoMoveWorker {
 public:
  /// Corrects the pairs of this cell with itself and with later cells. Weights are added modulo 2^64.
  void add(std::size_t cell, const CellLists& attackers, const CellLists& attacked,
           const std::vector<std::int32_t>& counts) {
    shared_.resize(counts.size());
    met_.resize(counts.size() + 1);
    std::size_t partners = 0;
    for (const std::int32_t attacker : attackers[cell]) {
      const std::vector<std::int32_t>& targets = attacked[attacker];
      for (auto other = std::ranges::lower_bound(targets, static_cast<std::int32_t>(cell));
           other != targets.end(); ++other) {
        met_[partners] = *other;
        partners += shared_[*other]++ == 0 ? 1 : 0;
      }
    }
    for (const std::size_t other : std::span(met_).first(partners)) {
      const std::size_t both = counts[cell] + counts[other];
      if (both >= changes_.size()) changes_.resize(both + 1);
      const std::uint64_t orders = other == cell ? 1 : 2;
      changes_[both] -= orders;
      changes_[both - std::exchange(shared_[other], 0)] += orders;
    }
  }

  void add_to(std::span<std::uint64_t> weights) const {
    for (std::size_t size = 0; size < changes_.size(); ++size) weights[size] += changes_[size];
  }

 private:
  /// These are all 0 between calls.
  std::vector<std::uint32_t> shared_;
  /// The cells that share an attacker with the current one come first.
  std::vector<std::int32_t> met_;
  std::vector<std::uint64_t> changes_;
};

Histogram count_by_two_moves(const CensusJob& job, double seconds, const Context& context) {
  const MoveSet moves(job.board, job.moves, context);
  const CellLists attackers = related_cells(job, moves, -1, context);
  const bool one_sided = job.moves.features().has(Feature::one_sided_attack);
  const CellLists attacked = one_sided ? related_cells(job, moves, 1, context) : CellLists();
  std::vector<std::int32_t> counts;
  for (const auto& list : attackers) counts.push_back(static_cast<std::int32_t>(list.size()));
  std::vector<std::uint64_t> census(std::ranges::max(counts) + 1);
  for (const std::int64_t cell : moves.grid().cells()) ++census[counts[cell]];

  std::vector<std::uint64_t> weights = pairs_without_sharing(census, context);
  std::vector<TwoMoveWorker> workers(static_cast<std::size_t>(context.threads()));
  const std::size_t tasks = count_tasks(counts.size(), seconds);
  parallel_for_workers(context, tasks, [&](std::size_t task, std::size_t slot) {
    for (std::size_t cell = counts.size() * task / tasks; cell < counts.size() * (task + 1) / tasks; ++cell)
      workers[slot].add(cell, attackers, one_sided ? attacked : attackers, counts);
  });
  for (const TwoMoveWorker& worker : workers) worker.add_to(weights);
  return Histogram::from_dense(0, weights);
}

}  // namespace

std::optional<PairPlan> plan_two_moves(const CensusJob& job) {
  if (!fits_machine_words(job.board)) return std::nullopt;
  const double cells = approximate(job.board.cell_count());
  const double moves = max_attackers(job);
  const double lists = job.moves.features().has(Feature::one_sided_attack) ? 2 : 1;
  const double each = lists * (MoveSet::listing_seconds(job.board, job.moves) + 6 * seconds_per::allocation) +
                      moves * (40 * lists + moves) * seconds_per::word_operation;
  const Cost cost = MoveSet::cost(job.board, job.moves) +
                    Cost{cells * each, cells * lists * (32 + 4 * moves) +
                                           approximate(box_cell_count(job.board)) * (72 + 8 * job.threads)};
  return PairPlan{{.cost = cost, .run = std::bind_front(count_by_two_moves, job, cost.seconds)}};
}

}  // namespace safesquares::pairs
