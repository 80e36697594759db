#include "claims/header.hpp"

#include <algorithm>

#include "claims/csv.hpp"
#include "claims/heading.hpp"
#include "core/text.hpp"

namespace safesquares::claims {
namespace {

constexpr std::size_t longest_header = 1 << 20;

Header header_under(std::string_view line, char delimiter) {
  Header header;
  header.delimiter = delimiter;
  header.names = CsvReader(line, delimiter).next().fields;
  while (!header.names.empty() && header.names.back().empty()) header.names.pop_back();
  std::vector<std::string> bare(header.names.size());
  std::transform(header.names.begin(), header.names.end(), bare.begin(), bare_heading);
  // Beside n, N is the number of cells.
  const bool has_side = std::find(bare.begin(), bare.end(), "n") != bare.end();
  for (const std::string& name : bare) {
    std::optional<Column>& column = header.columns.emplace_back();
    const auto* known = std::find(column_names.begin(), column_names.end(), canonical_word(name, '_'));
    if (known == column_names.end() || (has_side && name == "N")) continue;
    column = static_cast<Column>(known - column_names.begin());
    if (header.numbers[*column] != 0) header.repeated = header.columns.size();
    header.numbers[*column] = static_cast<std::uint32_t>(header.columns.size());
  }
  return header;
}

/// A quick test, since every row is tried as a header.
bool may_name_piece(std::string_view line) {
  return lower_case(line).find("piece") != std::string::npos ||
         line.find("\xf0\x9d") != std::string_view::npos;
}

bool names_a_claim(const Header& header) {
  const auto has = [&](Column column) { return header.numbers[column] != 0; };
  return has(Column::value) || has(Column::exact) || has(Column::decimal) ||
         (has(Column::numerator) && has(Column::denominator));
}

}  // namespace

std::string canonical_word(std::string_view word, char joiner) {
  std::string canonical = lower_case(trim_blanks(word));
  std::replace_if(
      canonical.begin(), canonical.end(), [](char c) { return c == ' ' || c == '-' || c == '_'; }, joiner);
  return canonical;
}

std::optional<Header> read_header(std::string_view line) {
  if (line.size() > longest_header || !may_name_piece(line)) return std::nullopt;
  for (const char delimiter : delimiters) {
    Header header = header_under(line, delimiter);
    if (header.numbers[Column::piece] == 0 || !names_a_claim(header)) continue;
    for (std::size_t i = 0; i < header.names.size(); ++i) {
      header.suggested.push_back(header.columns[i] ? std::nullopt
                                                   : column_suggested_by(header.names[i], header.numbers));
    }
    return header;
  }
  return std::nullopt;
}

std::string header_fault(std::string_view line) {
  if (line.size() > longest_header) return {};
  for (const char delimiter : delimiters) {
    const Header header = header_under(line, delimiter);
    const auto known =
        std::count_if(header.columns.begin(), header.columns.end(), [](auto c) { return c.has_value(); });
    if (known < 2) continue;
    if (header.numbers[Column::piece] == 0) return "the header has no column 'piece'; add one";
    return "the header has no column with a claim; name one 'value', 'exact' or 'decimal'";
  }
  return {};
}

std::optional<Header> read_commented_header(std::string_view line) {
  line = trim_blanks(line);
  return read_header(line.substr(std::min(line.size(), line.find_first_not_of('#'))));
}

}  // namespace safesquares::claims
