// Without blocking, a cell is safe when each piece stands where its kind does not attack that cell. So the
// other cells fall into classes by the kinds that they admit, and the chance depends only on the sizes of the
// classes: the joint census. Two cells are both safe in the same way.
#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "board/attack_table.hpp"
#include "board/model_rules.hpp"
#include "census/census_plan.hpp"
#include "expectation/army_plans.hpp"
#include "expectation/cell_classes.hpp"
#include "expectation/restricted_placements.hpp"

namespace safesquares::armies {
namespace {

/// How many cells, or pairs of cells, have each set of class sizes.
using JointCensus = std::map<CellClasses, Integer>;

Integer harmless_placements(const Problem& army, const CellClasses& classes, RestrictedPlacements& counter,
                            const Context& context) {
  switch (army.model.placement()) {
    case Placement::distinct:
      return counter.count(classes, army.counts(), context);
    case Placement::independent: {
      Integer ways = 1;
      for (std::size_t kind = 0; kind < army.kinds.size(); ++kind) {
        std::int64_t admitting = 0;
        for (const auto& [admitted, cells] : classes) admitting += (admitted >> kind & 1U) != 0 ? cells : 0;
        ways *= power(admitting, static_cast<std::uint64_t>(army.kinds[kind].count));
      }
      return ways;
    }
  }
  unknown_enumerator();
}

/// At least this, for each entry of the census. How much more is known once the classes are.
Cost least_counting_cost(const Problem& army) {
  return restricted_placements_cost({{army.all_kinds(), to_int64(army.board.cell_count())}}, army.counts());
}

/// The chances of the entries, weighted, over N^order.
Rational sum_chances(const Problem& army, const std::vector<JointCensus>& by_worker, unsigned order,
                     const Context& context) {
  JointCensus census;
  for (const JointCensus& part : by_worker) {
    for (const auto& [classes, weight] : part) census[classes] += weight;
  }
  const std::vector<std::pair<CellClasses, Integer>> entries(census.begin(), census.end());
  if (!shares_cells(army.model.placement())) {
    Cost cost;
    for (const auto& [classes, weight] : entries) {
      const Cost each = restricted_placements_cost(classes, army.counts());
      cost = {cost.seconds + each.seconds, std::max(cost.bytes, each.bytes * context.threads())};
    }
    admit(cost, context, "counting the placements of this army");
  }
  std::vector<RestrictedPlacements> counters(by_worker.size());
  std::vector<Integer> sums(by_worker.size());
  parallel_for_workers(context, entries.size(), [&](std::size_t entry, std::size_t worker) {
    sums[worker] +=
        entries[entry].second * harmless_placements(army, entries[entry].first, counters[worker], context);
  });
  return fraction(std::accumulate(sums.begin(), sums.end(), Integer()),
                  count_placements(army, context) * power(army.board.cell_count(), order));
}

/// Entry T counts the attackers of the union of the kinds in the set T; entry 0 is unused.
std::vector<Plan<AttackerMap>> plan_union_maps(const Problem& army, const Cell& only,
                                               const Context& context) {
  std::vector<Plan<AttackerMap>> plans(army.all_kinds() + 1);
  for (KindSet set = 1; set <= army.all_kinds(); ++set) {
    Piece joined = army.kinds[static_cast<std::size_t>(std::countr_zero(set))].piece;
    for (KindSet rest = set & (set - 1); rest != 0; rest &= rest - 1)
      joined = joined + army.kinds[static_cast<std::size_t>(std::countr_zero(rest))].piece;
    if (only.empty() && !army.board.is_torus()) {
      plans[set] = plan_attacker_map({army.board, joined, army.model}, context);
    } else {
      plans[set] =
          then(plan_attackers({army.board, joined, army.model}, only.empty() ? army.board.centre() : only,
                              context),
               [](const Integer& count) -> AttackerMap { return [count](const Cell&) { return count; }; });
    }
  }
  return plans;
}

/// By inclusion and exclusion, from the cells that admit at least the kinds of each set.
CellClasses classes_around(const Cell& cell, const std::vector<AttackerMap>& maps, std::int64_t cells) {
  std::vector<std::int64_t> sizes(maps.size(), cells);
  for (std::size_t set = 1; set < maps.size(); ++set) sizes[set] -= to_int64(maps[set](cell));
  for (std::size_t kind = 1; kind < maps.size(); kind *= 2) {
    for (std::size_t set = 0; set < maps.size(); ++set) {
      if ((set & kind) == 0) sizes[set] -= sizes[set | kind];
    }
  }
  CellClasses classes;
  for (KindSet set = 1; set < maps.size(); ++set) {
    if (sizes[set] > 0) classes[set] = sizes[set];
  }
  return classes;
}

/// Row x, entry y: the kinds that may stand on y while x stays safe.
std::vector<std::vector<std::uint16_t>> admitted_kinds(const Problem& army, const Context& context) {
  const auto cells = static_cast<std::size_t>(to_int64(army.board.cell_count()));
  std::vector admitted(cells, std::vector(cells, static_cast<std::uint16_t>(army.all_kinds())));
  for (std::size_t kind = 0; kind < army.kinds.size(); ++kind) {
    const AttackTable table(army.board, moves_of(army.kinds[kind].piece, army.board.dimension()),
                            army.model.own_cell(), context);
    parallel_for(context, cells, [&](std::size_t x) {
      for (const std::int64_t y : table.attacked_from(static_cast<std::int64_t>(x)))
        admitted[x][static_cast<std::size_t>(y)] &= static_cast<std::uint16_t>(~(1U << kind));
    });
  }
  return admitted;
}

}  // namespace

Plan<Rational> plan_unblocked_mean(const Problem& army, const Cell& only, const Context& context) {
  const std::vector<Plan<AttackerMap>> map_plans = plan_union_maps(army, only, context);
  const double classes = count_cell_classes(army.board, only);
  Cost cost =
      least_counting_cost(army) + Cost{classes * 1e-7 * army.all_kinds(), std::min(classes, 1e6) * 400};
  for (const Plan<AttackerMap>& plan : map_plans) cost = cost + plan.cost;
  return {"joint-census", cost, [=](const Context& running) {
            std::vector<AttackerMap> maps(map_plans.size());
            for (std::size_t set = 1; set < maps.size(); ++set) maps[set] = map_plans[set].run(running);
            std::vector<JointCensus> census(static_cast<std::size_t>(running.threads()));
            const std::int64_t cells = to_int64(army.board.cell_count());
            for_each_cell_class(army.board, only, running,
                                [&](std::size_t worker, const Cell& cell, const Integer& weight) {
                                  census[worker][classes_around(cell, maps, cells)] += weight;
                                });
            return sum_chances(army, census, 1, running);
          }};
}

Plan<Rational> plan_unblocked_second_moment(const Problem& army) {
  const double cells = approximate(army.board.cell_count());
  const double pairs = count_cell_classes(army.board, {}) * cells;
  const Cost cost{pairs * (cells + army.all_kinds()) * 2e-9 +
                      cells * cells * 1e-8 * static_cast<double>(army.kinds.size()),
                  2 * cells * cells + std::min(pairs, 1e7) * 400};
  return {"joint-census", cost + least_counting_cost(army), [=](const Context& running) {
            const Grid grid(army.board);
            const auto admitted = admitted_kinds(army, running);
            std::vector<JointCensus> census(static_cast<std::size_t>(running.threads()));
            for_each_cell_class(
                army.board, {}, running, [&](std::size_t worker, const Cell& cell, const Integer& weight) {
                  Point point;
                  for (const Integer& coordinate : cell) point.push_back(to_int64(coordinate) - 1);
                  const auto& first = admitted[static_cast<std::size_t>(grid.index_of(point))];
                  for (const auto& second : admitted) {
                    running.throw_if_stopped();
                    std::vector<std::int64_t> sizes(army.all_kinds() + 1);
                    for (std::size_t y = 0; y < first.size(); ++y) ++sizes[first[y] & second[y]];
                    CellClasses classes;
                    for (KindSet set = 1; set <= army.all_kinds(); ++set) {
                      if (sizes[set] > 0) classes[set] = sizes[set];
                    }
                    census[worker][classes] += weight;
                  }
                });
            return sum_chances(army, census, 2, running);
          }};
}

}  // namespace safesquares::armies
