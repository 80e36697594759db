#include "safesquares/mean.hpp"

#include "board/checks.hpp"
#include "expectation/mean_plan.hpp"
#include "expectation/miss_sum.hpp"
#include "safesquares/census.hpp"

namespace safesquares {

Rational mean(const Board& board, const Piece& piece, const Integer& p, const Model& model,
              const Context& context) {
  return execute(plan_exact_mean(board, piece, p, model, context), context, "the exact mean");
}

Decimal mean_decimal(const Board& board, const Piece& piece, const Integer& p, int digits, const Model& model,
                     const Context& context) {
  const Plan<Real> plan = plan_real_mean(board, piece, p, digits, model, context);
  return round_real(execute(plan, context, "the mean"), digits, context);
}

Rational safe_probability(const Board& board, const Piece& piece, const Cell& cell, const Integer& p,
                          const Model& model, const Context& context) {
  check_piece_count(board, p, model);
  const Draw draw{board.cell_count(), p, model.placement()};
  const Integer count = attackers(board, piece, cell, model, context);
  admit(miss_sum_cost({count, count}, draw, context), context, "the exact chance");
  return miss_chance(count, draw, context);
}

}  // namespace safesquares
