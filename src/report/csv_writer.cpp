// RFC 4180, with line feeds for line ends.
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
      if (i > 0) out() << ',';
      write_words(columns()[i], /*echo=*/false);
    }
    out() << '\n';
  }

  void write_row(Row row) override {
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (i > 0) out() << ',';
      if (is_words(row[i])) {
        write_words(row[i].str(), row[i].kind() == Field::Kind::echo);
      } else {
        out() << row[i].str();
      }
    }
    // Readers skip a blank line.
    if (row.size() == 1 && row.front().empty()) out() << "\"\"";
    out() << '\n';
  }

  void write_words(std::string_view text, bool echo) {
    const bool quoted = text.find_first_of(echo ? ",\"\r\n;\t" : ",\"\r\n") != std::string_view::npos;
    if (quoted) out() << '"';
    if (echo && looks_like_formula(text)) out() << '\'';
    for (std::size_t quote = 0; (quote = text.find('"')) != std::string_view::npos;
         text.remove_prefix(quote + 1))
      out() << text.substr(0, quote) << "\"\"";
    out() << text;
    if (quoted) out() << '"';
  }
};

}  // namespace

std::unique_ptr<TableSink> csv_writer(std::ostream& out) { return std::make_unique<CsvWriter>(out); }

}  // namespace safesquares
