#include "sheets/header.hpp"

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "core/unicode.hpp"
#include "sheets/column_names.hpp"
#include "sheets/csv.hpp"

namespace safesquares::claims {
namespace {

constexpr std::size_t longest_header = 1 << 20;

/// A quick test, since every row is tried as a header.
bool may_name_piece(std::string_view line) {
  const std::string lowered = lower_case(line);
  return display_width(line) != line.size() || lowered.find("piece") != std::string::npos ||
         lowered.find("tiles") != std::string::npos;
}

/// Where columns are preset, one word makes a header, and a row such as 3,1/21,exact must not pass for one.
bool starts_with_digit(const Heading& heading) { return heading.name.find_first_of("0123456789") == 0; }

/// Beside a column `piece`, one headed `tiles` is a note.
void take_tiles_for_piece(Header& header) {
  for (std::size_t index = 0; index < header.headings.size() && header.numbers[Column::piece] == 0; ++index) {
    if (lower_case(bare_heading(header.headings[index].name)) != "tiles") continue;
    header.headings[index].column = Column::piece;
    header.numbers[Column::piece] = static_cast<std::uint32_t>(index + 1);
  }
}

}  // namespace

std::string canonical_word(std::string_view word, char joiner) {
  std::string canonical = lower_case(trim_blanks(word));
  std::ranges::replace_if(
      canonical, [](char c) { return c == ' ' || c == '-' || c == '_'; }, joiner);
  return canonical;
}

std::size_t Header::known_columns() const {
  return numbers.values.size() - static_cast<std::size_t>(std::ranges::count(numbers.values, 0));
}

Header make_header(std::vector<std::string> names, const ExtraColumns& extra, char delimiter) {
  Header header;
  header.delimiter = delimiter;
  while (!names.empty() && names.back().empty()) names.pop_back();
  // Beside n, N is the number of cells.
  const bool has_side =
      std::ranges::any_of(names, [](const auto& name) { return bare_heading(name) == "n"; });
  bool has_kept = false;
  for (std::string& name : names) {
    const std::string bare = bare_heading(name);
    const std::string word = canonical_word(bare, '_');
    Heading& heading = header.headings.emplace_back();
    heading.name = std::move(name);
    if (std::ranges::count(extra.kept, word) > 0) heading.kept = word;
    has_kept = has_kept || !heading.kept.empty();
    const auto* known = std::ranges::find(column_names, word);
    if (known == column_names.end() || (has_side && bare == "N")) continue;
    heading.column = static_cast<Column>(known - column_names.begin());
    if (header.numbers[*heading.column] != 0) header.repeated = header.headings.size();
    header.numbers[*heading.column] = static_cast<std::uint32_t>(header.headings.size());
  }
  if (extra.preset[Column::piece].empty()) take_tiles_for_piece(header);
  const auto has = [&](Column column) {
    return header.numbers[column] != 0 || !extra.preset[column].empty();
  };
  const bool has_claim = std::ranges::any_of(claim_columns, [&](Column column) {
    return has(column) && (column != Column::numerator || has(Column::denominator));
  });
  if (!has(Column::piece)) {
    header.fault = "there is no column 'piece'; add one, or set it as in --set piece=queen";
  } else if (!has_claim && !has_kept) {
    header.fault = "there is no column with a claim; name one 'value', 'exact' or 'decimal'";
  } else if (header.known_columns() > 0) {
    for (Heading& heading : header.headings) {
      if (!heading.column && (has_claim || heading.kept.empty()))
        heading.suggested = column_suggested_by(heading.name, header.numbers);
    }
  }
  return header;
}

std::optional<Header> read_header(std::string_view line, const ExtraColumns& extra) {
  const bool any_preset = extra.preset.values != ByColumn<std::string>().values;
  if (line.size() > longest_header || (!any_preset && !may_name_piece(line))) return std::nullopt;
  for (const char delimiter : delimiters) {
    Header header = make_header(CsvReader(line, delimiter).next().fields, extra, delimiter);
    const std::size_t known = header.known_columns();
    if (!header.fault.empty() || known == 0) continue;
    if (known > 1 || std::ranges::none_of(header.headings, starts_with_digit)) return header;
  }
  return std::nullopt;
}

std::optional<Header> read_commented_header(std::string_view line, const ExtraColumns& extra) {
  line = trim_blanks(line);
  auto header = read_header(line.substr(std::min(line.size(), line.find_first_not_of('#'))), extra);
  return header && header->known_columns() > 1 ? header : std::nullopt;
}

}  // namespace safesquares::claims
