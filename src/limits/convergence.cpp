#include "limits/convergence.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/parallel.hpp"
#include "limits/period.hpp"
#include "limits/remembered.hpp"
#include "numbers/integers.hpp"
#include "safesquares/errors.hpp"
#include "statistics/mean_plan.hpp"

namespace safesquares {
namespace {

constexpr std::size_t most_extrapolation_guard_bits = 400;

/// Each order of extrapolation magnifies errors by up to 2n over the gap between two sides.
std::size_t guard_bits_for(const std::vector<Integer>& sides) {
  Integer closeness = 1;
  for (std::size_t i = 1; i < sides.size(); ++i) {
    if (sides[i] != sides[i - 1]) closeness = std::max(closeness, sides[i] / abs(sides[i] - sides[i - 1]));
  }
  const std::size_t each_order = bit_length(2 * closeness);
  const std::size_t orders = std::min(sides.size(), Richardson::most_order);
  return 64 + bit_length(*std::max_element(sides.begin(), sides.end())) + each_order +
         std::min(orders * each_order, most_extrapolation_guard_bits);
}

Interval centre_of(const Interval& value) {
  Interval centre(value.precision());
  mpfi_mid(&centre.get()->left, value.get());
  mpfr_set(&centre.get()->right, centre.lower(), MPFR_RNDN);
  return centre;
}

}  // namespace

ConvergencePlan::ConvergencePlan(CubeFamily family, Piece piece, std::vector<Integer> sides, int digits,
                                 const Model& model, const Context& context)
    : family_(std::move(family)),
      piece_(std::move(piece)),
      sides_(std::move(sides)),
      digits_(digits),
      model_(model),
      shape_(limit_shape(family_, piece_)) {
  check_digits(digits);
  if (sides_.empty()) sides_ = default_sides(family_, piece_, model_, context);
  working_digits_ = digits + static_cast<int>(guard_bits_for(sides_) * 3 / 10);
}

Plan<TableLimit> ConvergencePlan::plan_limit() const { return plan_table_limit(family_, shape_, digits_); }

Plan<FiniteMean> ConvergencePlan::plan_mean(const Integer& n, bool exact, const Context& context) const {
  const Board board = family_.board(n);
  const Integer p = family_.piece_count(piece_, n);
  if (model_.placement() == Placement::distinct && p > board.cell_count()) {
    throw InputError(
        fmt::format("at n = {} the density gives p = {} pieces, but the board has only N = {} cells; use a "
                    "larger n, a smaller d, or independent placement",
                    brief(n), brief(p), brief(board.cell_count())));
  }
  Plan<Real> mean_plan;
  if (exact) {
    const Plan<Rational> plan = plan_exact_mean(board, piece_, p, model_, context);
    mean_plan = {plan.method, plan.cost,
                 [run = plan.run](const Context& running) { return to_real(run(running)); }};
  } else {
    mean_plan = plan_real_mean(board, piece_, p, working_digits_, model_, context);
  }
  Plan<ClosedForm> limit_plan;
  if (shape_.is_closed()) limit_plan = plan_closed_limit(family_, shape_, working_digits_);

  const Precision bits = precision_for_digits(working_digits_);
  const auto run = [=, digits = digits_](const Context& running) {
    // With no pieces the mean is exactly 1, which is how an error of exactly 0 is known.
    const Real mean = remembered(p == 0 ? to_real(Rational(1)) : mean_plan.run(running), bits);
    FiniteMean result;
    result.row.n = n;
    result.row.p = p;
    result.row.decimal = round_real(mean, digits, running);
    if (exact) result.exact = mean.exact();
    if (limit_plan.run) {
      const Real limit = remembered(to_real(limit_plan.run(running)), bits);
      const Real error{
          [&](Precision precision) { return mean.enclose(precision) - limit.enclose(precision); }, {}};
      result.row.error = round_real(error, digits, running);
      result.row.scaled_error = round_real(affine(error, Rational(n), 0), digits, running);
      result.error = error.enclose(bits);
    }
    result.value = mean.enclose(bits);
    return result;
  };
  return {mean_plan.method, mean_plan.cost + limit_plan.cost + closed_form_rounding_cost(30, working_digits_),
          run};
}

ConvergenceRows::ConvergenceRows(const ConvergencePlan& plan, TableLimit limit)
    : digits_(plan.digits_),
      limit_(std::move(limit)),
      richardson_(extrapolation_strides(plan.family_, plan.piece_)) {}

ConvergenceRow ConvergenceRows::add(const FiniteMean& mean) {
  FiniteMean current{mean.row, std::nullopt, mean.value, mean.error};
  ConvergenceRow& row = current.row;
  row.limit = limit_.decimal;
  if (limit_.enclosure) {
    current.error = current.value - *limit_.enclosure;
    row.error = proven_digits(*current.error, digits_);
    row.scaled_error = proven_digits(Interval(*current.error) *= row.n, digits_);
  }
  row.rate = rate_from_previous(current);
  if (const std::optional<Interval> estimate = richardson_.add(row.n, current.value)) {
    row.extrapolated = round_interval(centre_of(*estimate), digits_);
  }
  previous_ = std::move(current);
  return previous_->row;
}

std::optional<Decimal> ConvergenceRows::rate_from_previous(const FiniteMean& mean) const {
  if (!previous_ || !mean.error || previous_->row.n == mean.row.n) return std::nullopt;
  if (mean.error->contains_zero() || previous_->error->contains_zero()) return std::nullopt;
  const Interval growth(fraction(mean.row.n, previous_->row.n), mean.error->precision());
  // Where the errors nearly agree, their ratio is best found from the means, in which the limit plays no
  // part.
  Interval fall = (previous_->value - mean.value) / *mean.error;
  if (mpfr_cmp_d(fall.lower(), -0.5) > 0) {
    mpfi_log1p(fall.get(), fall.get());
  } else {
    fall = log(abs(*previous_->error / *mean.error));
  }
  return proven_digits(fall / log(growth), digits_);
}

std::vector<ConvergenceRow> converge(const CubeFamily& family, const Piece& piece,
                                     const std::vector<Integer>& sides, int digits, const Model& model,
                                     const Context& context) {
  const ConvergencePlan plan(family, piece, sides, digits, model, context);
  const Plan<TableLimit> limit_plan = plan.plan_limit();
  Cost cost = limit_plan.cost;
  std::vector<Plan<FiniteMean>> mean_plans;
  for (const Integer& n : plan.sides()) {
    context.throw_if_stopped();
    const Cost row = mean_plans.emplace_back(plan.plan_mean(n, false, context)).cost;
    cost = {cost.seconds + row.seconds, std::max(cost.bytes, row.bytes)};
  }
  admit(cost, context, "this table", "try smaller sides, or fewer digits");

  ConvergenceRows rows(plan, limit_plan.run(context));
  std::vector<FiniteMean> means(mean_plans.size());
  const bool side_by_side = affordable({0, cost.bytes * context.threads()}, context);
  parallel_for_workers(
      side_by_side ? context : context.with_threads(1), means.size(),
      [&](std::size_t index, std::size_t) { means[index] = mean_plans[index].run(context); });
  std::vector<ConvergenceRow> table;
  table.reserve(means.size());
  for (const FiniteMean& mean : means) {
    context.throw_if_stopped();
    table.push_back(rows.add(mean));
  }
  return table;
}

}  // namespace safesquares
