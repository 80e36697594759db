#include "questions/paper/checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>

#include "base/integers.hpp"
#include "base/text.hpp"
#include "language/asymptotic.hpp"
#include "language/formula_limit.hpp"
#include "language/range.hpp"
#include "questions/claims/one_case.hpp"
#include "questions/claims/proof.hpp"
#include "questions/paper/quantities.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::paper {
namespace {

using claims::Sign;

/// A fraction with more characters is shown as a decimal.
constexpr std::size_t max_shown_fraction = 24;
/// Each digit of a limit that is an integral is expensive.
constexpr int max_integral_digits = 19;
/// A check is extended to every n only if the proof ends by this n, since each of its values is computed.
constexpr int max_n_of_proof = 100;

/// Writes the number in the language of expressions.
std::string exact_text(const Number& value) {
  if (const auto* fraction = std::get_if<Rational>(&value)) return fraction->str();
  if (const std::optional<ClosedForm> form = as_closed_form(value)) return form->str();
  throw asymptotics::BeyondRules("a formula in a number that is known only by its digits");
}

std::string shown_value(const Number& value, const Context& context) {
  if (std::holds_alternative<ExpQuotient>(value) && as_closed_form(value)) return exact_text(value);
  const auto* fraction = std::get_if<Rational>(&value);
  if (fraction != nullptr && fraction->str().size() <= max_shown_fraction) return fraction->str();
  return round_real(real_of(value), shown_digits, context).str();
}

struct SideValue {
  Number value;
  /// This is set for a lone number with a point or %, which claims only its own digits.
  std::optional<claims::ClaimedValue> digits;
  std::string shown;
};

class SideReader {
 public:
  SideReader(const Instance& instance, const Context& context, std::vector<std::string>& steps)
      : instance_(instance), context_(context), steps_(steps) {}

  SideValue read(std::string text) {
    // The innermost brackets are replaced first.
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

bool related(const SideValue& left, Sign sign, const SideValue& right, const Context& context) {
  // A comparison is sparing only with the digits of its true value, so an integral must stand there.
  if (std::holds_alternative<Real>(right.value) && !std::holds_alternative<Real>(left.value) && !left.digits)
    return related(right, mirrored(sign), left, context);
  claims::TrueValue truth{left.value};
  if (std::holds_alternative<Real>(left.value)) truth.digits = {shown_digits, max_integral_digits};
  claims::Comparison comparison(std::move(truth), 0, context);
  const ClaimVerdict verdict = sign == Sign::equal && right.digits ? comparison.judge(*right.digits, {})
                                                                   : comparison.judge(sign, right.value);
  if (verdict == ClaimVerdict::undecided)
    throw TooLargeError("two sides of a statement are too close to tell apart");
  return verdict == ClaimVerdict::holds;
}

CaseResult decide(const Relation& relation, const Instance& instance, const Context& context) {
  constexpr std::array denials{"is not below", "exceeds", "against", "is below", "is not above"};
  CaseResult result{instance.label};
  SideReader reader(instance, context, result.steps);
  try {
    SideValue left = reader.read(relation.sides.front());
    result.values = left.shown;
    result.first_side = left.value;
    for (std::size_t i = 0; i < relation.signs.size() && result.holds; ++i) {
      const Sign sign = relation.signs[i];
      SideValue right = reader.read(relation.sides[i + 1]);
      result.holds = related(left, sign, right, context);
      if (!result.holds) {
        result.values =
            fmt::format("{} {} {}", left.shown, denials.at(static_cast<std::size_t>(sign)), right.shown);
      } else if (sign != Sign::equal || right.shown != left.shown) {
        result.values += fmt::format(" {} {}", to_string(sign), right.shown);
      }
      left = std::move(right);
    }
  } catch (const asymptotics::BeyondRules&) {
    throw;
  } catch (const InputError& error) {
    return {instance.label, false, fmt::format("a side has no value ({})", error.what())};
  }
  return result;
}

/// Makes an instance for each outer instance and each value of the loop.
std::vector<Instance> spread(const std::vector<Instance>& outer, const Loop& loop, const Context& context) {
  std::vector<Instance> instances;
  for (const Instance& instance : outer) {
    if (loop.variable == "piece") {
      for (const std::string_view name : split(loop.values, ',')) {
        const std::string piece(trim(name));
        instances.push_back({instance.bindings, piece, claims::join_labels(instance.label, piece)});
      }
      continue;
    }
    for (const Rational& value : ValueList::parse(loop.values).rationals(instance.bindings, context)) {
      Instance& inner = instances.emplace_back(instance);
      inner.bindings[loop.variable] = value;
      inner.label = claims::join_labels(inner.label, fmt::format("{} = {}", loop.variable, value.str()));
    }
  }
  return instances;
}

/// A case without a board has no cells.
Integer cells_of(const Instance& instance) {
  const auto n = instance.bindings.find("n");
  if (n == instance.bindings.end()) return 0;
  return power(floor_of(n->second), to_int64(floor_of(instance.bindings.at("k"))));
}

/// Names the values of a loop over n, with its last range continued without end.
std::string endless_range_text(std::string_view loop, const Integer& first, const Integer& step) {
  const std::size_t comma = loop.rfind(',');
  const std::string before =
      comma == std::string_view::npos ? "" : fmt::format("n = {} and ", loop.substr(0, comma));
  if (step > 2) return fmt::format("{}every n = {}..:{}", before, to_text(first), to_text(step));
  const std::string_view parity = first % 2 == 0 ? "even " : "odd ";
  return fmt::format("{}every {}n >= {}", before, step == 1 ? "" : parity, to_text(first));
}

/// Puts each quantity's formula in its place. The instance has no n. Gives nothing where no short proof is
/// known.
std::optional<claims::ProofForAllN> short_proof(const Relation& relation, const Instance& instance,
                                                const claims::OpenRange& range, const Context& context) {
  std::vector<claims::FunctionOfN> sides;
  std::map<std::string, claims::FunctionOfN> formulas;
  for (const std::string& side : relation.sides) {
    for (std::size_t open = side.find('['); open != std::string::npos; open = side.find('[', open + 1)) {
      const std::string bracket = side.substr(open, side.find(']', open) + 1 - open);
      if (formulas.contains(bracket)) continue;
      const std::vector<FormulaRow> rows =
          measure_for_all_n(bracket.substr(1, bracket.size() - 2), instance, context);
      if (rows.empty()) return std::nullopt;
      formulas[bracket] = claims::function_of(rows);
    }
  }
  sides.reserve(relation.sides.size());
  claims::ProofForAllN proof(range, context);
  for (const std::string& side : relation.sides) {
    sides.push_back(claims::substitute(side, formulas, instance.bindings, context));
    const std::size_t last = sides.size() - 1;
    if (last > 0 && !proof.require(sides[last - 1], relation.signs[last - 1], sides[last], instance.bindings))
      return std::nullopt;
  }
  if (proof.n_at(proof.length().value() - 1) > max_n_of_proof) return std::nullopt;
  return proof;
}

/// Goes on past the end of the check's range of n, for as long as it takes to prove it for every n.
void extend_to_all_n(CheckResult& result, const Context& context) {
  const Check& check = *result.check;
  const auto n_loop = std::ranges::find(check.loops, "n", &Loop::variable);
  if (n_loop == check.loops.end() || !check.conditions.empty()) return;
  std::vector<Instance> instances(1);
  for (const Loop& loop : check.loops) {
    if (loop.variable != "piece" && ValueList::parse(loop.values).uses("n")) return;
    if (loop.variable != "n") instances = spread(instances, loop, context);
  }

  const ValueList last_range = ValueList::parse(split_outside_brackets(n_loop->values, ",").back());
  const std::vector<Integer> tried = last_range.integers(instances.front().bindings, context);
  if (tried.size() < 2 || tried[1] <= tried[0]) return;
  const claims::OpenRange range{tried[0], tried[1] - tried[0]};
  for (const Instance& instance : instances) {
    const std::vector<Integer> own = last_range.integers(instance.bindings, context);
    if (own.size() < 2 || own[0] != tried[0] || own[1] != tried[1]) return;
    const auto test = [&](const Integer& n, double& /*seconds*/) {
      if (std::ranges::count(own, n) == 0)
        result.cases.push_back(
            decide(check.claim, spread({instance}, {"n", to_text(n)}, context).front(), context));
      return std::optional(result.holds() ? ClaimVerdict::holds : ClaimVerdict::fails);
    };
    auto proof = short_proof(check.claim, instance, range, context);
    if (!proof || proof->run({test}).kind != claims::ProofResult::Kind::proven) return;
  }
  result.proven_for = endless_range_text(n_loop->values, range.first, range.step);
}

}  // namespace

CheckResult run_check(const Check& check, const Context& context) {
  std::vector<Instance> instances(1);
  for (const Loop& loop : check.loops) instances = spread(instances, loop, context);
  std::vector<std::pair<Integer, std::size_t>> order;
  order.reserve(instances.size());
  for (const Instance& instance : instances) order.emplace_back(cells_of(instance), order.size());
  std::ranges::sort(order);

  CheckResult result{&check};
  for (const auto& entry : order) {
    context.throw_if_stopped();
    const Instance& instance = instances[entry.second];
    const auto met = [&](const Relation& condition) { return decide(condition, instance, context).holds; };
    if (!std::ranges::all_of(check.conditions, met)) continue;
    result.cases.push_back(decide(check.claim, instance, context));
    if (!result.holds()) break;
  }
  if (result.cases.empty()) throw InputError(in_quotes(check.written.front()) + " leaves no case to try");
  if (result.holds()) extend_to_all_n(result, context);
  return result;
}

}  // namespace safesquares::paper
