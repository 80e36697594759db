// The census by ring: a row for each class of cells under the symmetries of a box.
#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "board/board.hpp"
#include "census/census_plan.hpp"

namespace safesquares {
namespace {

Integer cells_in_ring(const std::vector<AxisGroup>& groups, const Ring& ring) {
  Integer cells = 1;
  for (const auto& [side, wraps, axes] : groups) {
    const bool has_middle = side % 2 == 1;
    std::size_t run = 0;
    for (std::size_t index = 0; index < axes.size(); ++index) {
      const Integer& distance = ring[axes[index]];
      run = index > 0 && distance == ring[axes[index - 1]] ? run + 1 : 1;
      cells *= (index + 1) * (has_middle && distance.is_zero() ? 1 : 2);
      cells /= run;
    }
  }
  return cells;
}

/// The rows are in lexicographic order.
std::vector<RingRow> list_rings(const Board& board, const AttackerMap& attackers, const Context& context) {
  const std::vector<AxisGroup> groups = axis_groups(board);
  const Cell centre = board.centre();
  const std::size_t k = centre.size();
  // A distance is at least that on the previous axis of the same length; k stands for none.
  std::vector<std::size_t> previous(k, k);
  for (const AxisGroup& group : groups) {
    for (std::size_t index = 1; index < group.axes.size(); ++index)
      previous[group.axes[index]] = group.axes[index - 1];
  }
  std::vector<RingRow> rows;
  rows.reserve(static_cast<std::size_t>(to_int64(count_rings(board))));
  Ring ring(k);
  Cell cell = centre;
  while (true) {
    context.throw_if_stopped();
    rows.push_back({ring, attackers(cell), cells_in_ring(groups, ring)});
    std::size_t raised = k;
    while (raised > 0 && cell[raised - 1] == 1) --raised;
    if (raised-- == 0) return rows;
    ++ring[raised];
    for (std::size_t axis = raised; axis < k; ++axis) {
      if (axis > raised) ring[axis] = previous[axis] == k ? Integer() : ring[previous[axis]];
      cell[axis] = centre[axis] - ring[axis];
    }
  }
}

}  // namespace

Integer count_rings(const Board& board) {
  Integer rings = 1;
  for (const auto& [side, wraps, axes] : axis_groups(board))
    rings *= binomial((side - 1) / 2 + axes.size(), axes.size());
  return rings;
}

Plan<std::vector<RingRow>> plan_census_by_ring(const Problem& problem, const Context& context) {
  check_has_rings(problem.board);
  const CensusJob job(problem, context);
  // Under an oriented piece, the cells of a ring are not alike.
  check_supported(job.attack_features(), support::symmetric_pieces | Feature::box, "the census by ring");
  Plan<AttackerMap> map = plan_attacker_map(problem, context, job.rings());
  const double numbers = job.rings() * (problem.board.dimension() + 2);
  return {map.method,
          map.cost + Cost{numbers * 4 * seconds_per::allocation, numbers * (56 + job.number_bytes())},
          [board = problem.board, run = std::move(map.run)](const Context& running) {
            return list_rings(board, run(running), running);
          }};
}

}  // namespace safesquares
