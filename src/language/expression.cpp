#include "language/expression.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/integers.hpp"
#include "base/text.hpp"
#include "language/tree.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

std::optional<Literal> signed_literal(const Expression::Tree& tree, const syntax::Node& node) {
  const bool negative = node.operation == syntax::Operation::negate;
  const syntax::Node& leaf = negative ? node.operands.front() : node;
  if (leaf.operation != syntax::Operation::literal) return std::nullopt;
  Literal literal = tree.literals[leaf.index];
  if (negative) literal.digits = -literal.digits;
  return literal;
}

std::string variable_advice(std::string_view name, const Bindings& bindings) {
  if (name == "N" && bindings.contains("n")) return "write n for the side, or n^k for the number of cells";
  std::string advice = "use only numbers";
  for (const auto& binding : bindings) advice += ", " + binding.first;
  return advice + ", e, Pi and functions such as floor, binomial and sum";
}

}  // namespace

Expression Expression::parse(std::string_view text) {
  Expression expression;
  expression.tree_ = std::make_shared<const Tree>(parse_tree(text));
  return expression;
}

std::optional<Expression> Expression::other_reading() const {
  // The next subset of the ambiguities, in increasing order.
  const unsigned next = (tree_->reading - tree_->ambiguities) & tree_->ambiguities;
  if (next == 0) return std::nullopt;
  Tree tree = parse_tree(tree_->text, next);
  tree.text = tree_->text;
  tree.ambiguities = tree_->ambiguities;
  Expression other;
  other.tree_ = std::make_shared<const Tree>(std::move(tree));
  return other;
}

std::string Expression::str() const { return print_tree(*tree_); }

bool Expression::uses(std::string_view variable) const {
  return std::any_of(tree_->variables.begin(), tree_->variables.end(),
                     [&](const syntax::Variable& known) { return known.free && known.name == variable; });
}

void Expression::check_variables(const Bindings& bindings) const {
  for (const syntax::Variable& variable : tree_->variables) {
    if (!variable.free || variable.names_imaginary_unit() || bindings.contains(variable.name)) continue;
    const std::string advice = variable_advice(variable.name, bindings);
    const std::string name = in_quotes(variable.name);
    if (name == tree_->quoted) throw InputError(fmt::format("{} has no value here; {}", name, advice));
    throw InputError(fmt::format("{} in {} has no value here; {}", name, tree_->quoted, advice));
  }
}

void Expression::check_unambiguous() const {
  if (!tree_->uses_e || tree_->scientific.empty()) return;
  throw InputError(
      fmt::format("{} in {} is ambiguous beside e or exp; put spaces around + and -, or write a power of 10",
                  tree_->scientific, tree_->quoted));
}

void Expression::check_readings_agree(const Bindings& bindings, const Context& context) const {
  for (auto other = other_reading(); other; other = other->other_reading()) {
    try {
      if (exactly_equal(evaluate(bindings, context), other->evaluate(bindings, context)) == true) continue;
    } catch (const InputError&) {
      // A reading that has no value cannot be the one that was meant.
      continue;
    }
    throw InputError(fmt::format("{} is ambiguous; write {} or {}", tree_->quoted, in_quotes(str()),
                                 in_quotes(other->str())));
  }
}

std::optional<Literal> Expression::literal() const { return signed_literal(*tree_, tree_->root); }

std::optional<std::pair<Integer, Integer>> Expression::written_fraction() const {
  const syntax::Node& root = tree_->root;
  if (root.operation != syntax::Operation::multiply || root.operands.size() != 2 ||
      root.operands[1].operation != syntax::Operation::reciprocal) {
    return std::nullopt;
  }
  auto top = signed_literal(*tree_, root.operands[0]);
  auto bottom = signed_literal(*tree_, root.operands[1].operands.front());
  if (!top || !bottom || top->approximate || bottom->approximate || bottom->digits <= 0) return std::nullopt;
  return std::pair(std::move(top->digits), std::move(bottom->digits));
}

Number Expression::evaluate(const Bindings& bindings, const Context& context) const {
  check_variables(bindings);
  return evaluate_tree(tree_, bindings, context);
}

double Expression::seconds_to_evaluate(const Bindings& bindings, const Context& context) const {
  check_variables(bindings);
  return seconds_of_tree(*tree_, bindings, context);
}

Rational Expression::rational(const Bindings& bindings, const Context& context) const {
  Number value = evaluate(bindings, context);
  check_readings_agree(bindings, context);
  if (auto* rational = std::get_if<Rational>(&value)) return std::move(*rational);
  throw InputError(fmt::format("{} is not a fraction; round it with floor(...) or ceil(...)", tree_->quoted));
}

Integer Expression::integer(const Bindings& bindings, const Context& context) const {
  const Rational value = rational(bindings, context);
  if (is_whole(value)) return numerator(value);
  throw InputError(fmt::format("{} is {}/{}, not a whole number; round it with floor(...) or ceil(...)",
                               tree_->quoted, brief(numerator(value)), brief(denominator(value))));
}

}  // namespace safesquares
