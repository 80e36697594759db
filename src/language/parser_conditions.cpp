// Definitions, cases and conditions.
#include <algorithm>
#include <array>
#include <string>

#include "language/parser.hpp"

namespace safesquares::syntax {
namespace {

constexpr auto relations = std::to_array<std::string_view>({"<", "<=", "=", "≡", "!=", ">=", ">"});

template <typename Wanted>
bool skip(Lexer& lexer, Wanted wanted) {
  if (!lexer.at(wanted)) return false;
  lexer.advance();
  return true;
}

/// As a(n) =, T(n,k) =, a_n =, a[n_] := and Maple's a := n ->.
bool skip_left_side(Lexer& lexer) {
  const bool subscript = lexer.token().text.find('_') != std::string_view::npos;
  if (!skip(lexer, Token::Kind::name)) return false;
  const std::string_view closer = closer_of(lexer);
  if (closer.empty() && skip(lexer, ":=")) return skip(lexer, Token::Kind::name) && skip(lexer, "->");
  if (closer.empty()) return subscript && skip(lexer, "=");
  do {
    lexer.advance();
  } while (skip(lexer, Token::Kind::name) && lexer.at(","));
  return skip(lexer, closer) && (skip(lexer, "=") || skip(lexer, ":="));
}

bool is_signed_literal(const Node& node) {
  return (node.operation == Operation::negate ? node.operands.front() : node).operation == Operation::literal;
}

}  // namespace

bool Parser::skip_definition() {
  Lexer ahead = lexer_;
  return skip_left_side(ahead) && skip_left_side(lexer_);
}

/// As "n for n >= 2", "n, n >= 2", "n if n is even, otherwise 0", and the rows of LaTeX's cases.
Node Parser::cases() {
  std::vector<Node> operands;
  for (bool otherwise = false;;) {
    Node value = sum();
    const Lexer after_value = lexer_;
    const bool comma = !lexer_.precedes("0123456789") && unknown_function_.empty() && accept(",");
    const bool column = accept("&");
    const bool keyword = accept("if") || accept("for") || accept("when");
    if (accept("otherwise") || accept("else") || !(comma || column || keyword)) {
      if (!operands.empty() && !otherwise && lexer_.token().offset == after_value.token().offset)
        unexpected("'if' or 'otherwise'");
      operands.push_back(std::move(value));
      return join(Operation::cases, std::move(operands));
    }
    operands.push_back(condition());
    const Operation test = operands.back().operation;
    if (!keyword && !is_comparison(test) && test != Operation::cases)
      after_value.fail("expected one value, or a condition such as n >= 2");
    operands.push_back(std::move(value));
    bool more = accept(",");
    while (accept(";")) more = true;
    otherwise = accept("otherwise") || accept("else");
    if (!otherwise && (!more || at("end") || lexer_.at(Token::Kind::end)))
      return join(Operation::cases, std::move(operands));
    skip_definition();
  }
}

Node Parser::condition() {
  Node first = conjunction();
  if (!at("or")) return first;
  Node any = make(Operation::cases, std::move(first), constant(1));
  while (accept("or")) {
    any.operands.push_back(conjunction());
    any.operands.push_back(constant(1));
  }
  any.operands.push_back(constant(0));
  return any;
}

Node Parser::conjunction() {
  std::vector<Node> parts;
  do {
    parts.push_back(accept("not") ? make(Operation::equal, comparison(), constant(0)) : comparison());
  } while (accept("and"));
  if (parts.size() == 1) return std::move(parts.front());
  Node all = make(Operation::cases);
  for (Node& part : parts) {
    all.operands.push_back(make(Operation::equal, std::move(part), constant(0)));
    all.operands.push_back(constant(0));
  }
  all.operands.push_back(constant(1));
  return all;
}

Node Parser::comparison() {
  if (const bool odd = at("odd"); accept("odd") || accept("even")) return has_parity(sum(), odd);
  Node left = sum();
  const bool says_is = accept("is");
  if (const bool odd = at("odd"); accept("odd") || accept("even")) return has_parity(std::move(left), odd);
  if (says_is) unexpected("'even' or 'odd'");
  const auto at_relation = [&] {
    return std::ranges::any_of(relations, [&](auto sign) { return lexer_.at(sign); });
  };
  if (!at_relation()) return left;
  // 1 < n < 5 is (1 < n)(n < 5).
  std::vector<Node> links;
  while (at_relation()) {
    const std::string sign(lexer_.token().text);
    lexer_.advance();
    Node right = sum();
    Node next = at_relation() ? copy(right) : Node();
    links.push_back(relation(sign, std::exchange(left, std::move(next)), std::move(right)));
  }
  if (links.size() == 1) return std::move(links.front());
  return make(Operation::equal, join(Operation::multiply, std::move(links)), constant(1));
}

Node Parser::relation(std::string_view sign, Node left, Node right) {
  if (sign.starts_with('>')) std::swap(left, right);
  if (sign == "<" || sign == ">") return make(Operation::less, std::move(left), std::move(right));
  if (sign == "<=" || sign == ">=") return make(Operation::less_or_equal, std::move(left), std::move(right));
  std::optional<Node> modulus;
  if (accept("pmod")) {
    modulus = power();
  } else if (accept("(mod")) {
    modulus = sum();
    expect(")");
  } else if (right.operation == Operation::mod &&
             (sign == "≡" || std::ranges::all_of(right.operands, is_signed_literal))) {
    // n = 1 mod 3 is a congruence too.
    modulus = std::move(right.operands[1]);
    right = Node(std::move(right.operands[0]));
  }
  if (modulus) {
    Node difference = make(Operation::add, std::move(left), make(Operation::negate, std::move(right)));
    left = make(Operation::mod, std::move(difference), *std::move(modulus));
    right = constant(0);
  }
  return make(sign == "!=" ? Operation::not_equal : Operation::equal, std::move(left), std::move(right));
}

Node Parser::has_parity(Node value, bool odd) {
  return make(Operation::equal, make(Operation::mod, std::move(value), constant(2)), constant(odd ? 1 : 0));
}

/// GP's [7, 8, 9][n], after the first entry.
Node Parser::table_entry(Node first) {
  std::vector<Node> entries;
  entries.push_back(std::move(first));
  while (accept(",")) entries.push_back(sum());
  expect("]");
  if (!accept("[")) lexer_.fail("a list needs an index, as in [7, 8][n%2 + 1]");
  const Node index = sum();
  expect("]");
  Node choice = make(Operation::cases);
  for (int place = 1; Node & entry : entries) {
    choice.operands.push_back(make(Operation::equal, copy(index), constant(place++)));
    choice.operands.push_back(std::move(entry));
  }
  return choice;
}

}  // namespace safesquares::syntax
