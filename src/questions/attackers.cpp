// The catalogue's counts of attackers: of one cell, and summaries of the census.
#include <algorithm>
#include <map>

#include "census/census_plan.hpp"
#include "questions/catalogue.hpp"

namespace safesquares {
namespace {

/// Attackers do not depend on the number of pieces, which need not even fit the board.
Problem without_pieces(Question q) {
  q.p.reset();
  return q.problem();
}

Plan<Value> attackers_of(const Cell& cell, const Question& q, const Context& context) {
  return as_value(plan_attackers(without_pieces(q), cell, context));
}

Plan<Value> attackers_of_cell(const Question& q, Want /*want*/, const Context& context) {
  return attackers_of(q.cell, q, context);
}

Plan<Value> attackers_of_centre(const Question& q, Want /*want*/, const Context& context) {
  return attackers_of(q.board->centre(), q, context);
}

Plan<Value> attackers_of_corner(const Question& q, Want /*want*/, const Context& context) {
  return attackers_of(Cell(q.board->sides().size(), 1), q, context);
}

Plan<Histogram> plan_census_of_rings(const Question& q, const Context& context) {
  if (q.ring.empty()) return static_cast<Plan<Histogram>>(plan_census(without_pieces(q), context));
  return then(
      plan_census_by_ring(without_pieces(q), context), [last = q.ring](const std::vector<RingRow>& rows) {
        std::map<Integer, Integer> cells;
        for (const RingRow& row : rows) {
          if (last.size() <= row.ring.size() && std::equal(last.rbegin(), last.rend(), row.ring.rbegin()))
            cells[row.attackers] += row.cells;
        }
        if (cells.empty()) throw InputError("the board has no such rings");
        return Histogram::from_map(cells);
      });
}

template <Integer (*summarise)(const Histogram&)>
Plan<Value> census_summary(const Question& q, Want /*want*/, const Context& context) {
  return as_value(then(plan_census_of_rings(q, context), summarise));
}

Integer fewest_attackers(const Histogram& census) { return census.attackers[0]; }

Integer most_attackers(const Histogram& census) { return census.attackers[census.size() - 1]; }

Integer total_attackers(const Histogram& census) {
  Integer total;
  for (std::size_t row = 0; row < census.size(); ++row) total += census.attackers[row] * census.weights[row];
  return total;
}

Integer total_cells(const Histogram& census) {
  Integer total;
  for (std::size_t row = 0; row < census.size(); ++row) total += census.weights[row];
  return total;
}

}  // namespace

std::vector<Quantity> attacker_quantities() {
  constexpr RequiredInputs cell{.pieces = RequiredInputs::Pieces::unused,
                                .cells = RequiredInputs::Cells::one};
  constexpr RequiredInputs rings{.pieces = RequiredInputs::Pieces::unused,
                                 .cells = RequiredInputs::Cells::rings};
  return {
      {"attackers", "attackers of the cell", cell, attackers_of_cell},
      {"attackers-centre", "attackers of the central cell", needs::board, attackers_of_centre},
      {"attackers-corner", "attackers of a corner", needs::board, attackers_of_corner},
      {"attackers-min", "fewest attackers of any cell", rings, census_summary<fewest_attackers>},
      {"attackers-max", "most attackers of any cell", rings, census_summary<most_attackers>},
      {"attackers-total", "sum of the attackers of all cells", rings, census_summary<total_attackers>},
      {"cells", "number of cells", rings, census_summary<total_cells>},
  };
}

}  // namespace safesquares
