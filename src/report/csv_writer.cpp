// RFC 4180, with line feeds for line ends.
#include <utility>

#include "report/writer.hpp"

namespace safesquares {
namespace {

/// Whether a spreadsheet would take the text for a formula.
bool looks_like_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
}

class CsvWriter final : public Writer {
 public:
  using Writer::Writer;

 private:
  void write_head() override {
    for (std::size_t i = 0; i < columns().size(); ++i) {
      if (i > 0) line_ += ',';
      append_words(columns()[i], /*echo=*/false);
    }
    end_line();
  }

  void write_row(Row row) override {
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (i > 0) line_ += ',';
      if (is_words(row[i])) {
        append_words(row[i].str(), row[i].kind() == Field::Kind::echo);
      } else if (row[i].str().size() < longest_copied) {
        line_ += row[i].str();
      } else {
        out() << std::exchange(line_, {}) << row[i].str();
      }
    }
    // Readers skip a blank line.
    if (row.size() == 1 && row.front().empty()) line_ += "\"\"";
    end_line();
  }

  void append_words(std::string_view text, bool echo) {
    const bool quoted = text.find_first_of(echo ? ",\"\r\n;\t" : ",\"\r\n") != std::string_view::npos;
    if (quoted) line_ += '"';
    if (echo && looks_like_formula(text)) line_ += '\'';
    for (const char letter : text) line_.append(letter == '"' ? 2 : 1, letter);
    if (quoted) line_ += '"';
  }

  void end_line() {
    out() << (line_ += '\n');
    line_.clear();
  }

  static constexpr std::size_t longest_copied = 4096;
  /// One write a line costs much less than one a field.
  std::string line_;
};

}  // namespace

std::unique_ptr<TableSink> csv_writer(std::ostream& out) { return std::make_unique<CsvWriter>(out); }

}  // namespace safesquares
