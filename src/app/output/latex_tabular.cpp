#include "app/output/latex_tabular.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace safesquares {
namespace {

/// In points.
struct TypeSize {
  double digit;
  double column_gap;
  double room;
};

/// Within the text of the article class.
constexpr TypeSize normal_type{5, 12, 345};
/// Within margins of an inch, and on the paper under the class's own margins.
constexpr TypeSize small_type{4.25, 6, 450};

class Tabulars {
 public:
  Tabulars(const LatexRow& headings, const std::vector<LatexRow>& rows, std::size_t first_number)
      : headings_(headings), rows_(rows), first_number_(first_number) {}

  std::string source() const {
    const std::size_t columns = headings_.size();
    if (fitting_from(0, normal_type) == columns) return tabular(0, columns, /*numbered=*/false);
    std::string text = "{\\footnotesize\\setlength{\\tabcolsep}{3pt}\n";
    for (std::size_t first = 0; first < columns;) {
      const std::size_t end = std::max(first + 1, fitting_from(first, small_type));
      text += (first == 0 ? "" : "\\par\\medskip\n") + tabular(first, end, end - first < columns);
      first = end;
    }
    return text + "}\n";
  }

 private:
  /// The end of the longest run of columns that fits.
  std::size_t fitting_from(std::size_t column, TypeSize size) const {
    for (double used = 0; column < headings_.size(); ++column) {
      double widest = headings_[column].width;
      for (const LatexRow& row : rows_) widest = std::max(widest, row[column].width);
      used += widest * size.digit + size.column_gap;
      if (used > size.room) break;
    }
    return column;
  }

  static std::string line(const LatexRow& row, std::size_t first, std::size_t end) {
    std::string text;
    for (std::size_t column = first; column < end; ++column)
      text += (column == first ? "" : " & ") + row[column].source;
    return text + (text.find("\\frac") == std::string::npos ? " \\\\\n" : " \\\\[3pt]\n");
  }

  std::string tabular(std::size_t first, std::size_t end, bool numbered) const {
    std::string text = numbered ? "\\noindent\\begin{tabular}{r" : "\\noindent\\begin{tabular}{";
    for (std::size_t column = first; column < end; ++column)
      text += !rows_.empty() && rows_.front()[column].right_aligned ? 'r' : 'l';
    text +=
        fmt::format("}}\n\\toprule\n{}{}\\midrule\n", numbered ? "row & " : "", line(headings_, first, end));
    for (std::size_t index = 0; index < rows_.size(); ++index) {
      if (numbered) text += fmt::format("{} & ", first_number_ + index);
      text += line(rows_[index], first, end);
    }
    return text + "\\bottomrule\n\\end{tabular}\n";
  }

  const LatexRow& headings_;
  const std::vector<LatexRow>& rows_;
  std::size_t first_number_;
};

}  // namespace

std::string latex_tabulars(const LatexRow& headings, const std::vector<LatexRow>& rows,
                           std::size_t first_number) {
  return Tabulars(headings, rows, first_number).source();
}

}  // namespace safesquares
