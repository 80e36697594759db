// The formats that write each row as it comes: CSV, JSON, Markdown and GP.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "app/output/writer.hpp"
#include "base/text.hpp"

namespace safesquares {
namespace {

/// Whether a spreadsheet would take the text for a formula.
bool looks_like_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
}

/// Follows RFC 4180, with line feeds for line ends.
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

std::string json_string(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', /*ensure_ascii=*/true, nlohmann::json::error_handler_t::replace);
}

/// Writes numbers as strings, because most readers would round them.
class JsonWriter final : public Writer {
 public:
  using Writer::Writer;

 private:
  void write_head() override {
    for (const std::string& name : columns()) keys_.push_back(json_string(name) + ": ");
    out() << R"({"format_version": 1, "rows": [)";
  }

  void write_row(Row row) override {
    out() << (rows_so_far() == 0 ? "\n  {" : ",\n  {");
    for (std::size_t i = 0; i < row.size(); ++i) {
      out() << (i == 0 ? "" : ", ") << keys_[i];
      if (row[i].empty()) {
        out() << "null";
      } else if (is_words(row[i])) {
        out() << json_string(row[i].str());
      } else {
        out() << '"' << row[i].str() << '"';
      }
    }
    out() << '}';
  }

  void write_foot() override { out() << "\n]}\n"; }

  std::vector<std::string> keys_;
};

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

/// Writes a pipe table, as GitHub and Pandoc read it.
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

std::string gp_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : printable(text)) {
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += c;
  }
  return quoted + '"';
}

/// Counts the digits that floating point loses: where terms cancel, and in exp(x) for a large x that must be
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

/// Writes a vector of row vectors, for PARI/GP's read(). The braces let it span lines.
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

std::unique_ptr<TableSink> csv_writer(std::ostream& out) { return std::make_unique<CsvWriter>(out); }

std::unique_ptr<TableSink> json_writer(std::ostream& out) { return std::make_unique<JsonWriter>(out); }

std::unique_ptr<TableSink> markdown_writer(std::ostream& out) {
  return std::make_unique<MarkdownWriter>(out);
}

std::unique_ptr<TableSink> gp_writer(std::ostream& out) { return std::make_unique<GpWriter>(out); }

}  // namespace safesquares
