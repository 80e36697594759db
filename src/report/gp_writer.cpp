// A vector of row vectors, for PARI/GP's read(). The braces let it span lines.
#include <fmt/core.h>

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

/// GP turns a closed form into a float as it reads it, so terms that cancel are given the digits they lose.
std::string gp_closed_form(const ClosedForm& form) {
  std::vector<ClosedForm::Term> sizes = form.terms();
  if (sizes.size() == 1) return form.str();
  for (ClosedForm::Term& term : sizes) term.coefficient = abs(term.coefficient);
  const std::int64_t lost = to_decimal(ClosedForm(sizes), 1).exponent() - to_decimal(form, 1).exponent();
  if (lost <= 1) return form.str();
  return fmt::format(
      "precision((() -> localprec(default(realprecision) + {}); {})(), default(realprecision))", lost + 10,
      form.str());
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
        out() << (row[i].form() ? gp_closed_form(*row[i].form()) : row[i].str());
      }
    }
    out() << ']';
  }

  void write_foot() override { out() << "\n]}\n"; }
};

}  // namespace

std::unique_ptr<TableSink> gp_writer(std::ostream& out) { return std::make_unique<GpWriter>(out); }

}  // namespace safesquares
