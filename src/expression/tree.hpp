// A parsed expression, and the limits of the language.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "expression/expression.hpp"

namespace safesquares {
namespace syntax {

/// Bounds the recursion of the parser and the evaluator. Flat sums and products do not nest.
inline constexpr int max_nesting = 100;
/// Numbers, variables and operations in one text.
inline constexpr std::size_t max_nodes = 5'000'000;
/// Of a computed numerator or denominator. A longer text may reach twice its own length.
inline constexpr double max_digits = 2e7;
/// Run by all the sums and products of one evaluation.
inline constexpr std::int64_t max_terms = 2'000'000;

enum class Operation : std::uint8_t {
  literal,
  variable,
  e,
  negate,
  reciprocal,
  add,
  multiply,
  power,
  exp,
  sqrt,
  floor,
  ceil,
  factorial,
  binomial,
  sum,
  prod,
};

struct Node {
  Operation operation = Operation::literal;
  /// Into `literals`; for a variable, a sum or a product, into `variables`.
  std::size_t index = 0;
  /// Of a sum or product: first, last and term.
  std::vector<Node> operands;
};

struct Variable {
  std::string name;
  /// False for the index of a sum or product.
  bool free = true;
};

}  // namespace syntax

struct Expression::Tree {
  syntax::Node root;
  std::vector<Literal> literals;
  std::vector<syntax::Variable> variables;
  /// The text as messages show it, and its length.
  std::string quoted;
  std::size_t length = 0;
  bool uses_e = false;
  /// The first literal in scientific notation, as messages show it.
  std::string scientific;
};

Expression::Tree parse_tree(std::string_view text);
Number evaluate_tree(const std::shared_ptr<const Expression::Tree>& tree, const Bindings& bindings,
                     const Context& context);
double seconds_of_tree(const Expression::Tree& tree, const Bindings& bindings, const Context& context);

}  // namespace safesquares
