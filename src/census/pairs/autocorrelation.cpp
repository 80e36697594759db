// The method "autocorrelation", for any symmetric piece on a torus, where all cells are alike. The attackers
// that x shares with x + d are the ways to write d as a difference of two moves. One of the two need only run
// over representatives, so with a attackers this takes about a^2 / (2^k k!) steps.
#include <algorithm>
#include <atomic>
#include <functional>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "base/unit_costs.hpp"
#include "board/attack_table.hpp"
#include "census/pairs/methods.hpp"

namespace safesquares::pairs {
namespace {

/// The box that holds the representatives.
Grid half_of(const Board& torus) {
  std::vector<Integer> sides;
  for (const Integer& side : torus.sides()) sides.push_back(side / 2 + 1);
  return Grid(Board::box(std::move(sides)));
}

Histogram count_by_autocorrelation(const CensusJob& job, double seconds, const Context& context) {
  const AttackTable table(job.board, job.moves, job.model.own_cell(), context);
  const Grid& grid = table.grid();
  const Point& sides = grid.sides();
  const Grid half = half_of(job.board);
  // Each move has k coordinates, from 0 to n - 1.
  std::vector<std::int32_t> moves;
  for (const std::int64_t cell : table.attacked_from(0)) {
    context.throw_if_stopped();
    for (const std::int64_t length : grid.point_at(cell)) moves.push_back(static_cast<std::int32_t>(length));
  }
  const Orientation orientation = orientations_of(job).front();
  const std::vector<std::int64_t> orbits = orientation.representatives(grid, true, context);
  std::vector<std::int64_t> firsts;
  std::copy_if(orbits.begin(), orbits.end(), std::back_inserter(firsts),
               [&](std::int64_t index) { return table.reaches(index); });

  // For each orbit, this counts the ordered pairs of moves whose difference lies in it.
  std::vector<std::atomic<std::int64_t>> ways(half.size());
  const std::size_t tasks = count_tasks(firsts.size(), seconds);
  parallel_for(context, tasks, [&](std::size_t task) {
    Point d(sides.size());
    for (std::size_t at = firsts.size() * task / tasks; at < firsts.size() * (task + 1) / tasks; ++at) {
      const Point first = grid.point_at(firsts[at]);
      const std::int64_t weight = orientation.orbit_size(first, sides);
      for (std::size_t second = 0, done = 0; second < moves.size(); second += d.size()) {
        if (++done % 65536 == 0) context.throw_if_stopped();
        for (std::size_t axis = 0; axis < d.size(); ++axis) d[axis] = first[axis] - moves[second + axis];
        orientation.to_representative(d, sides);
        ways[half.index_of(d)].fetch_add(weight, std::memory_order_relaxed);
      }
    }
  });

  const std::size_t attackers = moves.size() / sides.size();
  std::vector<std::uint64_t> weights(attackers + 1);
  for (const std::int64_t index : orbits) {
    context.throw_if_stopped();
    const Point d = grid.point_at(index);
    const std::int64_t orbit = orientation.orbit_size(d, sides);
    weights[attackers - ways[half.index_of(d)] / orbit] += orbit * grid.size();
  }
  return Histogram::from_dense(attackers, weights);
}

}  // namespace

std::optional<PairPlan> plan_autocorrelation(const CensusJob& job) {
  if (!fits_machine_words(job.board)) return std::nullopt;
  const int k = job.board.dimension();
  const double cells = approximate(job.board.cell_count());
  const double orbits = count_representatives(job);
  const double moves = max_attackers(job);
  // Moves tend to lie on mirrors, where orbits are smaller.
  const double firsts = std::min(orbits, 1 + 2 * moves * orbits / cells);

  Cost cost = AttackTable::cost(job.board, job.moves);
  cost.seconds += (cells * 2 + orbits * 60 + firsts * moves * k * 4) * seconds_per::word_operation;
  cost.bytes +=
      static_cast<double>(half_of(job.board).size()) * 8 + (orbits + firsts) * 24 + moves * (k * 12 + 8);
  return PairPlan{{.cost = cost, .run = std::bind_front(count_by_autocorrelation, job, cost.seconds)},
                  orbits};
}

}  // namespace safesquares::pairs
