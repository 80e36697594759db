#include "questions/paper/relation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "language/asymptotic.hpp"
#include "language/formula_limit.hpp"
#include "questions/claims/comparison.hpp"

namespace safesquares::paper {
namespace {

constexpr int shown_digits = 6;
constexpr std::size_t longest_shown_fraction = 24;

/// In the language of expressions.
std::string exact_text(const Number& value) {
  if (const auto* fraction = std::get_if<Rational>(&value)) return fraction->str();
  if (const std::optional<ClosedForm> form = as_closed_form(value)) return form->str();
  throw asymptotics::BeyondRules("a formula in a number that is known only by its digits");
}

std::string shown_value(const Number& value, const Context& context) {
  if (std::holds_alternative<ExpQuotient>(value) && as_closed_form(value)) return exact_text(value);
  const auto* fraction = std::get_if<Rational>(&value);
  if (fraction != nullptr && fraction->str().size() <= longest_shown_fraction) return fraction->str();
  return round_real(real_of(value), shown_digits, context).str();
}

struct SideValue {
  Number value;
  /// Set for a lone number with a point or %, which claims only its own digits.
  std::optional<claims::ClaimedValue> digits;
  std::string shown;
};

class SideReader {
 public:
  SideReader(const Instance& instance, const Context& context, std::vector<std::string>& steps)
      : instance_(instance), context_(context), steps_(steps) {}

  SideValue read(std::string text) {
    // Innermost brackets first.
    for (std::size_t open = text.rfind('['); open != std::string::npos; open = text.rfind('[')) {
      const std::size_t close = text.find(']', open);
      if (close == std::string::npos) throw InputError(in_quotes(text) + " lacks a ]");
      const Number value = bracketed(std::string_view(text).substr(open + 1, close - open - 1));
      if (open == 0 && close + 1 == text.size()) return {value, {}, shown_value(value, context_)};
      text.replace(open, close + 1 - open, "(" + exact_text(value) + ")");
    }
    const claims::ClaimedValue claim = claims::ClaimedValue::parse(text);
    const Number value = claim.expression.evaluate(instance_.bindings, context_);
    if (claim.approximation) return {value, claim, text};
    return {value, {}, shown_value(value, context_)};
  }

 private:
  Number bracketed(std::string_view text) {
    constexpr std::string_view limit_word = "lim ";
    if (!text.starts_with(limit_word)) return measure(text, instance_, context_);
    asymptotics::FormulaLimit limit =
        asymptotics::formula_limit(text.substr(limit_word.size()), instance_.bindings);
    steps_.insert(steps_.end(), limit.steps.begin(), limit.steps.end());
    return to_number(std::move(limit.value));
  }

  const Instance& instance_;
  const Context& context_;
  std::vector<std::string>& steps_;
};

/// The sign of left - right.
int order_of(const Number& left, const Number& right) {
  const auto* first = std::get_if<Rational>(&left);
  const auto* second = std::get_if<Rational>(&right);
  if (first && second) return first->compare(*second);
  if (exactly_equal(left, right).value_or(false)) return 0;
  // A limit that is an integral grows expensive with its digits.
  const bool exact = !std::holds_alternative<Real>(left) && !std::holds_alternative<Real>(right);
  for (Precision precision = 64; precision <= (exact ? 1 << 16 : 128); precision *= 2) {
    const Interval difference = enclose_number(left, precision) - enclose_number(right, precision);
    if (difference.is_bounded() && !difference.contains_zero()) return mpfr_sgn(difference.lower());
  }
  throw TooLargeError("two sides of a statement are too close to tell apart");
}

bool related(const SideValue& left, std::string_view sign, const SideValue& right, const Context& context) {
  if (sign == "=" && right.digits) {
    const std::optional<ClosedForm> form = as_closed_form(left.value);
    claims::Comparison comparison(form ? Value(*form) : Value(real_of(left.value)), {}, 0, context);
    return comparison.judge(*right.digits, {}) == ClaimVerdict::holds;
  }
  const int order = order_of(left.value, right.value);
  return order == 0 ? sign != "<" : order < 0 && sign != "=";
}

}  // namespace

Decision decide(const Relation& relation, const Instance& instance, const Context& context) {
  Decision decision;
  SideReader reader(instance, context, decision.steps);
  try {
    SideValue left = reader.read(relation.sides.front());
    decision.values = left.shown;
    for (std::size_t i = 0; i < relation.signs.size(); ++i) {
      const std::string& sign = relation.signs[i];
      SideValue right = reader.read(relation.sides[i + 1]);
      if (!related(left, sign, right, context)) {
        std::string_view discord = "against";
        if (sign != "=") discord = sign == "<" ? "is not below" : "exceeds";
        return {false, fmt::format("{} {} {}", left.shown, discord, right.shown), std::move(decision.steps)};
      }
      if (sign != "=" || right.shown != left.shown)
        decision.values += fmt::format(" {} {}", sign, right.shown);
      left = std::move(right);
    }
  } catch (const asymptotics::BeyondRules&) {
    throw;
  } catch (const InputError& error) {
    return {false, fmt::format("a side has no value ({})", error.what()), {}};
  }
  return decision;
}

}  // namespace safesquares::paper
