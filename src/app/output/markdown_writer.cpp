// A pipe table, as GitHub and Pandoc read it.
#include "app/output/writer.hpp"
#include "base/unicode.hpp"

namespace safesquares {
namespace {

std::string markdown_words(const Field& field) {
  // Users' text must not become a link either.
  const std::string_view special = field.kind() == Field::Kind::echo ? "\\`*_[]|~$^@:#!" : "\\`*_[]|~$";
  std::string escaped;
  for (const char c : printable(field.str())) {
    if (c == '<') {
      escaped += "&lt;";
    } else if (c == '>') {
      escaped += "&gt;";
    } else if (c == '&') {
      escaped += "&amp;";
    } else {
      if (special.find(c) != std::string_view::npos || (c == '.' && escaped.ends_with("www")))
        escaped += '\\';
      escaped += c;
    }
  }
  return escaped;
}

class MarkdownWriter final : public Writer {
 public:
  using Writer::Writer;

 private:
  void write_head() override {
    for (const std::string& name : columns()) out() << "| " << name << ' ';
    out() << "|\n";
    for (std::size_t i = 0; i < columns().size(); ++i) out() << "|---";
    out() << "|\n";
  }

  void write_row(Row row) override {
    for (const Field& field : row) {
      out() << "| ";
      if (is_words(field)) {
        out() << markdown_words(field);
      } else if (field.form()) {
        out() << '`' << field.str() << '`';
      } else {
        out() << field.str();
      }
      out() << ' ';
    }
    out() << "|\n";
  }
};

}  // namespace

std::unique_ptr<TableSink> markdown_writer(std::ostream& out) {
  return std::make_unique<MarkdownWriter>(out);
}

}  // namespace safesquares
