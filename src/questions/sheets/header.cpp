#include "questions/sheets/header.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "questions/sheets/column_names.hpp"
#include "questions/sheets/csv.hpp"

namespace safesquares::claims {
namespace {

constexpr std::size_t longest_header = 1 << 20;

/// A quick test, since every row is tried as a header.
bool may_be_header(std::string_view line) {
  const std::string lowered = lower_case(line);
  return display_width(line) != line.size() || line.find_first_of("0123456789") == std::string_view::npos ||
         lowered.find("piece") != std::string::npos || lowered.find("tiles") != std::string::npos;
}

/// Where columns are preset, one word makes a header, and a row such as 3,1/21,exact must not pass for one.
bool starts_with_digit(const Heading& heading) { return heading.name.find_first_of("0123456789") == 0; }

void take_tiles_for_piece(Header& header) {
  for (std::size_t index = 0; index < header.headings.size() && header.numbers[Column::piece] == 0; ++index) {
    if (lower_case(bare_heading(header.headings[index].name)) != "tiles") continue;
    header.headings[index].column = Column::piece;
    header.numbers[Column::piece] = static_cast<std::uint32_t>(index + 1);
  }
}

bool has_column(const Header& header, Column column, const ByColumn<std::string>& preset) {
  return header.numbers[column] != 0 || !preset[column].empty();
}

bool has_claim(const Header& header, const ByColumn<std::string>& preset) {
  return std::ranges::any_of(claim_columns, [&](Column column) {
    return has_column(header, column, preset) &&
           (column != Column::numerator || has_column(header, Column::denominator, preset));
  });
}

/// The columns of the program's table without a piece that these headings are from, or nothing.
std::span<const std::string_view> table_without_piece(const std::vector<std::string>& words,
                                                      const ReadOptions& options) {
  const auto has = [&](std::string_view name) { return std::ranges::count(words, name) > 0; };
  const auto tells_apart = [&](std::string_view name) {
    return has(name) && std::ranges::count(column_names, name) == 0;
  };
  if (has("piece") || has("tiles") || has("value") || !options.preset[Column::piece].empty()) return {};
  for (const std::vector<std::string_view>& columns : options.program.tables_without_piece) {
    const bool has_side = has("n") && std::ranges::count(columns, "n") > 0;
    if (std::ranges::any_of(columns, tells_apart) && (has_side || std::ranges::all_of(columns, has)))
      return columns;
  }
  return {};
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

Header make_header(std::vector<std::string> names, const ReadOptions& options, char delimiter) {
  Header header;
  header.delimiter = delimiter;
  while (!names.empty() && names.back().empty()) names.pop_back();
  // Beside n, N is the number of cells.
  const bool has_side =
      std::ranges::any_of(names, [](const auto& name) { return bare_heading(name) == "n"; });
  std::vector<std::string> words;
  words.reserve(names.size());
  for (const std::string& name : names) words.push_back(canonical_word(bare_heading(name), '_'));
  const auto own_table = table_without_piece(words, options);
  const auto other_columns = own_table.empty() ? std::span(options.program.columns) : own_table;
  std::set<std::string_view> others;
  for (const std::string& word : words) {
    const std::size_t number = header.headings.size() + 1;
    Heading& heading = header.headings.emplace_back();
    heading.name = std::move(names[number - 1]);
    if (has_side && bare_heading(heading.name) == "N") continue;
    if (const auto* known = std::ranges::find(column_names, word); known != column_names.end()) {
      heading.column = static_cast<Column>(known - column_names.begin());
      if (header.numbers[*heading.column] != 0) header.repeated = number;
      header.numbers[*heading.column] = static_cast<std::uint32_t>(number);
    } else if (std::ranges::count(other_columns, word) > 0) {
      heading.other = word;
      if (!others.insert(word).second) header.repeated = number;
    }
  }
  if (options.preset[Column::piece].empty()) take_tiles_for_piece(header);
  if (!has_column(header, Column::piece, options.preset) && own_table.empty()) {
    header.fault = "there is no column 'piece'; add one, or set it as in --set piece=queen";
  } else if (!has_claim(header, options.preset) && others.empty()) {
    header.fault = "there is no column with a claim; name one 'value', 'exact' or 'decimal'";
  } else if (header.known_columns() > 0) {
    for (Heading& heading : header.headings) {
      if (!heading.column && heading.other.empty())
        heading.objection = objection_to(heading.name, header.numbers, options.program);
    }
  }
  return header;
}

std::optional<Header> read_header(std::string_view line, const ReadOptions& options) {
  const bool any_preset = options.preset.values != ByColumn<std::string>().values;
  if (line.size() > longest_header || (!any_preset && !may_be_header(line))) return std::nullopt;
  for (const char delimiter : delimiters) {
    Header header = make_header(CsvReader(line, delimiter).next().fields, options, delimiter);
    const std::size_t known = header.known_columns();
    if (!header.fault.empty() || (known == 0 && any_preset)) continue;
    const bool plain = known > 1 && (header.numbers[Column::piece] != 0 || has_claim(header, {}));
    if (plain || std::ranges::none_of(header.headings, starts_with_digit)) return header;
  }
  return std::nullopt;
}

std::optional<Header> read_commented_header(std::string_view line, const ReadOptions& options) {
  line = trim_blanks(line);
  auto header = read_header(line.substr(std::min(line.size(), line.find_first_not_of('#'))), options);
  return header && header->known_columns() > 1 ? header : std::nullopt;
}

}  // namespace safesquares::claims
