// The method "definition", which is the slow twin of every other: it tries each pair of cells.
#include <memory>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "board/attack_table.hpp"
#include "census/census_job.hpp"

namespace safesquares {
namespace {

Cost definition_cost(const CensusJob& job, double questions) {
  const double cells = approximate(count_box_cells(job.board));
  return AttackTable::cost(job.board, job.moves) +
         Cost{questions * cells * job.board.dimension() * 2 * seconds_per::word_operation, 16 * cells};
}

}  // namespace

HistogramPlan plan_definition_census(const CensusJob& job) {
  const auto run = [job](const Context& context) {
    const AttackTable table(job.board, job.moves, OwnCell::unsafe, context);
    std::map<Integer, Integer> cells;
    for (std::int64_t cell = 0; cell < table.grid().size(); ++cell) {
      context.throw_if_stopped();
      if (!table.grid().is_hole(cell)) ++cells[table.attackers_of(cell).size()];
    }
    return Histogram::from_map(cells);
  };
  return Plan<Histogram>{.cost = definition_cost(job, approximate(job.board.cell_count())), .run = run};
}

MapPlan plan_definition_map(const CensusJob& job, const MapUse& use) {
  const auto run = [job](const Context& context) -> AttackerMap {
    const auto table = std::make_shared<const AttackTable>(job.board, job.moves, OwnCell::unsafe, context);
    return [table](const Cell& cell) {
      return Integer(table->attackers_of(table->grid().index_of(cell)).size());
    };
  };
  return Plan<AttackerMap>{.cost = definition_cost(job, use.questions), .run = run};
}

}  // namespace safesquares
