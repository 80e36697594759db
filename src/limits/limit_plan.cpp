// Chooses how to find a limit. Each kind of leading part has one method, so no estimates are compared.
#include "limits/limit_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/integers.hpp"
#include "limits/costs.hpp"
#include "limits/limit_methods.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// The exponent of a `Decimal`, and that of MPFR, must fit in 64 bits with room to spare.
constexpr std::int64_t largest_decay = 1'000'000'000'000'000'000;

void check_has_decimal(const Rational& decay) {
  if (decay <= largest_decay) return;
  throw TooLargeError(
      fmt::format("the limit is about exp(-{}), too small to write as a decimal; use a smaller d or k",
                  brief(floor_of(decay))));
}

/// Puts the density into a formula whose terms have powers of d down to d^-poles.
Plan<Value> at_density(Plan<polytopes::ExponentialSum> formula, const Rational& d, int poles, int digits) {
  // The memory of an integral over polytopes is mostly its terms.
  constexpr double term_bytes = 2000;
  const double terms = formula.method == "polytopes" ? formula.cost.bytes / term_bytes : poles + 1;
  const double bits = (poles + 1) * fraction_bits(d);
  // The terms are as large as d^-poles, and cancel down to the size of the limit.
  const double cancelled =
      d == 0 ? 0 : 0.3 * poles * static_cast<double>(bit_length(denominator(d) / numerator(d)));
  const Cost evaluation =
      Cost{terms * fraction_step_seconds(bits), terms * bits} +
      closed_form_rounding_cost(terms, static_cast<int>(std::min(1e9, digits + cancelled)));
  return {formula.method, formula.cost + evaluation,
          [d, derive = std::move(formula.run)](const Context& context) {
            return Value(derive(context).at(d, context));
          }};
}

Plan<Value> plan_uniform_value(const Family& family, const LeadingPart& part, LimitOf of, Accuracy accuracy,
                               const Context& context) {
  if (accuracy.rounded) check_has_decimal(family.density() * part.uniform_attackers());
  return at_density(plan_uniform_formula(family, part, of, context), family.density(), 0, accuracy.digits);
}

Plan<Value> plan_rider_value(const Family& family, const LeadingPart& part, LimitOf of, Accuracy accuracy,
                             const Context& context) {
  if (accuracy.rounded) check_has_decimal(family.density() * least_rider_attackers(family));
  return at_density(plan_rider_formula(family, part, of, context), family.density(), family.k,
                    accuracy.digits);
}

struct LimitMethod {
  LeadingPart::Kind kind;
  Features supports;
  LimitValuePlanner* plan_value;
  /// This is null where only digits are known.
  LimitFormulaPlanner* plan_formula;
};

constexpr auto limit_methods = std::to_array<LimitMethod>({
    {LeadingPart::Kind::uniform, limit_support, plan_uniform_value, plan_uniform_formula},
    {LeadingPart::Kind::riders, support::steps | Feature::box, plan_rider_value, plan_rider_formula},
    {LeadingPart::Kind::hyper_bishop, support::steps | Feature::planes | Feature::box,
     plan_hyper_bishop_value, nullptr},
    {LeadingPart::Kind::leapers, support::short_steps | support::box_or_torus, plan_leaper_value,
     plan_leaper_formula},
});

const LimitMethod& limit_method_for(const Family& family, const LeadingPart& part) {
  const auto* method = std::ranges::find(limit_methods, part.kind, &LimitMethod::kind);
  if (method == limit_methods.end()) {
    throw InputError(part.reason + (part.kind == LeadingPart::Kind::unknown
                                        ? "; converge still estimates one"
                                        : "; converge estimates the limit within each class of n"));
  }
  check_supported(family.features(), method->supports, "the limit");
  return *method;
}

Limit rounded_limit(const Family& family, LimitOf of, std::optional<int> digits, const Context& context) {
  const Accuracy accuracy{true, digits.value_or(std::max(digit_limits(family, of).default_digits, 1)), true};
  const Value value = execute(plan_limit(family, {of}, accuracy, context), context, "this limit");
  return {value.closed_form(), value.decimal(accuracy.digits, context)};
}

}  // namespace

DigitLimits digit_limits(const Family& family, LimitOf of) {
  const bool is_integral = family.moves.has(PartKind::diagonal_planes) &&
                           leading_part(family).kind == LeadingPart::Kind::hyper_bishop;
  return is_integral ? hyper_bishop_digits(family, of) : DigitLimits();
}

Plan<Value> plan_limit(const Family& family, const LimitOptions& options, Accuracy accuracy,
                       const Context& context) {
  check_digits(accuracy.digits);
  if (options.order != 0) {
    if (options.of != LimitOf::mean) throw InputError("an expansion in 1/n is known only for the mean");
    return then(plan_coefficient(family, options.order, options.n_class, accuracy.digits),
                [](ClosedForm form) { return Value(std::move(form)); });
  }
  const LeadingPart part = leading_part(family, options.n_class);
  return limit_method_for(family, part).plan_value(family, part, options.of, accuracy, context);
}

std::optional<Plan<polytopes::ExponentialSum>> plan_limit_in_d(const Family& family,
                                                               const LimitOptions& options,
                                                               const Context& context) {
  const LeadingPart part = leading_part(family.with_density(1), options.n_class);
  const LimitMethod& method = limit_method_for(family, part);
  if (options.order != 0 || method.plan_formula == nullptr) return std::nullopt;
  return method.plan_formula(family, part, options.of, context);
}

Limit limit(const CubeFamily& family, const Piece& piece, std::optional<int> digits, const Model& model,
            const Context& context) {
  return rounded_limit({family, piece, model}, LimitOf::mean, digits, context);
}

Limit limit_scaled_variance(const CubeFamily& family, const Piece& piece, std::optional<int> digits,
                            const Model& model, const Context& context) {
  return rounded_limit({family, piece, model}, LimitOf::variance, digits, context);
}

}  // namespace safesquares
