// A vector of row vectors, for PARI/GP's read(). The braces let it span lines.
#include "report/unicode.hpp"
#include "report/writer.hpp"

namespace safesquares {
namespace {

std::string gp_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : printable(text)) {
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += c;
  }
  return quoted + '"';
}

class GpWriter final : public Writer {
 public:
  using Writer::Writer;

 private:
  void write_head() override {
    out() << "{[ /*";
    for (std::size_t i = 0; i < columns().size(); ++i) out() << (i == 0 ? " " : ", ") << columns()[i];
    out() << " */";
  }

  void write_row(Row row) override {
    out() << (rows_so_far() == 0 ? "\n  [" : ",\n  [");
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (i > 0) out() << ", ";
      if (row[i].empty() || is_words(row[i])) {
        out() << gp_string(row[i].str());
      } else {
        out() << row[i].str();
      }
    }
    out() << ']';
  }

  void write_foot() override { out() << "\n]}\n"; }
};

}  // namespace

std::unique_ptr<TableSink> gp_writer(std::ostream& out) { return std::make_unique<GpWriter>(out); }

}  // namespace safesquares
