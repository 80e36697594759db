// The catalogue's means and variances. Counts and complements are affine maps of the two proportions.
#include "census/census_plan.hpp"
#include "expectation/army_plans.hpp"
#include "expectation/coin.hpp"
#include "expectation/live_entries.hpp"
#include "expectation/mean_plan.hpp"
#include "expectation/variance_plan.hpp"
#include "questions/armies.hpp"
#include "questions/catalogue.hpp"

namespace safesquares {
namespace {

Plan<Value> affine_plan(Plan<Value> plan, const Rational& scale, const Rational& offset) {
  return then(std::move(plan), [=](const Value& value) { return value.affine(scale, offset); });
}

Plan<Value> safe_share(const Question& q, Want want, const Context& context) {
  if (q.coin) return plan_coin_mean(*q.board, q.piece, {}, q.coin_chance(), q.model, want, context);
  if (q.is_mixed()) return as_value(armies::plan_mean(q.problem(), {}, context));
  if (want.exact) return as_value(plan_exact_mean(*q.board, q.piece, *q.p, q.model, context));
  return as_value(plan_real_mean(*q.board, q.piece, *q.p, want.digits, q.model, context));
}

Plan<Value> safe_count(const Question& q, Want want, const Context& context) {
  return affine_plan(safe_share(q, want, context), q.board->cell_count(), 0);
}

Plan<Value> covered_share(const Question& q, Want want, const Context& context) {
  return affine_plan(safe_share(q, want, context), -1, 1);
}

Plan<Value> covered_count(const Question& q, Want want, const Context& context) {
  return affine_plan(covered_share(q, want, context), q.board->cell_count(), 0);
}

Value quotient_of(const Value& above, const Value& below) {
  if (below.fraction()) return above.affine(1 / *below.fraction());
  const Real top = above.real();
  const Real bottom = below.real();
  return Value(Real{[=](Precision precision) { return top.enclose(precision) / bottom.enclose(precision); },
                    [=] { return Rational(top.exact() / bottom.exact()); }, top.too_slow});
}

/// P(safe and empty) / P(empty). The former is the mean under `OwnCell::unsafe`, and the latter is the same
/// for every cell.
Plan<Value> safe_given_empty(const Question& asked, Want want, const Context& context) {
  Question q = asked;
  q.model = q.model.with_own_cell(OwnCell::unsafe);
  const Draw draw{q.board->cell_count(), q.p.value_or(0), q.model.placement()};
  if (q.coin ? q.coin_chance() == 1 : most_missable(draw) < 1) throw InputError("no cell is ever empty");
  const Plan<Value> safe = safe_share(q, want, context);
  const Plan<Value> empty =
      q.coin ? plan_known(Value(Rational(1 - q.coin_chance()))) : plan_miss_chance(1, draw, want, context);
  return {safe.method, safe.cost + empty.cost,
          [=](const Context& running) { return quotient_of(safe.run(running), empty.run(running)); }};
}

Plan<Value> cell_safe(const Question& q, Want want, const Context& context) {
  if (q.coin) return plan_coin_mean(*q.board, q.piece, q.cell, q.coin_chance(), q.model, want, context);
  if (q.is_mixed()) return as_value(armies::plan_mean(q.problem(), q.cell, context));
  const Plan<Integer> attackers = plan_attackers({*q.board, q.piece, q.model}, q.cell, context);
  const Draw draw{q.board->cell_count(), *q.p, q.model.placement()};
  const Integer most = census_shape({*q.board, q.piece, q.model}, context).most;
  return {attackers.method, attackers.cost + plan_miss_chance(most, draw, want, context).cost,
          [=](const Context& running) {
            return plan_miss_chance(attackers.run(running), draw, want, running).run(running);
          }};
}

Plan<Value> variance_of_share(const Question& q, Want want, const Context& context) {
  if (q.coin) return plan_coin_variance(*q.board, q.piece, q.coin_chance(), q.model, want, context);
  if (q.is_mixed()) return as_value(armies::plan_variance(q.problem(), context));
  if (want.exact) return as_value(plan_exact_variance(*q.board, q.piece, *q.p, q.model, context));
  return as_value(plan_real_variance(*q.board, q.piece, *q.p, want.digits, q.model, context));
}

Plan<Value> variance_of_count(const Question& q, Want want, const Context& context) {
  const Integer& cells = q.board->cell_count();
  return affine_plan(variance_of_share(q, want, context), Integer(cells * cells), 0);
}

}  // namespace

std::vector<Quantity> mean_quantities() {
  return {
      {"mean", "expected proportion of safe cells", needs::army_or_coin, safe_share, true},
      {"mean-count", "expected number of safe cells", needs::army_or_coin, safe_count, true},
      {"mean-covered", "expected proportion of covered cells", needs::army_or_coin, covered_share, true},
      {"mean-covered-count", "expected number of covered cells", needs::army_or_coin, covered_count, true},
      {"mean-given-empty", "chance that an empty cell is safe", needs::army_or_coin, safe_given_empty, true},
      {"cell-safe",
       "chance that the cell is safe",
       {.cells = Needs::Cells::one, .armies = true, .coins = true},
       cell_safe,
       true},
      {"variance", "variance of the safe proportion", needs::army_or_coin, variance_of_share, true},
      {"variance-count", "variance of the number of safe cells", needs::army_or_coin, variance_of_count,
       true},
  };
}

}  // namespace safesquares
