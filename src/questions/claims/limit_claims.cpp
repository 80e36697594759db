#include "questions/claims/limit_claims.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <limits>
#include <utility>

#include "base/integers.hpp"
#include "limits/expansion/remainder.hpp"
#include "limits/limit_bounds.hpp"
#include "questions/derivation.hpp"

namespace safesquares::claims {
namespace {

/// Digits that take longer are computed only for a claim that the bounds leave open.
constexpr double prompt_digits_seconds = 0.1;
/// A true value is shown to so many digits or more.
constexpr int fewest_shown_digits = 4;

using ClaimedValues = std::vector<ClaimedValue>;

/// The significant digits of the longest number that is claimed in digits.
int longest_literal(const ClaimedValues& values) {
  std::int64_t digits = 0;
  for (const ClaimedValue& value : values) {
    if (const auto literal = value.expression.literal())
      digits = std::max(digits, significant_digits(*literal));
  }
  return static_cast<int>(std::min<std::int64_t>(digits, std::numeric_limits<int>::max() / 8));
}

std::optional<Plan<Interval>> plan_asked_logarithm(const Quantity& quantity, const Question& question) {
  if (!question.army.empty() || question.coin) return std::nullopt;
  return plan_limit_logarithm({family_of(question), question.piece, question.model},
                              limit_options(question, quantity.limit_of.value()));
}

/// A number is factor x exp(exponent), so that it may be too small for an interval.
struct ScaledNumber {
  Interval factor;
  Interval exponent;
};

ScaledNumber scaled_number(const Expression& expression, const Bindings& bindings, Precision precision,
                           const Context& context) {
  if (const auto literal = expression.literal()) {
    return {Interval(literal->digits, precision),
            Interval(literal->exponent, precision) * log(Interval(10, precision))};
  }
  const Number number = expression.evaluate(bindings, context);
  const std::optional<ClosedForm> form = as_closed_form(number);
  if (!form || form->terms().empty()) return {enclose_number(number, precision), Interval(precision)};
  const Rational& exponent = form->terms().front().exponent;
  return {enclose(*form * ClosedForm::exp(-exponent), precision), Interval(exponent, precision)};
}

ClaimVerdict verdict_by_logarithm(const ClaimedValue& claim, const Interval& logarithm,
                                  const Bindings& bindings, const Rational& tolerance,
                                  const Context& context) {
  if (claim.approximation) {
    const Real limit{[&](Precision /*precision*/) { return exp(logarithm); }, {}};
    return Comparison({limit, {1, 1}}, tolerance, context).judge(claim, bindings);
  }
  const auto verdict = [&](int order) {
    return admits(claim.sign, order) ? ClaimVerdict::holds : ClaimVerdict::fails;
  };
  const auto [factor, exponent] =
      scaled_number(claim.expression, bindings, 2 * logarithm.precision(), context);
  if (!factor.is_bounded()) return ClaimVerdict::undecided;
  // A number with a logarithm is positive.
  if (mpfr_sgn(factor.upper()) <= 0) return verdict(1);
  if (factor.contains_zero()) return ClaimVerdict::undecided;
  const Interval claimed = log(factor) + exponent;
  return overlap(logarithm, claimed) ? ClaimVerdict::undecided
                                     : verdict(mpfr_cmp(logarithm.lower(), claimed.lower()));
}

Judgement judge_by_logarithm(const ClaimedValues& values, const Interval& logarithm, const Bindings& bindings,
                             const JudgeOptions& options, const Context& context) {
  const auto [lower, upper] = bounds_from_logarithm(logarithm, options.digits.value_or(default_digits));
  Judgement judgement{ClaimVerdict::holds, Field::text(fmt::format("from {} to {}", bound_field(lower).str(),
                                                                   bound_field(upper).str()))};
  for (const ClaimedValue& value : values) {
    const auto judge = [&] {
      return verdict_by_logarithm(value, logarithm, bindings, options.tolerance, context);
    };
    judgement.verdict = std::max(judgement.verdict, in_column(value.column, judge));
  }
  if (judgement.verdict == ClaimVerdict::undecided) judgement.remark = "no closer bounds are in reach";
  return judgement;
}

/// Gives nothing where the digits are out of reach.
std::optional<Plan<TrueValue>> plan_integral(const ClaimedValues& values, const Quantity& quantity,
                                             const Question& question, const JudgeOptions& options,
                                             const Context& context) {
  try {
    ClaimAccuracy accuracy = accuracy_of(values, options.digits);
    // A bound that the program wrote follows from the enclosure at its own number of digits.
    if (accuracy.only_bounds && !accuracy.asked_digits)
      accuracy.asked_digits = std::max(longest_literal(values), fewest_shown_digits);
    Plan<TrueValue> plan = plan_true_value(quantity, question, accuracy, context);
    return affordable(plan.cost, context) ? std::optional(std::move(plan)) : std::nullopt;
  } catch (const TooLargeError&) {
    return std::nullopt;
  }
}

Plan<Judgement> plan_limit_case(const ClaimedValues& values, const Quantity& quantity,
                                const Question& question, const JudgeOptions& options,
                                const Context& context) {
  const auto by_value = [=](const Plan<TrueValue>& truth, const Context& running) {
    return Case(truth.run(running), question.bindings(), "", options.tolerance, running).judge(values);
  };
  const std::optional<Plan<Interval>> logarithm = plan_asked_logarithm(quantity, question);
  if (!logarithm) {
    const Plan<TrueValue> truth =
        plan_true_value(quantity, question, accuracy_of(values, options.digits), context);
    return {truth.method, truth.cost, [=](const Context& running) { return by_value(truth, running); }};
  }
  const std::optional<Plan<TrueValue>> integral = plan_integral(values, quantity, question, options, context);
  return {logarithm->method, one_after_another(logarithm->cost, integral ? integral->cost : Cost()),
          [=](const Context& running) {
            Judgement bounded =
                judge_by_logarithm(values, logarithm->run(running), question.bindings(), options, running);
            const bool decided = bounded.verdict != ClaimVerdict::undecided;
            if (!integral || (decided && integral->cost.seconds > prompt_digits_seconds)) return bounded;
            Judgement closer = by_value(*integral, running);
            return decided && closer.verdict == ClaimVerdict::undecided ? bounded : closer;
          }};
}

/// Plans the judgement of one case, for one reading of the claimed values.
using CasePlanner = std::function<Plan<Judgement>(const ClaimedValues&, const Question&, const Context&)>;

Plan<Judgement> plan_each_case(const Claim& claim, const CasePlanner& plan_case, const Context& context) {
  const ParameterGrid grid = claim.cases(context);
  Cost cost;
  for (std::size_t index = 0; index < grid.size() && affordable(cost, context); ++index) {
    context.throw_if_stopped();
    const Question question = grid[index];
    for (const ClaimedValue& value : claim.values)
      in_column(value.column, [&] { value.expression.check_variables(question.bindings()); });
    cost = one_after_another(cost, plan_case(claim.values, question, context).cost);
  }
  return {"auto", cost, [=, &claim](const Context& running) {
            Judgement worst = judge_readings(claim.values, [&](const ClaimedValues& values) {
              return worst_over(grid, [&](const Question& question) {
                return plan_case(values, question, running).run(running);
              });
            });
            if (worst.verdict == ClaimVerdict::holds && grid.size() > 1)
              worst.remark = fmt::format("the last of {} cases", grid.size());
            return worst;
          }};
}

/// A decimal may have an exponent that is too large for a fraction.
Interval enclose_constant(const Expression& expression, const Bindings& bindings, const Context& context) {
  constexpr Precision precision = 256;
  const auto literal = expression.literal();
  if (!literal) return enclose_number(expression.evaluate(bindings, context), precision);
  const Interval digits(literal->digits, precision);
  const Interval scale = pow(Interval(10, precision), abs(Integer(literal->exponent)));
  return literal->exponent < 0 ? digits / scale : digits * scale;
}

Plan<Judgement> plan_remainder_case(const ClaimedValues& values, const Question& question,
                                    const Integer& from, const Context& context) {
  if (!question.army.empty() || question.coin)
    throw InputError("a remainder is known for a piece at a density, not for an army or a coin");
  if (question.attacked > 0) throw InputError(no_remainder_for_attacks);
  const ClaimedValue& value = values.front();
  const Interval claimed = in_column(
      value.column, [&] { return enclose_constant(value.expression, question.bindings(), context); });
  const RemainderQuestion asked{
      {family_of(question), question.piece, question.model}, question.order, question.n_class, from};
  const int digits = std::max(longest_literal(values), remainder_digits);
  return then(plan_remainder(asked, claimed, context), [=](const RemainderBounds& least) -> Judgement {
    const std::string upper = round_ends(least.constant, digits).second.str();
    if (mpfr_lessequal_p(least.constant.upper(), claimed.lower()) != 0)
      return {ClaimVerdict::holds, Field::text("at most " + upper)};
    const std::string lower = round_ends(least.constant, digits + 2).first.str();
    if (mpfr_greater_p(least.constant.lower(), claimed.upper()) != 0) {
      return {ClaimVerdict::fails, Field::text("at least " + lower),
              least.worst_side ? "n = " + to_text(*least.worst_side) : ""};
    }
    return {ClaimVerdict::undecided, Field::text(fmt::format("from {} to {}", lower, upper)), "",
            "no closer bounds are in reach"};
  });
}

}  // namespace

Plan<Judgement> plan_limit_judgement(const Claim& claim, JudgeOptions options, const Context& context) {
  // An enclosure must be as narrow as an inequality's right side is long.
  if (accuracy_of(claim.values, {}).only_bounds &&
      longest_literal(claim.values) > options.digits.value_or(default_digits))
    options.digits = longest_literal(claim.values);
  const Quantity& quantity = *claim.quantity;
  const ParameterGrid grid = claim.cases(context);
  bool any_logarithm = false;
  for (std::size_t index = 0; index < grid.size() && !any_logarithm && !claim.every_density; ++index) {
    context.throw_if_stopped();
    any_logarithm = plan_asked_logarithm(quantity, grid[index]).has_value();
  }
  if (!any_logarithm) return plan_judgement(claim, options, context);
  const auto plan_case = [options, &quantity](const ClaimedValues& values, const Question& question,
                                              const Context& planning) {
    return plan_limit_case(values, quantity, question, options, planning);
  };
  return plan_each_case(claim, plan_case, context);
}

Judgement judge_limit(const std::vector<ClaimedValue>& claimed, const Quantity& quantity,
                      const Question& question, const JudgeOptions& options, const Context& context) {
  return judge_readings(claimed, [&](const ClaimedValues& values) {
    return execute(plan_limit_case(values, quantity, question, options, context), context, "the claim");
  });
}

Plan<Judgement> plan_remainder_judgement(const Claim& claim, const Integer& from, const Context& context) {
  const auto plan_case = [from](const ClaimedValues& values, const Question& question,
                                const Context& planning) {
    return plan_remainder_case(values, question, from, planning);
  };
  return plan_each_case(claim, plan_case, context);
}

Field bound_field(const LimitBound& bound) {
  const auto* const decimal = std::get_if<Decimal>(&bound);
  return decimal != nullptr ? Field::decimal(*decimal) : Field::closed_form(std::get<ClosedForm>(bound));
}

}  // namespace safesquares::claims
