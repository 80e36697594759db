// Lays rows out so that no digit runs off the paper.
#pragma once

#include <string>
#include <vector>

namespace safesquares {

struct LatexCell {
  std::string source;
  /// An estimate, in widths of a digit.
  double width = 0;
  bool right_aligned = false;
};
using LatexRow = std::vector<LatexCell>;

/// One tabular, in smaller type if need be. If that is still too wide, several, each with some of the columns
/// and with the rows' numbers, which start at `first_number`.
std::string latex_tabulars(const LatexRow& headings, const std::vector<LatexRow>& rows,
                           std::size_t first_number);

}  // namespace safesquares
