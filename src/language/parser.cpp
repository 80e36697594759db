#include "language/parser.hpp"

#include <fmt/format.h>

#include <array>

#include "base/text.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace syntax {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::string_view misplaced_percent = "% may only follow a lone number, or stand between two values";
/// Each remainder or whole quotient nests what stands before it.
constexpr int max_remainders_in_a_row = 4;

}  // namespace

std::string_view closer_of(const Lexer& lexer) {
  static constexpr auto brackets = std::to_array<std::array<std::string_view, 2>>(
      {{"(", ")"}, {"[", "]"}, {"{", "}"}, {"⌊", "⌋"}, {"⌈", "⌉"}});
  for (const auto& [opener, closer] : brackets) {
    if (lexer.at(opener)) return closer;
  }
  return {};
}

Parser::Parser(std::string_view text, unsigned reading) : text_(text), lexer_(text) {
  tree_.reading = reading;
  tree_.quoted = in_quotes(text);
  tree_.length = text.size();
}

Expression::Tree Parser::parse() && {
  const bool defines = skip_definition();
  tree_.root = cases();
  const Node& root = tree_.root.operation == Operation::negate ? tree_.root.operands.front() : tree_.root;
  const bool lone_number = root.operation == Operation::literal;
  if (lone_number && accept("%")) {
    tree_.literals.front().exponent -= 2;
    tree_.literals.front().approximate = true;
    if (!lexer_.at(Token::Kind::end)) lexer_.fail(misplaced_percent);
  } else if (defines || !lone_number) {
    // In "a(n) = 5." the point ends the sentence.
    if (lone_number && tree_.literals.front().exponent == 0) tree_.literals.front().approximate = false;
    if (!accept(".")) accept(";");
  }
  if (!lexer_.at(Token::Kind::end)) unexpected("an operator");
  if (tree_.ambiguities != 0) tree_.text = text_;
  return std::move(tree_);
}

void Parser::count_node() {
  if (++nodes_ > max_nodes)
    throw TooLargeError(fmt::format("{} has more than {} numbers and operations", tree_.quoted, max_nodes));
}

Node Parser::join(Operation operation, std::vector<Node> operands) {
  if (operands.size() == 1) return std::move(operands.front());
  Node node = make(operation);
  node.operands = std::move(operands);
  return node;
}

Node Parser::copy(const Node& node) {
  Node twin = make(node.operation);
  twin.index = node.index;
  for (const Node& operand : node.operands) twin.operands.push_back(copy(operand));
  return twin;
}

Node Parser::constant(int value) {
  Node node = make(Operation::literal);
  node.index = tree_.literals.size();
  tree_.literals.push_back({value});
  return node;
}

Node Parser::negated_if(bool negative, Node node) {
  if (!negative) return node;
  return make(Operation::negate, std::move(node));
}

Node Parser::divided(Node top, Node bottom) {
  return make(Operation::multiply, std::move(top), make(Operation::reciprocal, std::move(bottom)));
}

bool Parser::second_reading(Ambiguity ambiguity) {
  tree_.ambiguities |= ambiguity;
  return (tree_.reading & ambiguity) != 0;
}

bool Parser::at(std::string_view text) const {
  return lexer_.token().text == text && (lexer_.at(Token::Kind::symbol) || at_keyword());
}

bool Parser::accept(std::string_view text) {
  if (!at(text)) return false;
  lexer_.advance();
  return true;
}

void Parser::expect(std::string_view text) {
  if (!accept(text)) unexpected(fmt::format("'{}'", text));
}

void Parser::unexpected(std::string_view wanted) const {
  if (at(",") && !unknown_function_.empty()) lexer_.fail(unknown_function_ + " is not a known function");
  if (at(",") && lexer_.follows(decimal_digits) && lexer_.precedes(decimal_digits))
    lexer_.fail("unexpected comma; write decimals with a point, and no thousands separators");
  if (at("%")) lexer_.fail(misplaced_percent);
  if (at("=") && depth_ == 0) lexer_.fail("give one value, with nothing but a name such as a(n) before =");
  lexer_.fail(fmt::format("expected {}", wanted));
}

bool Parser::at_factor() const {
  if (lexer_.at(Token::Kind::name)) return !at_keyword();
  return lexer_.at(Token::Kind::command) || !closer_of(lexer_).empty() || (at("|") && !in_bars_);
}

/// Whether a value follows this %. Otherwise it makes a percentage.
bool Parser::at_remainder() const {
  if (!at("%")) return false;
  Lexer next = lexer_;
  next.advance();
  return !next.at(Token::Kind::end) && (!next.at(Token::Kind::symbol) || !closer_of(next).empty());
}

std::string_view Parser::open() {
  const std::string_view closer = closer_of(lexer_);
  lexer_.advance();
  return closer;
}

/// Whether an odd number of minus signs was read.
bool Parser::signs() {
  bool negative = false;
  for (; at("+") || at("-"); lexer_.advance()) negative = negative != at("-");
  return negative;
}

Node Parser::sum() {
  Node node = terms();
  // Only the second reading leaves a mod unread.
  for (int count = 0; count < max_remainders_in_a_row && accept("mod"); ++count)
    node = make(Operation::mod, std::move(node), terms());
  return node;
}

Node Parser::terms() {
  const bool outer_has_mod = std::exchange(sum_has_mod_, false);
  std::vector<Node> parts;
  parts.push_back(product());
  while (at("+") || at("-")) parts.push_back(later_term());
  if (std::exchange(sum_has_mod_, outer_has_mod) && parts.size() > 1) tree_.ambiguities |= mod_in_a_sum;
  return join(Operation::add, std::move(parts));
}

/// Its sign is outside any remainder: 5 - n%2 is not 5 + (-n)%2.
Node Parser::later_term() {
  const bool negative = at("-");
  lexer_.advance();
  Node term = product();
  if (negative && term.operation == Operation::negate) return std::move(term.operands.front());
  return negated_if(negative, std::move(term));
}

Node Parser::product() {
  std::vector<Node> factors;
  factors.push_back(signed_factor());
  for (int remainders = 0;;) {
    if (accept("*")) {
      factors.push_back(signed_factor());
      continue;
    }
    if (accept("/")) {
      ++divisions_;
      factors.push_back(make(Operation::reciprocal, signed_factor(true)));
    } else if (at("//") || at_remainder() || (at("mod") && (tree_.reading & mod_in_a_sum) == 0)) {
      if (++remainders > max_remainders_in_a_row) lexer_.fail("too many remainders in a row; add brackets");
      const bool quotient = at("//");
      sum_has_mod_ = sum_has_mod_ || at("mod");
      lexer_.advance();
      Node left = join(Operation::multiply, std::exchange(factors, {}));
      Node right = signed_factor(true);
      factors.push_back(quotient ? make(Operation::floor, divided(std::move(left), std::move(right)))
                                 : make(Operation::mod, std::move(left), std::move(right)));
    } else {
      return join(Operation::multiply, std::move(factors));
    }
    if (at_factor()) factors.push_back(signed_factor());
  }
}

Node Parser::signed_factor(bool divisor) {
  const bool negative = signs();
  std::vector<Node> factors;
  do {
    factors.push_back(power());
  } while (at_factor() && !(divisor && second_reading(product_after_slash)));
  if (lexer_.at(Token::Kind::number)) {
    const bool after_digits = factors.back().operation == Operation::literal;
    lexer_.fail(fmt::format("a number needs an operator before it; write *{}",
                            after_digits ? ", or close the gap between digits" : ""));
  }
  return negated_if(negative, join(Operation::multiply, std::move(factors)));
}

Node Parser::power() {
  if (depth_++ > max_nesting)
    lexer_.fail(fmt::format("brackets and powers nest more than {} deep", max_nesting));
  Node node = atom();
  if (accept("!")) node = make(Operation::factorial, std::move(node));
  if (accept("^")) node = make(Operation::power, std::move(node), exponent());
  --depth_;
  return node;
}

Node Parser::exponent() {
  const bool negative = signs();
  const bool bare = closer_of(lexer_).empty();
  std::vector<Node> factors;
  do {
    factors.push_back(power());
  } while (bare && lexer_.at(Token::Kind::name) && at_factor() && !lexer_.follows(" ") &&
           second_reading(product_after_caret));
  return negated_if(negative, join(Operation::multiply, std::move(factors)));
}

Node Parser::atom() {
  if (lexer_.at(Token::Kind::number)) return number(lexer_.token().text.size());
  if (lexer_.at(Token::Kind::name)) return name();
  if (lexer_.at(Token::Kind::command)) return command();
  // Outside brackets, !n is more often the subfactorial than GP's "not".
  if (at("!") && (depth_ > 1 || lexer_.precedes("(")) && accept("!"))
    return make(Operation::equal, power(), constant(0));
  const bool outer_in_bars = std::exchange(in_bars_, at("|"));
  Node node = accept("|") ? make(Operation::abs, sum()) : bracketed();
  if (std::exchange(in_bars_, outer_in_bars)) expect("|");
  return node;
}

Node Parser::bracketed() {
  if (closer_of(lexer_).empty()) unexpected("a number, a variable or a bracket");
  const std::string_view closer = open();
  const std::size_t divisions = divisions_;
  Node inner = condition();
  if (closer == "]" && at(",")) return table_entry(std::move(inner));
  if (accept("choose")) {
    inner = make(Operation::binomial, std::move(inner), sum());
  } else if (accept("over")) {
    inner = divided(std::move(inner), sum());
  }
  expect(closer);
  if (closer == "⌉") return make(Operation::ceil, std::move(inner));
  const bool may_be_floor = closer == "]" && divisions_ > divisions && !is_comparison(inner.operation);
  if (closer == "⌋" || (may_be_floor && second_reading(square_brackets)))
    return make(Operation::floor, std::move(inner));
  return inner;
}

Node Parser::number(std::size_t length) {
  const std::string_view spelling = lexer_.token().text.substr(0, length);
  if (tree_.scientific.empty() && spelling.find_first_of("eE") != std::string_view::npos)
    tree_.scientific = in_quotes(spelling);
  Node node = constant(0);
  tree_.literals.back() = read_literal(spelling);
  lexer_.advance_by(length);
  return node;
}

}  // namespace syntax

Expression::Tree parse_tree(std::string_view text, unsigned reading) {
  if (trim(text).empty()) throw InputError("a value is empty; give a number or an expression");
  return syntax::Parser(text, reading).parse();
}

}  // namespace safesquares
