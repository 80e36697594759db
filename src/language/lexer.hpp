// Cuts plain, Unicode and LaTeX spellings into one set of tokens.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "language/expression.hpp"

namespace safesquares::syntax {

struct Token {
  enum class Kind : std::uint8_t { end, number, name, command, symbol };
  Kind kind = Kind::end;
  /// Of a number or a name, its spelling; of a LaTeX command, the name of its function; of a symbol, its
  /// standard spelling, as "<=" for \le.
  std::string_view text;
  std::size_t offset = 0;
};

/// A copy may be advanced to look ahead.
class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text) { advance(); }

  const Token& token() const { return token_; }
  bool at(Token::Kind kind) const { return token_.kind == kind; }
  bool at(std::string_view symbol) const {
    return token_.kind == Token::Kind::symbol && token_.text == symbol;
  }
  /// Whether the character just before, or just after, the token is one of these.
  bool follows(std::string_view characters) const;
  bool precedes(std::string_view characters) const;

  void advance();
  /// Takes only the first characters of the current name or number, and reads on from there.
  void advance_by(std::size_t length);

  /// Throws `InputError`, with the place of the current token.
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  bool read_superscript();
  bool read_symbol();
  bool read_command();
  void read_number();
  void read_name();
  void emit(Token::Kind kind, std::string_view text);

  std::string_view text_;
  std::size_t position_ = 0;
  Token token_;
  /// A run of superscripts becomes ^ { ... }.
  enum class Raised : std::uint8_t { no, opening, inside } raised_ = Raised::no;
  /// The text of a token that was written in superscript or italic.
  std::string ascii_text_;
  /// Within \text{...}, whose braces do not group.
  bool in_words_ = false;
};

/// The value of a number token. Throws `TooLargeError` for an exponent beyond 2 x 10^18.
Literal read_literal(std::string_view spelling);

}  // namespace safesquares::syntax
