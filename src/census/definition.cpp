// The twin of every census method: try each pair of cells.
#include <map>
#include <memory>

#include "base/integers.hpp"
#include "board/attack_table.hpp"
#include "census/census_job.hpp"

namespace safesquares {
namespace {

Cost definition_cost(const CensusJob& job, double questions) {
  const double cells = approximate(job.board.cell_count());
  return AttackTable::cost(job.board, job.moves) +
         Cost{questions * cells * job.board.dimension() * 2e-9, 16 * cells};
}

}  // namespace

HistogramPlan plan_definition_census(const CensusJob& job) {
  return Plan<Histogram>{"definition", definition_cost(job, approximate(job.board.cell_count())),
                         [board = job.board, moves = job.moves](const Context& context) {
                           const AttackTable table(board, moves, OwnCell::unsafe, context);
                           std::map<Integer, Integer> cells;
                           for (std::int64_t cell = 0; cell < table.grid().size(); ++cell) {
                             context.throw_if_stopped();
                             ++cells[table.attacked_from(cell).size()];
                           }
                           return Histogram::from_map(cells);
                         }};
}

MapPlan plan_definition_map(const CensusJob& job, const MapUse& use) {
  return Plan<AttackerMap>{"definition", definition_cost(job, use.questions),
                           [board = job.board, moves = job.moves](const Context& context) -> AttackerMap {
                             const auto table =
                                 std::make_shared<const AttackTable>(board, moves, OwnCell::unsafe, context);
                             return [table](const Cell& cell) {
                               Point point;
                               for (const Integer& coordinate : cell)
                                 point.push_back(to_int64(coordinate) - 1);
                               return Integer(table->attacked_from(table->grid().index_of(point)).size());
                             };
                           }};
}

}  // namespace safesquares
