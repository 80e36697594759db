#include "limits/convergence.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "board/model_rules.hpp"
#include "expectation/mean.hpp"
#include "expectation/variance.hpp"
#include "limits/costs.hpp"
#include "limits/limit_methods.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// A table buys more digits of a cubature than `limit` gives by default, up to these estimated times. The
/// longer one is for those who ask for more digits than usual, and for closed forms from polytopes.
constexpr double quick_limit_seconds = 3;
constexpr double patient_limit_seconds = 60;
constexpr int spare_integral_digits = 6;
/// Where a row's digits are expensive, it buys more than it shows up to this estimated time.
constexpr double patient_row_seconds = 8;

TableLimitPlan without_limit(const std::string& reason) {
  return {{"none", {}, [](const Context&) { return std::optional<Value>(); }},
          0,
          reason +
              ", so the table has at most an estimate of the limit; trust just the digits on which its last "
              "rows agree"};
}

TableLimitPlan plan_table_integral(const Family& family, const LimitOptions& options, int digits,
                                   const Context& context) {
  const DigitLimits limits = digit_limits(family, options.of);
  const double budget = std::max(digits > default_digits ? patient_limit_seconds : quick_limit_seconds,
                                 plan_limit(family.with_density(1), {options.of},
                                            {.digits = std::max(1, limits.default_digits)}, context)
                                     .cost.seconds);
  // The error is about 1/n of the limit, so a few more digits let it have all of its own.
  int cheap = 0;
  for (int expensive = std::min(digits + spare_integral_digits, *limits.max_digits) + 1;
       cheap + 1 < expensive;) {
    const int middle = (cheap + expensive) / 2;
    (plan_limit(family, options, {.digits = middle}, context).cost.seconds <= budget ? cheap : expensive) =
        middle;
  }
  if (cheap == 0) return without_limit("at this density the limit's integral would take too long");
  TableLimitPlan limit =
      table_limit(plan_limit(family, options, {.digits = cheap}, context), std::min(digits, cheap));
  if (cheap < digits + 3) {
    limit.note = fmt::format(
        "at k = {} the limit is known here to {} digits, so it, the errors and the rates show only the "
        "digits that are proven",
        family.k, cheap);
  }
  return limit;
}

/// A closed form is planned for the working digits, and an integral for as many as are quick.
TableLimitPlan plan_table_limit(const Family& family, const LimitOptions& options, int digits,
                                int working_digits, const Context& context) {
  try {
    const LeadingPart part = leading_part(family);
    if (!part.reason.empty()) return without_limit(part.reason);
    if (part.kind == LeadingPart::Kind::integral)
      return plan_table_integral(family, options, digits, context);
    Plan<Value> plan = plan_limit(family, options, {.digits = working_digits}, context);
    if (plan.method == "polytopes" && plan.cost.seconds > patient_limit_seconds && !context.force())
      return without_limit("the exact limit would take over a minute");
    return table_limit(std::move(plan), digits);
  } catch (const TooLargeError& refusal) {
    return without_limit(refusal.what());
  }
}

constexpr std::size_t max_extrapolation_guard_bits = 400;
/// At a precision this low, an integral gives the enclosure that it already has.
constexpr Precision first_enclosure = 64;

/// Each order of extrapolation magnifies errors by up to 2n over the gap between two sides.
std::size_t guard_bits_for(const std::vector<Integer>& sides) {
  Integer closeness = 1;
  for (std::size_t i = 1; i < sides.size(); ++i) {
    if (sides[i] != sides[i - 1]) closeness = std::max(closeness, sides[i] / abs(sides[i] - sides[i - 1]));
  }
  const std::size_t each_order = bit_length(2 * closeness);
  const std::size_t orders = std::min(sides.size(), Richardson::max_order);
  return 64 + bit_length(std::ranges::max(sides)) + each_order +
         std::min(orders * each_order, max_extrapolation_guard_bits);
}

Interval centre_of(const Interval& value) {
  Interval centre(value.precision());
  mpfi_mid(&centre.get()->left, value.get());
  mpfr_set(&centre.get()->right, centre.lower(), MPFR_RNDN);
  return centre;
}

Plan<Value> plan_finite_value(const Family& family, const LimitOptions& options, const Integer& n,
                              Accuracy accuracy, const Context& context) {
  const Integer cells = family.board(n).cell_count();
  const Integer p = family.piece_count(n);
  if (!shares_cells(family.model.placement()) && p > cells) {
    throw InputError(fmt::format(
        "at n = {} the density gives p = {} pieces, but the board has only N = {} cells; use {}a "
        "smaller d, or independent placement",
        brief(n), brief(p), brief(cells), default_p_exponent(family.moves, family.k) ? "a larger n, " : ""));
  }
  // With no pieces the fraction is free, and only it can show that an error is exactly 0.
  accuracy.exact = accuracy.exact || p == 0;
  if (options.of == LimitOf::mean)
    return plan_mean(family.problem(n, p), accuracy, context, options.attacked);
  return then(plan_variance(family.problem(n, p), accuracy, context),
              [p](const Value& variance) { return variance.affine(p); });
}

std::vector<ConvergenceRow> convergence_table(const Family& family, LimitOf of,
                                              const std::vector<Integer>& sides, int digits,
                                              const Context& context) {
  const ConvergencePlan plan(growing_value(family, {of}, context), sides, digits, context);
  Cost cost = plan.plan_limit().cost;
  std::vector<Plan<Value>> row_plans;
  for (const Integer& n : plan.sides()) {
    context.throw_if_stopped();
    const Cost row = row_plans.emplace_back(plan.plan_row(n, false, context)).cost;
    cost = one_after_another(cost, row);
  }
  check_resource_limits(cost, context, "this table");

  ConvergenceRows rows(plan, plan.plan_limit().run(context), context);
  std::vector<ConvergenceRow> table;
  // A value holds its census, so only a few are kept at once.
  const std::size_t batch = affordable({0, cost.bytes * context.threads()}, context) ? context.threads() : 1;
  while (table.size() < row_plans.size()) {
    std::vector<Value> values(std::min(batch, row_plans.size() - table.size()));
    parallel_for(context, values.size(),
                 [&](std::size_t index) { values[index] = row_plans[table.size() + index].run(context); });
    for (const Value& value : values) table.push_back(rows.add(plan.sides()[table.size()], value));
  }
  return table;
}

}  // namespace

TableLimitPlan table_limit(Plan<Value> plan, int digits) {
  return {then(std::move(plan), [](Value value) { return std::optional(std::move(value)); }), digits};
}

std::optional<Decimal> proven_digits(const Interval& value, int digits) {
  if (std::optional<Decimal> whole = round_interval(value, digits)) return whole;
  if (!value.is_bounded() || value.contains_zero()) return std::nullopt;
  Interval width;
  mpfi_diam_rel(&width.get()->left, value.get());
  const auto most =
      static_cast<int>(std::min<mpfr_exp_t>(digits, 2 - mpfr_get_exp(width.lower()) * 31 / 100));
  for (int fewer = most; fewer > 0; --fewer) {
    if (std::optional<Decimal> decimal = round_interval(value, fewer)) return decimal;
  }
  return std::nullopt;
}

GrowingValue growing_value(const Family& family, const LimitOptions& options, const Context& context) {
  family.piece_count_exponent();  // This throws unless the density says how p grows.
  const SidePeriod period = side_period(family, options.of, context);
  return {std::bind_front(&Family::piece_count, family),
          std::bind_front(plan_finite_value, family, options),
          std::bind_front(plan_table_limit, family, options),
          period,
          std::bind_front(default_sides, family, period),
          options.of == LimitOf::mean && family.moves.has(PartKind::diagonal_planes) && !family.is_torus()};
}

ConvergencePlan::ConvergencePlan(GrowingValue value, std::vector<Integer> sides, int digits,
                                 const Context& context)
    : value_(std::move(value)), sides_(std::move(sides)), digits_(digits) {
  check_digits(digits);
  if (sides_.empty())
    sides_ = value_.default_sides([&](const Integer& n) { return value_.plan_value(n, {}, context).cost; });
  working_digits_ = digits + static_cast<int>(guard_bits_for(sides_) * 3 / 10);
  // The error is about 1/n of the limit, so it loses as many digits as n has. The limit has a few to spare.
  const Integer& longest = *std::ranges::max_element(sides_);
  const int cancelled = static_cast<int>(bit_length(longest) * 3 / 10) - spare_integral_digits + 2;
  const bool cancels = value_.expensive_digits && cancelled > 0;
  const int spare = cancels ? row_digits(longest, context) - digits : 0;
  limit_ = value_.plan_limit(digits + std::clamp(cancelled, 0, spare), working_digits_, context);
  limit_.digits = std::min(limit_.digits, digits);
  if (cancels && spare < cancelled && limit_.note.empty()) {
    limit_.note = fmt::format(
        "at n = {} the mean is known here to {} digits, so the errors and the rates show only the digits "
        "that "
        "are proven; ask for more digits to see more",
        brief(longest), digits + spare);
  }
}

int ConvergencePlan::row_digits(const Integer& n, const Context& context) const {
  if (!value_.expensive_digits) return working_digits_;
  const auto seconds = [&](int digits) {
    return value_.plan_value(n, {false, digits}, context).cost.seconds;
  };
  const double budget = std::max(patient_row_seconds, 1.2 * seconds(digits_));
  int spare = working_digits_ - digits_;
  while (spare > 0 && seconds(digits_ + spare) > budget) spare = spare * 7 / 8;
  return digits_ + spare;
}

Plan<Value> ConvergencePlan::plan_row(const Integer& n, bool exact, const Context& context) const {
  Plan<Value> plan = value_.plan_value(n, {exact, exact ? working_digits_ : row_digits(n, context)}, context);
  plan.cost = plan.cost + closed_form_rounding_cost(30, working_digits_);
  return then(std::move(plan), [bits = precision_for_digits(working_digits_)](Value value) {
    if (value.is_exact() || value.real().expensive_digits) return value;
    // The enclosure is the expensive step, so it is made here, where rows run side by side.
    Real real = remembered(value.real(), bits);
    real.enclose(bits);
    return Value(std::move(real));
  });
}

ConvergenceRows::ConvergenceRows(const ConvergencePlan& plan, const std::optional<Value>& limit,
                                 Context context)
    : pieces_(plan.value_.pieces),
      digits_(plan.digits_),
      precision_(precision_for_digits(plan.working_digits_)),
      context_(std::move(context)),
      richardson_(plan.value_.period) {
  if (!limit) return;
  limit_ = limit->real();
  if (limit_->expensive_digits) {
    limit_decimal_ = proven_digits(limit_->enclose(first_enclosure), plan.limit_.digits);
  } else {
    limit_ = remembered(*std::move(limit_), precision_);
    limit_decimal_ = round_real(*limit_, digits_, context_);
  }
}

/// A row whose digits are expensive gives the enclosure that it already has, if it is asked for less.
Precision ConvergenceRows::precision_of(const Real& value) const {
  return value.expensive_digits ? precision_for_digits(digits_) : precision_;
}

Interval ConvergenceRows::compare(const Real& value, ConvergenceRow& row) const {
  row.limit = limit_decimal_;
  if (limit_->expensive_digits) {
    Interval error = value.enclose(precision_of(value)) - limit_->enclose(first_enclosure);
    row.error = proven_digits(error, digits_);
    row.scaled_error = proven_digits(Interval(error) *= row.n, digits_);
    return error;
  }
  Real error{[&](Precision precision) { return value.enclose(precision) - limit_->enclose(precision); }, {}};
  if (value.exact && limit_->exact) error.exact = [&] { return Rational(value.exact() - limit_->exact()); };
  row.error = round_real(error, digits_, context_);
  row.scaled_error = round_real(affine(error, Rational(row.n), 0), digits_, context_);
  return error.enclose(precision_);
}

ConvergenceRow ConvergenceRows::add(const Integer& n, const Value& value) {
  const Real real = value.real().expensive_digits ? value.real() : remembered(value.real(), precision_);
  ConvergenceRow row;
  row.n = n;
  row.p = pieces_(n);
  row.decimal = round_real(real, digits_, context_);
  Enclosures current{n, real.enclose(precision_of(real))};
  if (limit_) current.error = compare(real, row);
  row.rate = rate_from_previous(current);
  if (const std::optional<Interval> estimate = richardson_.add(n, current.value))
    row.extrapolated = round_interval(centre_of(*estimate), digits_);
  previous_ = std::move(current);
  return row;
}

std::optional<Decimal> ConvergenceRows::rate_from_previous(const Enclosures& current) const {
  if (!previous_ || !current.error || previous_->n == current.n) return std::nullopt;
  // Errors of opposite signs lie on no power of n.
  if (mpfi_is_strictly_pos((*current.error * *previous_->error).get()) == 0) return std::nullopt;
  const Interval growth(fraction(current.n, previous_->n), current.error->precision());
  // Where the errors nearly agree, their ratio is best found from the values, in which the limit plays no
  // part.
  Interval fall = (previous_->value - current.value) / *current.error;
  if (mpfr_cmp_d(fall.lower(), -0.5) > 0) {
    mpfi_log1p(fall.get(), fall.get());
  } else {
    fall = log(*previous_->error / *current.error);
  }
  return proven_digits(fall / log(growth), digits_);
}

std::vector<ConvergenceRow> converge(const CubeFamily& family, const Piece& piece,
                                     const std::vector<Integer>& sides, int digits, const Model& model,
                                     const Context& context) {
  return convergence_table({family, piece, model}, LimitOf::mean, sides, digits, context);
}

std::vector<ConvergenceRow> converge_scaled_variance(const CubeFamily& family, const Piece& piece,
                                                     const std::vector<Integer>& sides, int digits,
                                                     const Model& model, const Context& context) {
  return convergence_table({family, piece, model}, LimitOf::variance, sides, digits, context);
}

}  // namespace safesquares
