#include "questions/claims/true_value.hpp"

namespace safesquares::claims {
namespace {

/// A slower fraction is formed only after its digits have failed to refute the claim.
constexpr double quick_fraction_seconds = 1;
/// How long to spend on more digits of an integral than a claim spells out, in the hope of refuting it.
constexpr double refutation_seconds = 2;
constexpr int usual_integral_digits = 8;

/// Empty where the fraction is out of reach. Its digits may still refute a claim.
std::optional<Plan<Value>> affordable_fraction(const Quantity& quantity, const Question& question,
                                               const Context& context) {
  try {
    Plan<Value> plan = quantity.plan(question, {.exact = true}, context);
    if (affordable(plan.cost, context)) return plan;
    return std::nullopt;
  } catch (const TooLargeError&) {
    return std::nullopt;
  }
}

Value with_fraction_from(const Plan<Value>& exact, const Value& value, const Context& context) {
  if (value.is_exact()) return value;
  Real real = value.real();
  real.exact = [exact, context] { return *exact.run(context).fraction(); };
  return Value(std::move(real));
}

}  // namespace

DigitsToTry digits_to_try(const Quantity& quantity, const Question& question, ClaimAccuracy accuracy,
                          const Context& context) {
  const Reach reach = quantity.reach ? quantity.reach(question) : Reach();
  // A few digits to spare let the first enclosure decide nearly always.
  const int ample = accuracy.claimed_digits + 3;
  if (!reach.most_digits) return {std::max(ample, accuracy.asked_digits.value_or(default_digits))};

  // Each digit of an integral is expensive, and its enclosures already have some to spare.
  const int usual =
      accuracy.exact ? reach.default_digits : std::min(reach.default_digits, usual_integral_digits);
  const int wanted = std::max(accuracy.claimed_digits, accuracy.asked_digits.value_or(usual));
  const int first = std::max(1, std::min(*reach.most_digits, wanted));
  int most = std::max(first, std::min(*reach.most_digits, ample));
  while (most < *reach.most_digits) {
    const int more = std::min(*reach.most_digits, most + 1 + most / 4);
    if (quantity.plan(question, {.digits = more}, context).cost.seconds > refutation_seconds) break;
    most = more;
  }
  return {first, most};
}

Plan<Value> plan_true_value(const Quantity& quantity, const Question& question, bool exact, int digits,
                            const Context& context) {
  const auto fraction =
      exact && quantity.has_cheaper_digits ? affordable_fraction(quantity, question, context) : std::nullopt;
  if (fraction && fraction->cost.seconds < quick_fraction_seconds) return *fraction;
  Plan<Value> plan = quantity.plan(question, {.digits = digits}, context);
  if (!fraction) return plan;
  return {plan.method,
          {plan.cost.seconds + fraction->cost.seconds, std::max(plan.cost.bytes, fraction->cost.bytes)},
          [=](const Context& running) { return with_fraction_from(*fraction, plan.run(running), running); }};
}

Value with_fraction_on_request(const Value& value, const Quantity& quantity, const Question& question,
                               const Context& context) {
  if (value.is_exact() || !quantity.has_cheaper_digits) return value;
  const auto fraction = affordable_fraction(quantity, question, context);
  return fraction ? with_fraction_from(*fraction, value, context) : value;
}

}  // namespace safesquares::claims
