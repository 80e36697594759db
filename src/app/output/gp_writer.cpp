// A vector of row vectors, for PARI/GP's read(). The braces let it span lines.
#include <fmt/format.h>

#include <algorithm>

#include "app/output/writer.hpp"
#include "base/unicode.hpp"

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

/// The digits that floating point loses: where terms cancel, and in exp(x) for a large x that must be
/// rounded.
std::int64_t digits_lost(const ClosedForm& form) {
  std::int64_t lost = 0;
  std::vector<ClosedForm::Term> sizes = form.terms();
  for (ClosedForm::Term& term : sizes) {
    term.coefficient = abs(term.coefficient);
    if (denominator(term.exponent) != 1) lost = std::max(lost, to_decimal(term.exponent, 1).exponent());
  }
  if (sizes.size() == 1) return lost;
  return lost + to_decimal(ClosedForm(sizes), 1).exponent() - to_decimal(form, 1).exponent();
}

/// GP turns a closed form into a float as it reads it, so the precision is raised by what that would lose.
std::string gp_closed_form(const ClosedForm& form) {
  const std::int64_t lost = digits_lost(form);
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
      // GP would turn exp(-d) into a power series, so such a formula stays a string.
      const bool rational = row[i].is_formula() && row[i].str().find("exp") == std::string::npos;
      if (row[i].empty() || (is_words(row[i]) && !rational)) {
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
