// Cuts delimited text into records, keeping their line numbers and going on after a bad one.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace safesquares::claims {

/// Unlike `trim`, this also removes no-break and zero-width spaces.
std::string_view trim_blanks(std::string_view text);

/// Empties each line that starts with one of the marks, so that the others keep their numbers.
std::string without_lines(std::string_view text, std::initializer_list<std::string_view> marks);

struct CsvRecord {
  std::size_t line = 0;
  /// The fields come without their quotes and the blanks around them.
  std::vector<std::string> fields;
  /// Whether the last field's quote is not closed where it should be. Reading goes on at the next line.
  bool bad_quote = false;
};

class CsvReader {
 public:
  /// Lines end in \n. `line` is the number of the first.
  CsvReader(std::string_view text, char delimiter, std::size_t line = 1)
      : rest_(text), delimiter_(delimiter), line_(line) {}

  bool done() const { return rest_.empty(); }
  std::size_t line() const { return line_; }
  /// Returns the text up to the next line end.
  std::string_view peek_line() const { return rest_.substr(0, rest_.find('\n')); }
  void skip_line();
  CsvRecord next();
  void set_delimiter(char delimiter) { delimiter_ = delimiter; }

 private:
  void skip_spaces();
  bool read_quoted(std::string& field);
  void read_unquoted(std::string& field);

  std::string_view rest_;
  char delimiter_;
  std::size_t line_;
};

}  // namespace safesquares::claims
