// The method "joint-census", for several kinds without blocking.
//
// A cell is safe when each piece stands where its kind does not attack that cell. So the other cells fall
// into classes by the kinds that they admit, and the chance depends only on the sizes of the classes. Two
// cells are both safe in the same way.
#include <algorithm>
#include <bit>
#include <functional>
#include <map>
#include <numeric>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "base/unit_costs.hpp"
#include "board/attack_table.hpp"
#include "census/orbits.hpp"
#include "expectation/mean_methods.hpp"

namespace safesquares {
namespace {

/// How many cells, or pairs of cells, have each set of class sizes.
using JointCensus = std::map<CellClasses, Integer>;

Integer harmless_placements(const Problem& army, const CellClasses& classes, RestrictedPlacements& counter,
                            const Context& context) {
  if (!army.independent()) return counter.count(classes, army.counts(), context);
  Integer ways = 1;
  for (std::size_t kind = 0; kind < army.kinds.size(); ++kind) {
    std::int64_t admitting = 0;
    for (const auto& [admitted, cells] : classes) admitting += (admitted >> kind & 1U) != 0 ? cells : 0;
    ways *= power(admitting, static_cast<std::uint64_t>(army.kinds[kind].count));
  }
  return ways;
}

/// Each entry of the census costs at least this. How much more is known only once the classes are.
Cost least_counting_cost(const Problem& army) {
  return restricted_placements_cost({{army.all_kinds(), to_int64(army.board.cell_count())}}, army.counts());
}

/// Adds the weighted chances of the entries, and divides by N^order.
Rational sum_chances(const Problem& army, const std::vector<JointCensus>& by_worker, unsigned order,
                     const Context& context) {
  JointCensus census;
  for (const JointCensus& part : by_worker) {
    for (const auto& [classes, weight] : part) census[classes] += weight;
  }
  const std::vector<std::pair<CellClasses, Integer>> entries(census.begin(), census.end());
  if (!army.independent()) {
    Cost cost;
    for (const auto& [classes, weight] : entries) {
      const Cost each = restricted_placements_cost(classes, army.counts());
      cost = {cost.seconds + each.seconds, std::max(cost.bytes, each.bytes * context.threads())};
    }
    check_resource_limits(cost, context, "counting the placements of this army");
  }
  std::vector<RestrictedPlacements> counters(by_worker.size());
  std::vector<Integer> sums(by_worker.size());
  parallel_for_workers(context, entries.size(), [&](std::size_t entry, std::size_t worker) {
    sums[worker] +=
        entries[entry].second * harmless_placements(army, entries[entry].first, counters[worker], context);
  });
  return fraction(std::accumulate(sums.begin(), sums.end(), Integer()),
                  army.placements() * power(army.board.cell_count(), order));
}

/// Whether one cell stands for all that the mean is over.
bool has_one_class(const MeanJob& job) {
  return !job.only.empty() || (job.board.is_torus() && job.board.holes().empty());
}

Cell cell_of_one_class(const MeanJob& job) { return job.only.empty() ? job.board.centre() : job.only; }

/// Whether the cells of a ring are alike.
bool has_rings(const MeanJob& job) {
  return (support::symmetric_pieces | Feature::box | support::armies).includes(job.features());
}

/// Without holes, the cells are alike along an axis that wraps. This box has one cell of each such class.
Board cross_section(const Board& board) {
  if (!board.holes().empty()) return board;
  std::vector<Integer> sides = board.sides();
  for (std::size_t axis = 0; axis < sides.size(); ++axis) sides[axis] = board.wraps()[axis] ? 1 : sides[axis];
  return Board::box(std::move(sides));
}

/// Entry T counts the attackers of the union of the kinds in the set T; entry 0 is unused.
std::vector<Plan<AttackerMap>> plan_union_maps(const MeanJob& army, const Context& context) {
  const auto everywhere = [](const Integer& count) -> AttackerMap {
    return [count](const Cell&) { return count; };
  };
  std::vector<Plan<AttackerMap>> plans(army.all_kinds() + 1);
  for (KindSet set = 1; set <= army.all_kinds(); ++set) {
    Piece joined = army.kinds[static_cast<std::size_t>(std::countr_zero(set))].piece;
    for (KindSet rest = set & (set - 1); rest != 0; rest &= rest - 1)
      joined = joined + army.kinds[static_cast<std::size_t>(std::countr_zero(rest))].piece;
    const Problem united(army.board, joined, army.model);
    plans[set] = has_one_class(army)
                     ? then(plan_attackers(united, cell_of_one_class(army), context), everywhere)
                     : plan_attacker_map(united, context, count_cell_classes(army));
  }
  return plans;
}

/// Entry T of `sizes` counts the cells that admit just the kinds in the set T.
CellClasses nonempty_classes(const std::vector<std::int64_t>& sizes) {
  CellClasses classes;
  for (KindSet set = 1; set < sizes.size(); ++set) {
    if (sizes[set] > 0) classes[set] = sizes[set];
  }
  return classes;
}

/// Finds the classes by inclusion and exclusion, from the cells that admit at least the kinds of each set.
CellClasses classes_around(const Cell& cell, const std::vector<AttackerMap>& maps, std::int64_t cells) {
  std::vector<std::int64_t> sizes(maps.size(), cells);
  for (std::size_t set = 1; set < maps.size(); ++set) sizes[set] -= to_int64(maps[set](cell));
  for (std::size_t kind = 1; kind < maps.size(); kind *= 2) {
    for (std::size_t set = 0; set < maps.size(); ++set) {
      if ((set & kind) == 0) sizes[set] -= sizes[set | kind];
    }
  }
  return nonempty_classes(sizes);
}

/// For a large army the classes of one cell tell the cost far better than `least_counting_cost` does.
Cost one_cell_counting_cost(const MeanJob& job, const Context& context) {
  constexpr double small_army_seconds = 1e-5;
  constexpr double quick_map_seconds = 1e-3;
  const Cost least = least_counting_cost(job);
  if (job.independent() || least.seconds < small_army_seconds || !job.board.holes().empty()) return least;
  const Context automatic = context.with_method("auto").with_progress({});
  const MeanJob one(job, {}, automatic, cell_of_one_class(job));
  std::vector<AttackerMap> maps;
  for (const Plan<AttackerMap>& plan : plan_union_maps(one, automatic)) {
    if (plan.cost.seconds > quick_map_seconds) return least;
    maps.push_back(plan.run ? plan.run(automatic) : AttackerMap());
  }
  return restricted_placements_cost(classes_around(one.only, maps, to_int64(job.board.cell_count())),
                                    job.counts());
}

/// Entry y of row x has the kinds that may stand on y while x stays safe. A removed cell admits none.
std::vector<std::vector<std::uint16_t>> admitted_kinds(const Problem& army, const Grid& grid,
                                                       const Context& context) {
  std::vector<std::uint16_t> unattacked(static_cast<std::size_t>(grid.size()));
  for (const std::int64_t y : grid.cells())
    unattacked[static_cast<std::size_t>(y)] = static_cast<std::uint16_t>(army.all_kinds());
  std::vector admitted(unattacked.size(), unattacked);
  for (std::size_t kind = 0; kind < army.kinds.size(); ++kind) {
    const AttackTable table(army.board, moves_of(army.kinds[kind].piece, army.board.dimension()),
                            army.model.own_cell(), context);
    parallel_for(context, admitted.size(), [&](std::size_t x) {
      for (const std::int64_t y : table.attackers_of(static_cast<std::int64_t>(x)))
        admitted[x][static_cast<std::size_t>(y)] &= static_cast<std::uint16_t>(~(1U << kind));
    });
  }
  return admitted;
}

Rational joint_second_moment(const MeanJob& army, const Context& context) {
  const Grid grid(army.board);
  const std::vector<std::int64_t> cells = grid.cells();
  const auto admitted = admitted_kinds(army, grid, context);
  std::vector<JointCensus> census(static_cast<std::size_t>(context.threads()));
  for_each_cell_class(army, context, [&](std::size_t worker, const Cell& cell, const Integer& weight) {
    const auto& first = admitted[static_cast<std::size_t>(grid.index_of(cell))];
    for (const std::int64_t other : cells) {
      context.throw_if_stopped();
      const auto& second = admitted[static_cast<std::size_t>(other)];
      std::vector<std::int64_t> sizes(army.all_kinds() + 1);
      for (std::size_t y = 0; y < first.size(); ++y) ++sizes[first[y] & second[y]];
      census[worker][nonempty_classes(sizes)] += weight;
    }
  });
  return sum_chances(army, census, 2, context);
}

}  // namespace

double count_cell_classes(const MeanJob& job) {
  if (has_one_class(job)) return 1;
  return approximate(has_rings(job) ? count_rings(job.board) : cross_section(job.board).cell_count());
}

void for_each_cell_class(const MeanJob& job, const Context& context,
                         const std::function<void(std::size_t, const Cell&, const Integer&)>& visit) {
  if (has_one_class(job)) return visit(0, cell_of_one_class(job), job.board.cell_count());
  if (!has_rings(job)) {
    const Grid grid(cross_section(job.board));
    const Integer weight = job.board.cell_count() / grid.board().cell_count();
    const auto visit_cell = [&](std::size_t task, std::size_t worker) {
      const auto index = static_cast<std::int64_t>(task);
      if (!grid.is_hole(index)) visit(worker, grid.cell_at(index), weight);
    };
    return parallel_for_workers(context, static_cast<std::size_t>(grid.size()), visit_cell);
  }
  std::vector<std::size_t> axes;
  for (const AxisGroup& group : job.groups) axes.insert(axes.end(), group.axes.begin(), group.axes.end());
  const auto visit_ring = [&](std::size_t worker, std::size_t /*rank*/, const Tuple& tuple,
                              const Integer& cells) {
    Cell cell(axes.size());
    for (std::size_t index = 0; index < axes.size(); ++index) cell[axes[index]] = tuple[index] + 1;
    visit(worker, cell, cells);
  };
  // A visit is slow enough to be a task of its own.
  ring_orbits<Integer>(job.groups).for_each(context, orbit_task_seconds, visit_ring);
}

FractionPlan plan_joint_census_mean(const MeanJob& job, double /*seconds_to_beat*/, const Context& context) {
  if (!job.has_several_kinds() || must_list(job, context)) return std::nullopt;
  const std::vector<Plan<AttackerMap>> map_plans = plan_union_maps(job, context);
  const double classes = count_cell_classes(job);
  Cost cost = one_cell_counting_cost(job, context) +
              Cost{classes * job.all_kinds() * 2 * seconds_per::allocation, std::min(classes, 1e6) * 400};
  for (const Plan<AttackerMap>& plan : map_plans) cost = cost + plan.cost;
  const auto run = [job, map_plans](const Context& running) {
    std::vector<AttackerMap> maps(map_plans.size());
    for (std::size_t set = 1; set < maps.size(); ++set) maps[set] = map_plans[set].run(running);
    std::vector<JointCensus> census(static_cast<std::size_t>(running.threads()));
    const std::int64_t cells = to_int64(job.board.cell_count());
    for_each_cell_class(job, running, [&](std::size_t worker, const Cell& cell, const Integer& weight) {
      census[worker][classes_around(cell, maps, cells)] += weight;
    });
    return sum_chances(job, census, 1, running);
  };
  return Plan<Rational>{.cost = cost, .run = run};
}

Plan<Rational> plan_joint_second_moment(const MeanJob& job) {
  const double cells = approximate(box_cell_count(job.board));
  const double pairs = count_cell_classes(job) * cells;
  const Cost cost{2 * pairs * (cells + job.all_kinds()) * seconds_per::word_operation +
                      cells * cells * static_cast<double>(job.kinds.size()) * seconds_per::random_access,
                  2 * cells * cells + std::min(pairs, 1e7) * 400};
  return {.cost = cost + least_counting_cost(job), .run = std::bind_front(joint_second_moment, job)};
}

}  // namespace safesquares
