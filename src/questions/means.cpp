// The catalogue's means and variances. Counts and complements are affine maps of the two proportions.
#include "expectation/mean.hpp"
#include "expectation/variance.hpp"
#include "questions/catalogue.hpp"

namespace safesquares {
namespace {

Plan<Value> affine_plan(Plan<Value> plan, const Rational& scale, const Rational& offset) {
  return then(std::move(plan), [=](const Value& value) { return value.affine(scale, offset); });
}

Plan<Value> safe_share(const Question& q, Accuracy accuracy, const Context& context) {
  return plan_mean(q.problem(), accuracy, context, q.attacked.value_or(0));
}

Plan<Value> safe_count(const Question& q, Accuracy accuracy, const Context& context) {
  return affine_plan(safe_share(q, accuracy, context), q.board->cell_count(), 0);
}

Plan<Value> covered_share(const Question& q, Accuracy accuracy, const Context& context) {
  return affine_plan(safe_share(q, accuracy, context), -1, 1);
}

Plan<Value> covered_count(const Question& q, Accuracy accuracy, const Context& context) {
  return affine_plan(covered_share(q, accuracy, context), q.problem().board.cell_count(), 0);
}

Value quotient_of(const Value& above, const Value& below) {
  if (below.fraction()) return above.affine(1 / *below.fraction());
  const Real top = above.real();
  const Real bottom = below.real();
  return Value(Real{[=](Precision precision) { return top.enclose(precision) / bottom.enclose(precision); },
                    [=] { return Rational(top.exact() / bottom.exact()); }, top.too_slow});
}

/// This is P(safe and empty) / P(empty). The former is the mean under `OwnCell::unsafe`, and the latter is
/// the same for every cell.
Plan<Value> safe_given_empty(const Question& q, Accuracy accuracy, const Context& context) {
  const Problem problem = q.problem().with_model(q.model.with_own_cell(OwnCell::unsafe));
  const PlacementLaw law = PlacementLaw::of(problem);
  if (law.max_missable() < 1) throw InputError("no cell is ever empty");
  const Plan<Value> safe = plan_mean(problem, accuracy, context);
  const Plan<Value> empty = plan_miss_chance(1, law, accuracy, context);
  return {safe.method, safe.cost + empty.cost,
          [=](const Context& running) { return quotient_of(safe.run(running), empty.run(running)); }};
}

Plan<Value> cell_safe(const Question& q, Accuracy accuracy, const Context& context) {
  return plan_safe_chance(q.problem(), q.cell, accuracy, context, q.attacked.value_or(0));
}

Plan<Value> variance_of_share(const Question& q, Accuracy accuracy, const Context& context) {
  return plan_variance(q.problem(), accuracy, context);
}

Plan<Value> variance_of_count(const Question& q, Accuracy accuracy, const Context& context) {
  const Problem problem = q.problem();
  const Integer& cells = problem.board.cell_count();
  return affine_plan(plan_variance(problem, accuracy, context), Integer(cells * cells), 0);
}

/// Divides a formula by N, so many times.
template <FormulaPlan (*Count)(const FormulaJob&), std::size_t Times = 1>
FormulaPlan per_cell(const FormulaJob& job) {
  return then(Count(job), [cells = formulas::cell_count(job.family)](formulas::Quotient count) {
    count.divisors.insert(count.divisors.end(), Times, cells);
    return count;
  });
}

FormulaPlan safe_formula(const FormulaJob& job) {
  return formulas::plan_attacked_count(job.family, job.p, job.attacked, job.context);
}

constexpr auto variance_formula = formula_for_p<formulas::plan_variance_count>;

FormulaPlan covered_formula(const FormulaJob& job) {
  return then(safe_formula(job), [cells = formulas::cell_count(job.family)](formulas::Quotient safe) {
    return formulas::complement(std::move(safe), cells);
  });
}

FormulaPlan cell_formula(const FormulaJob& job) {
  return formulas::plan_cell_safe(job.family, job.p, job.cell, job.context, job.attacked);
}

}  // namespace

std::vector<Quantity> mean_quantities() {
  constexpr RequiredInputs board = needs::army_or_coin;
  constexpr RequiredInputs cell{.cells = RequiredInputs::Cells::one, .armies = true, .coins = true};
  return {
      {"mean", "expected proportion of safe cells", board, safe_share, per_cell<safe_formula>, true},
      {"mean-count", "expected number of safe cells", board, safe_count, safe_formula, true},
      {"mean-covered", "expected proportion of covered cells", board, covered_share,
       per_cell<covered_formula>, true},
      {"mean-covered-count", "expected number of covered cells", board, covered_count, covered_formula, true},
      {"mean-given-empty", "chance that an empty cell is safe", board, safe_given_empty,
       formula_for_p<formulas::plan_mean_given_empty>, true},
      {"cell-safe", "chance that the cell is safe", cell, cell_safe, cell_formula, true},
      {"mean-attacked", "expected proportion of cells attacked so often",
       board.with_index(needs::Index::attacked), safe_share, per_cell<safe_formula>, true},
      {"mean-attacked-count", "expected number of cells attacked so often",
       board.with_index(needs::Index::attacked), safe_count, safe_formula, true},
      {"cell-attacked", "chance that so many pieces attack the cell", cell.with_index(needs::Index::attacked),
       cell_safe, cell_formula, true},
      {"variance", "variance of the safe proportion", board, variance_of_share, per_cell<variance_formula, 2>,
       true},
      {"variance-count", "variance of the number of safe cells", board, variance_of_count, variance_formula,
       true},
  };
}

}  // namespace safesquares
