#include "expression/lexer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

#include "core/text.hpp"
#include "numbers/integers.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::syntax {
namespace {

struct Spelling {
  std::string_view text;
  /// A space for what means nothing.
  char symbol;
};

constexpr auto symbol_spellings = std::to_array<Spelling>({
    {"**", '^'},     {"\u2212", '-'}, {"\u2010", '-'}, {"\u2011", '-'}, {"\u2012", '-'}, {"\u2013", '-'},
    {"\uff0d", '-'}, {"×", '*'},      {"·", '*'},      {"⋅", '*'},      {"∗", '*'},      {"÷", '/'},
    {"\u2044", '/'}, {"\u2215", '/'}, {"⌊", 'f'},      {"⌋", 'F'},      {"⌈", 'c'},      {"⌉", 'C'},
    {"\u00a0", ' '}, {"\u2002", ' '}, {"\u2003", ' '}, {"\u2007", ' '}, {"\u2009", ' '}, {"\u200a", ' '},
    {"\u200b", ' '}, {"\u202f", ' '}, {"\u2062", ' '}, {"\ufeff", ' '}, {"\\,", ' '},    {"\\;", ' '},
    {"\\:", ' '},    {"\\!", ' '},    {"\\ ", ' '},    {"\\(", ' '},    {"\\)", ' '},    {"\\[", ' '},
    {"\\]", ' '},    {"$", ' '},      {"\\%", '%'},    {"\\{", '{'},    {"\\}", '}'},
});

constexpr auto raised_spellings = std::to_array<Spelling>({
    {"⁰", '0'},
    {"¹", '1'},
    {"²", '2'},
    {"³", '3'},
    {"⁴", '4'},
    {"⁵", '5'},
    {"⁶", '6'},
    {"⁷", '7'},
    {"⁸", '8'},
    {"⁹", '9'},
    {"⁺", '+'},
    {"⁻", '-'},
    {"⁽", '('},
    {"⁾", ')'},
    {"ⁿ", 'n'},
    {"ᵏ", 'k'},
    {"ᵖ", 'p'},
});

/// The italic letters that a PDF gives when a formula is copied.
constexpr auto italic_spellings = std::to_array<Spelling>({
    {"\U0001d451", 'd'},
    {"\U0001d452", 'e'},
    {"\u212f", 'e'},
    {"\U0001d458", 'k'},
    {"\U0001d45b", 'n'},
    {"\U0001d45d", 'p'},
});

constexpr auto command_spellings = std::to_array<Spelling>({
    {"cdot", '*'},
    {"times", '*'},
    {"div", '/'},
    {"lfloor", 'f'},
    {"rfloor", 'F'},
    {"lceil", 'c'},
    {"rceil", 'C'},
    {"left", ' '},
    {"right", ' '},
    {"big", ' '},
    {"Big", ' '},
    {"bigl", ' '},
    {"bigr", ' '},
    {"Bigl", ' '},
    {"Bigr", ' '},
    {"displaystyle", ' '},
    {"quad", ' '},
    {"mathrm", ' '},
});

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool is_continuation(char c) { return (static_cast<unsigned char>(c) & 0xc0U) == 0x80U; }

const Spelling* spelling_at(std::string_view text, std::span<const Spelling> spellings) {
  const auto found = std::find_if(spellings.begin(), spellings.end(), [&](const Spelling& spelling) {
    return !text.empty() && text[0] == spelling.text[0] && text.starts_with(spelling.text);
  });
  return found == spellings.end() ? nullptr : &*found;
}

template <typename Predicate>
std::size_t skip_while(std::string_view text, std::size_t from, Predicate predicate) {
  while (from < text.size() && predicate(text[from])) ++from;
  return from;
}

/// The bytes of the sign at the start of the text, if there is one.
std::size_t sign_length(std::string_view text) {
  if (text.starts_with('+') || text.starts_with('-')) return 1;
  const Spelling* spelling = spelling_at(text, symbol_spellings);
  return spelling && spelling->symbol == '-' ? spelling->text.size() : 0;
}

}  // namespace

void Lexer::emit(Token::Kind kind, std::string_view text) {
  token_.kind = kind;
  token_.text = text;
}

void Lexer::emit_symbol(char symbol) {
  token_.kind = Token::Kind::symbol;
  token_.symbol = symbol;
}

void Lexer::advance() {
  constexpr std::string_view plain_symbols = "+-*/^!%=,()[]{}";
  constexpr std::string_view blanks = " \t\r\n";
  for (;;) {
    token_.offset = position_;
    if (read_superscript()) return;
    const std::string_view rest = text_.substr(position_);
    if (rest.empty()) return emit(Token::Kind::end, {});
    if (is_digit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && is_digit(rest[1]))) return read_number();
    if (is_letter(rest[0])) return read_name();
    if (const Spelling* letter = spelling_at(rest, italic_spellings)) {
      position_ += letter->text.size();
      return emit(Token::Kind::name, {&letter->symbol, 1});
    }
    if (const Spelling* spelling = spelling_at(rest, symbol_spellings)) {
      position_ += spelling->text.size();
      if (spelling->symbol != ' ') return emit_symbol(spelling->symbol);
    } else if (plain_symbols.find(rest[0]) != std::string_view::npos) {
      ++position_;
      return emit_symbol(rest[0]);
    } else if (blanks.find(rest[0]) != std::string_view::npos) {
      ++position_;
    } else if (rest[0] != '\\') {
      fail(fmt::format("{} has no meaning", in_quotes(rest.substr(0, skip_while(rest, 1, is_continuation)))));
    } else if (read_command()) {
      return;
    }
  }
}

void Lexer::advance_by(std::size_t length) {
  if (length < token_.text.size() && raised_ == Raised::no) position_ = token_.offset + length;
  advance();
}

bool Lexer::read_superscript() {
  const Spelling* spelling = spelling_at(text_.substr(position_), raised_spellings);
  if (raised_ == Raised::no) {
    if (!spelling) return false;
    raised_ = Raised::opening;
    emit_symbol('^');
  } else if (raised_ == Raised::opening) {
    raised_ = Raised::inside;
    emit_symbol('{');
  } else if (!spelling) {
    raised_ = Raised::no;
    emit_symbol('}');
  } else if (is_digit(spelling->symbol)) {
    raised_digits_.clear();
    while (spelling && is_digit(spelling->symbol)) {
      raised_digits_ += spelling->symbol;
      position_ += spelling->text.size();
      spelling = spelling_at(text_.substr(position_), raised_spellings);
    }
    emit(Token::Kind::number, raised_digits_);
  } else {
    position_ += spelling->text.size();
    if (is_letter(spelling->symbol)) {
      emit(Token::Kind::name, {&spelling->symbol, 1});
    } else {
      emit_symbol(spelling->symbol);
    }
  }
  return true;
}

bool Lexer::read_command() {
  const std::size_t start = position_ + 1;
  position_ = skip_while(text_, start, is_letter);
  const std::string_view name = text_.substr(start, position_ - start);
  for (const Spelling& spelling : command_spellings) {
    if (name != spelling.text) continue;
    if (spelling.symbol == ' ') return false;
    emit_symbol(spelling.symbol);
    return true;
  }
  if (name == "frac" || name == "dfrac" || name == "tfrac") {
    emit(Token::Kind::command, "frac");
  } else if (name == "binom" || name == "dbinom" || name == "tbinom") {
    emit(Token::Kind::command, "binom");
  } else if (name == "sqrt") {
    emit(Token::Kind::command, name);
  } else if (name == "exp") {
    emit(Token::Kind::name, name);
  } else if (name == "sum" || name == "prod") {
    fail(fmt::format("the reach of \\{0} is unclear; write {0}(r=1,n,...)", name));
  } else {
    fail(fmt::format("the LaTeX command {} is not known",
                     in_quotes(text_.substr(start - 1, name.size() + 1))));
  }
  return true;
}

void Lexer::read_number() {
  const std::size_t start = position_;
  position_ = skip_while(text_, position_, is_digit);
  if (text_.substr(position_).starts_with('.')) position_ = skip_while(text_, position_ + 1, is_digit);
  if (text_.substr(position_).starts_with('e') || text_.substr(position_).starts_with('E')) {
    const std::size_t first = position_ + 1 + sign_length(text_.substr(position_ + 1));
    const std::size_t last = skip_while(text_, first, is_digit);
    if (last > first) position_ = last;
  }
  emit(Token::Kind::number, text_.substr(start, position_ - start));
}

void Lexer::read_name() {
  const std::size_t start = position_;
  position_ = skip_while(text_, position_, [](char c) { return is_letter(c) || is_digit(c) || c == '_'; });
  emit(Token::Kind::name, text_.substr(start, position_ - start));
}

void Lexer::fail(std::string_view cause) const {
  const std::string_view before = text_.substr(0, token_.offset);
  const auto character =
      1 + std::count_if(before.begin(), before.end(), [](char c) { return !is_continuation(c); });
  const std::string place =
      token_.offset >= text_.size() ? "at the end" : fmt::format("at character {}", character);
  throw InputError(fmt::format("cannot read {} {}: {}", in_quotes(text_), place, cause));
}

Literal read_literal(std::string_view spelling) {
  Literal literal;
  const std::size_t mark = skip_while(spelling, 0, [](char c) { return is_digit(c) || c == '.'; });
  if (mark < spelling.size()) {
    const std::string_view signed_part = spelling.substr(mark + 1);
    const std::size_t sign = sign_length(signed_part);
    const Integer size = *parse_integer(signed_part.substr(sign));
    // No result has an exponent beyond 1.4 x 10^18, where MPFR's range ends.
    if (size > 2'000'000'000'000'000'000) {
      throw TooLargeError(fmt::format("the exponent of {} is beyond 2*10^18", in_quotes(spelling)));
    }
    literal.exponent = sign > 0 && signed_part[0] != '+' ? -to_int64(size) : to_int64(size);
    literal.approximate = true;
  }
  std::string digits(spelling.substr(0, mark));
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    literal.exponent -= static_cast<std::int64_t>(digits.size() - point);
    literal.approximate = true;
  }
  literal.digits = *parse_integer(digits);
  return literal;
}

}  // namespace safesquares::syntax
