// Recursive descent, loosest first:
//   sum      = product { (+|-) product }
//   product  = signed { (*|/) signed }
//   signed   = { +|- } power { power }        juxtaposition, so 1/2n is 1/(2n)
//   power    = atom [ ! ] [ ^ { +|- } power ]
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/text.hpp"
#include "expression/lexer.hpp"
#include "expression/tree.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace syntax {
namespace {

struct Function {
  std::string_view name;
  Operation operation;
  std::size_t arguments;
  std::string_view example;
};

constexpr auto functions = std::to_array<Function>({
    {"exp", Operation::exp, 1, "exp(-2)"},
    {"sqrt", Operation::sqrt, 1, "sqrt(n)"},
    {"floor", Operation::floor, 1, "floor(n/2)"},
    {"ceil", Operation::ceil, 1, "ceil(n/2)"},
    {"binomial", Operation::binomial, 2, "binomial(n,2)"},
    {"sum", Operation::sum, 3, "sum(r=1,n,r^2)"},
    {"prod", Operation::prod, 3, "prod(r=1,n,1-1/r)"},
});

constexpr std::string_view openers = "([{fc";
constexpr std::string_view closers = ")]}FC";
constexpr std::size_t max_name_length = 32;
constexpr std::size_t max_free_variables = 64;

const Function* find_function(std::string_view name) {
  const std::string lower = lower_case(name);
  const auto* found = std::find_if(functions.begin(), functions.end(),
                                   [&](const Function& function) { return function.name == lower; });
  return found == functions.end() ? nullptr : found;
}

class Parser {
 public:
  explicit Parser(std::string_view text) : lexer_(text) {
    tree_.quoted = in_quotes(text);
    tree_.length = text.size();
  }

  Expression::Tree parse() && {
    tree_.root = sum();
    if (lexer_.at('%')) percent();
    if (lexer_.token().kind != Token::Kind::end) unexpected("an operator");
    return std::move(tree_);
  }

 private:
  template <typename... Operands>
  Node make(Operation operation, Operands... operands) {
    if (++nodes_ > max_nodes) {
      throw TooLargeError(fmt::format("{} has more than {} numbers and operations", tree_.quoted, max_nodes));
    }
    Node node;
    node.operation = operation;
    (node.operands.push_back(std::move(operands)), ...);
    return node;
  }

  Node join(Operation operation, std::vector<Node> operands) {
    if (operands.size() == 1) return std::move(operands.front());
    Node node = make(operation);
    node.operands = std::move(operands);
    return node;
  }

  Node negated_if(bool negative, Node node) {
    if (!negative) return node;
    return make(Operation::negate, std::move(node));
  }

  bool accept(char symbol) {
    if (!lexer_.at(symbol)) return false;
    lexer_.advance();
    return true;
  }

  [[noreturn]] void unexpected(std::string_view wanted) const {
    if (lexer_.at(','))
      lexer_.fail("unexpected comma; write decimals with a point, and no thousands separators");
    if (lexer_.at('%')) lexer_.fail("% may only follow a lone number");
    lexer_.fail(fmt::format("expected {}", wanted));
  }

  void close(char closer) {
    if (accept(closer)) return;
    if (closer == 'F' || closer == 'C') unexpected("the closing bracket of the floor or ceiling");
    unexpected(fmt::format("'{}'", closer));
  }

  /// Whether an odd number of minus signs was read.
  bool signs() {
    bool negative = false;
    for (; lexer_.at('+') || lexer_.at('-'); lexer_.advance()) negative = negative != lexer_.at('-');
    return negative;
  }

  bool at_opener() const {
    return lexer_.token().kind == Token::Kind::symbol &&
           openers.find(lexer_.token().symbol) != std::string_view::npos;
  }

  void percent() {
    const Node& root = tree_.root.operation == Operation::negate ? tree_.root.operands.front() : tree_.root;
    if (root.operation != Operation::literal) unexpected({});
    tree_.literals.front().exponent -= 2;
    tree_.literals.front().approximate = true;
    lexer_.advance();
    if (lexer_.token().kind != Token::Kind::end) lexer_.fail("% may only follow a lone number");
  }

  Node sum() {
    std::vector<Node> terms;
    do {
      terms.push_back(product());  // which reads the sign
    } while (lexer_.at('+') || lexer_.at('-'));
    return join(Operation::add, std::move(terms));
  }

  Node product() {
    std::vector<Node> factors;
    factors.push_back(signed_factor());
    for (;;) {
      if (accept('*')) {
        factors.push_back(signed_factor());
      } else if (accept('/')) {
        factors.push_back(make(Operation::reciprocal, signed_factor()));
      } else {
        return join(Operation::multiply, std::move(factors));
      }
    }
  }

  Node signed_factor() {
    const bool negative = signs();
    std::vector<Node> factors;
    do {
      factors.push_back(power());
    } while (lexer_.token().kind == Token::Kind::name || lexer_.token().kind == Token::Kind::command ||
             at_opener());
    if (lexer_.token().kind == Token::Kind::number) {
      lexer_.fail("a number needs an operator before it; write *, or close the gap between digits");
    }
    return negated_if(negative, join(Operation::multiply, std::move(factors)));
  }

  Node power() {
    if (depth_++ > max_nesting) {
      lexer_.fail(fmt::format("brackets and powers nest more than {} deep", max_nesting));
    }
    Node node = atom();
    if (accept('!')) node = make(Operation::factorial, std::move(node));
    if (accept('^')) {
      const bool negative = signs();
      node = make(Operation::power, std::move(node), negated_if(negative, power()));
    }
    --depth_;
    return node;
  }

  Node atom() {
    const Token::Kind kind = lexer_.token().kind;
    if (kind == Token::Kind::number) return number(lexer_.token().text.size());
    if (kind == Token::Kind::name) return name();
    if (kind == Token::Kind::command) return command();
    if (!at_opener()) unexpected("a number, a variable or a bracket");
    const char closer = open();
    Node inner = sum();
    close(closer);
    if (closer == 'F') return make(Operation::floor, std::move(inner));
    if (closer == 'C') return make(Operation::ceil, std::move(inner));
    return inner;
  }

  /// Reads an opening bracket, and returns the one that closes it.
  char open() {
    const char closer = closers[openers.find(lexer_.token().symbol)];
    lexer_.advance();
    return closer;
  }

  Node number(std::size_t length) {
    const std::string_view spelling = lexer_.token().text.substr(0, length);
    const bool scientific =
        std::any_of(spelling.begin(), spelling.end(), [](char c) { return c == 'e' || c == 'E'; });
    if (scientific && tree_.scientific.empty()) tree_.scientific = in_quotes(spelling);
    Node node = make(Operation::literal);
    node.index = tree_.literals.size();
    tree_.literals.push_back(read_literal(spelling));
    lexer_.advance_by(length);
    return node;
  }

  /// As in LaTeX: a group in braces, or one digit.
  Node latex_argument() {
    if (lexer_.token().kind == Token::Kind::number && lexer_.token().text[0] != '.') return number(1);
    if (!accept('{')) unexpected("'{'");
    Node node = sum();
    close('}');
    return node;
  }

  Node command() {
    const std::string_view command = lexer_.token().text;
    lexer_.advance();
    Node first = latex_argument();
    if (command == "sqrt") return make(Operation::sqrt, std::move(first));
    Node second = latex_argument();
    if (command == "binom") return make(Operation::binomial, std::move(first), std::move(second));
    return make(Operation::multiply, std::move(first), make(Operation::reciprocal, std::move(second)));
  }

  std::optional<std::size_t> find_variable(const std::vector<std::size_t>& among,
                                           std::string_view word) const {
    const auto found = std::find_if(among.rbegin(), among.rend(),
                                    [&](std::size_t index) { return tree_.variables[index].name == word; });
    return found == among.rend() ? std::nullopt : std::optional(*found);
  }

  /// Whether the word is a product of one-letter variables and perhaps a function, as kn or nexp.
  bool splits(std::string_view word) const {
    for (std::size_t i = 0; i < word.size(); ++i) {
      if (find_function(word.substr(i))) return true;
      const bool usual = std::string_view("nkpde").find(word[i]) != std::string_view::npos;
      if (!usual && !find_variable(bound_, word.substr(i, 1))) return false;
    }
    return true;
  }

  std::string_view current_name() const {
    if (lexer_.token().text.size() > max_name_length) lexer_.fail("this word is no variable or function");
    return lexer_.token().text;
  }

  Node name() {
    std::string_view word = current_name();
    if (const Function* function = find_function(word)) return call(*function);
    if (!find_variable(bound_, word) && splits(word)) word = word.substr(0, 1);
    Node node = make(Operation::variable);
    if (const auto index = find_variable(bound_, word)) {
      node.index = *index;
    } else if (word == "e" || word == "E") {
      node.operation = Operation::e;
      tree_.uses_e = true;
    } else {
      node.index = free_variable(word);
    }
    lexer_.advance_by(word.size());
    return node;
  }

  std::size_t free_variable(std::string_view word) {
    if (const auto index = find_variable(free_, word)) return *index;
    if (free_.size() == max_free_variables) lexer_.fail("too many unknown words");
    free_.push_back(tree_.variables.size());
    tree_.variables.push_back({std::string(word), true});
    return free_.back();
  }

  Node call(const Function& function) {
    const auto require = [&](bool condition) {
      if (!condition) lexer_.fail(fmt::format("{} is written as {}", function.name, function.example));
    };
    lexer_.advance();
    require(lexer_.at('(') || lexer_.at('[') || lexer_.at('{'));
    const char closer = open();
    Node node = make(function.operation);
    if (function.operation == Operation::exp) tree_.uses_e = true;
    const bool binds = function.operation == Operation::sum || function.operation == Operation::prod;
    if (binds) {
      require(lexer_.token().kind == Token::Kind::name && find_function(current_name()) == nullptr);
      node.index = tree_.variables.size();
      tree_.variables.push_back({std::string(current_name()), false});
      lexer_.advance();
      require(accept('='));
    }
    for (std::size_t i = 0; i < function.arguments; ++i) {
      require(i == 0 || accept(','));
      if (binds && i == 2) bound_.push_back(node.index);
      node.operands.push_back(sum());
    }
    if (binds) bound_.pop_back();
    require(!lexer_.at(','));
    close(closer);
    return node;
  }

  Lexer lexer_;
  Expression::Tree tree_;
  /// Indices of the variables in scope, innermost last.
  std::vector<std::size_t> bound_;
  std::vector<std::size_t> free_;
  std::size_t nodes_ = 0;
  int depth_ = 0;
};

}  // namespace
}  // namespace syntax

Expression::Tree parse_tree(std::string_view text) {
  if (trim(text).empty()) throw InputError("a value is empty; give a number or an expression");
  return syntax::Parser(text).parse();
}

}  // namespace safesquares
