#include "safesquares/census.hpp"

#include "base/integers.hpp"
#include "census/census_plan.hpp"

namespace safesquares {

Census census(const Board& board, const Piece& piece, const Model& model, const Context& context) {
  CensusPlan plan = plan_census({board, piece, model}, context);
  plan.cost.bytes += plan.shape.entries * (96 + static_cast<double>(bit_length(board.cell_count())) / 4);
  const auto histogram = execute<Histogram>(plan, context, "the census");
  Census rows;
  rows.reserve(histogram.size());
  for (std::size_t entry = 0; entry < histogram.size(); ++entry) {
    rows.push_back({histogram.attackers[entry], histogram.weights[entry]});
  }
  return rows;
}

std::vector<RingRow> census_by_ring(const Board& board, const Piece& piece, const Model& model,
                                    const Context& context) {
  return execute(plan_census_by_ring({board, piece, model}, context), context, "the census by ring");
}

Integer attackers(const Board& board, const Piece& piece, const Cell& cell, const Model& model,
                  const Context& context) {
  return execute(plan_attackers({board, piece, model}, cell, context), context, "counting the attackers");
}

}  // namespace safesquares
