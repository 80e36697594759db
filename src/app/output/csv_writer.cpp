// RFC 4180, with line feeds for line ends.
#include <utility>

#include "app/output/row_series.hpp"
#include "app/output/writer.hpp"

namespace safesquares {
namespace {

/// Whether a spreadsheet would take the text for a formula.
bool looks_like_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
}

class CsvWriter final : public Writer, public SeriesSink {
 public:
  using Writer::Writer;

  void rows(const RowSeries& series) override {
    // What stands before each field that varies, and after the last, is written once.
    std::vector<std::pair<std::string, std::size_t>> varying;
    for (std::size_t i = 0; i < series.pattern.size(); ++i) {
      if (i > 0) line_ += ',';
      if (const auto source = series.sources[i]) {
        varying.emplace_back(std::exchange(line_, {}), *source);
      } else {
        append_field(series.pattern[i]);
      }
    }
    const std::string last = std::exchange(line_, {});
    for (std::size_t number = series.first; number < series.end; ++number) {
      const std::size_t start = line_.size();
      for (const auto& [before, source] : varying) {
        if (!before.empty()) line_ += before;
        append_field(series.field(number, source));
      }
      if (!last.empty()) line_ += last;
      if (line_.size() == start) line_ += empty_row;
      line_ += '\n';
    }
    out() << line_;
    line_.clear();
    check_stream();
  }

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
      if (is_words(row[i]) || row[i].str().size() < longest_copied) {
        append_field(row[i]);
      } else {
        out() << std::exchange(line_, {}) << row[i].str();
      }
    }
    if (row.size() == 1 && row.front().empty()) line_ += empty_row;
    end_line();
  }

  void append_field(const Field& field) {
    if (is_words(field)) return append_words(field.str(), field.kind() == Field::Kind::echo);
    line_ += field.str();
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

  /// Readers skip a blank line.
  static constexpr std::string_view empty_row = "\"\"";
  static constexpr std::size_t longest_copied = 4096;
  /// One write a line costs much less than one a field.
  std::string line_;
};

}  // namespace

std::unique_ptr<TableSink> csv_writer(std::ostream& out) { return std::make_unique<CsvWriter>(out); }

}  // namespace safesquares
