// Tabulars for \input, which need only booktabs. TeX cannot break a tabular or a fraction, and overflows on
// large ones. So a long table becomes several, and a long value is named in its cell and set out below.
#include <fmt/core.h>

#include <algorithm>

#include "report/latex_text.hpp"
#include "report/paper_form.hpp"
#include "report/unicode.hpp"
#include "report/writer.hpp"

namespace safesquares {
namespace {

// In characters, or in lines, of a page of the article class.
constexpr std::size_t line_length = 60;
constexpr std::size_t longest_in_cell = 44;
constexpr std::size_t paragraph_width = 28;
constexpr std::size_t longest_paragraph = 700;
constexpr double lines_per_tabular = 40;

/// For math mode, on one line.
std::string inline_math(const Field& field) {
  if (field.form()) {
    const auto [above, below] = paper_form(*field.form(), Markup::latex);
    return below.empty() ? above : fmt::format("({})/({})", above, below);
  }
  const std::string& text = field.str();
  const std::size_t e = text.find('e');
  if (e == std::string::npos) return text;
  return fmt::format("{} \\times 10^{{{}}}", text.substr(0, e), text.substr(e + 1));
}

/// Empty if the number is too long for a cell.
std::string cell_math(const Field& field) {
  if (field.form()) {
    const auto [above, below] = paper_form(*field.form(), Markup::plain);
    return std::max(above.size(), below.size()) <= line_length ? to_latex(*field.form()) : "";
  }
  const std::string_view text = field.str();
  if (field.kind() != Field::Kind::fraction) return text.size() <= line_length ? inline_math(field) : "";
  const std::size_t bar = text.find('/');
  if (std::max(bar, text.size() - bar - 1) > longest_in_cell) return "";
  const std::size_t sign = text.starts_with('-') ? 1 : 0;
  return fmt::format("{}\\frac{{{}}}{{{}}}", text.substr(0, sign), text.substr(sign, bar - sign),
                     text.substr(bar + 1));
}

/// Takes a line off the front, but never cuts a command or a power.
std::string_view take_math_line(std::string_view& math) {
  std::size_t length = std::min(line_length, math.size());
  const std::size_t mark = math.substr(0, length + 1).find_last_of("\\^");
  if (mark != std::string_view::npos) length = std::max(length, math.find('}', mark) + 1);
  const std::string_view line = math.substr(0, length);
  math.remove_prefix(length);
  return line;
}

std::string take_text_line(std::string_view& text) {
  std::string line;
  for (std::size_t i = 0; i < line_length && !text.empty(); ++i) line += take_character(text).bytes;
  return latex_text(line);
}

class LatexWriter final : public Writer {
 public:
  using Writer::Writer;

 private:
  void write_head() override { out() << "% Needs \\usepackage{booktabs}.\n"; }

  void write_row(Row row) override {
    std::size_t lines = 1;
    std::string source;
    for (std::size_t i = 0; i < row.size(); ++i) source += (i == 0 ? "" : " & ") + cell(row[i], lines);
    const bool has_fraction = source.find("\\frac") != std::string::npos;
    const double height = static_cast<double>(lines) + (has_fraction ? 0.5 : 0);
    if (lines_ > 0 && lines_ + height > lines_per_tabular) close_tabular();
    if (lines_ == 0) open_tabular(row);
    out() << source << (has_fraction ? " \\\\[3pt]\n" : " \\\\\n");
    lines_ += height;
  }

  void write_foot() override {
    if (lines_ == 0) open_tabular(Row(columns().size()));
    close_tabular();
    for (std::size_t i = 0; i < set_apart_.size(); ++i) {
      out() << fmt::format("\\par\\medskip\\noindent$x_{{{}}} =$\\par\\nobreak\n", i + 1);
      const bool words = is_words(set_apart_[i]);
      const std::string value = words ? set_apart_[i].str() : inline_math(set_apart_[i]);
      for (std::string_view rest = value; !rest.empty();) {
        out() << "\\noindent "
              << (words ? take_text_line(rest) : fmt::format("${{}}{}{{}}$", take_math_line(rest)))
              << "\\par\n";
      }
    }
  }

  /// Raises `lines` to about as many as the cell takes.
  std::string cell(const Field& field, std::size_t& lines) {
    const std::size_t length = field.str().size();
    if (field.empty()) return "";
    if (!is_words(field)) {
      if (const std::string math = cell_math(field); !math.empty()) return fmt::format("${}$", math);
    } else if (length <= longest_in_cell) {
      return latex_text(field.str());
    } else if (length <= longest_paragraph) {
      lines = std::max(lines, 1 + length / paragraph_width);
      return fmt::format(R"(\parbox[t]{{{}em}}{{\raggedright {}\strut}})", paragraph_width / 2,
                         latex_text(field.str(), /*breakable=*/true));
    }
    set_apart_.push_back(field);
    return fmt::format("$x_{{{}}}$", set_apart_.size());
  }

  void open_tabular(const Row& first) {
    if (rows_so_far() > 0) out() << "\\par\\medskip\n";
    out() << "\\begin{tabular}{";
    for (const Field& field : first) out() << (field.kind() == Field::Kind::integer ? 'r' : 'l');
    out() << "}\n\\toprule\n";
    for (std::size_t i = 0; i < columns().size(); ++i) {
      const std::string name = latex_text(columns()[i]);
      out() << (i == 0 ? "" : " & ") << (name.size() == 1 ? fmt::format("${}$", name) : name);
    }
    out() << " \\\\\n\\midrule\n";
  }

  void close_tabular() {
    out() << "\\bottomrule\n\\end{tabular}\n";
    lines_ = 0;
  }

  /// In the open tabular; 0 when none is open.
  double lines_ = 0;
  std::vector<Field> set_apart_;
};

}  // namespace

std::unique_ptr<TableSink> latex_writer(std::ostream& out) { return std::make_unique<LatexWriter>(out); }

}  // namespace safesquares
