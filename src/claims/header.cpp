#include "claims/header.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "claims/csv.hpp"
#include "core/text.hpp"

namespace safesquares::claims {
namespace {

constexpr std::size_t longest_header = 1 << 20;

/// Names that someone might expect to change the question, and the column that does.
constexpr auto near_synonyms = std::to_array<std::pair<std::string_view, Column>>({
    {"placement", Column::model},
    {"own_cell", Column::model},
    {"torus", Column::model},
    {"density", Column::d},
    {"dimension", Column::k},
    {"dim", Column::k},
    {"side", Column::n},
    {"pieces", Column::p},
    {"terms", Column::order},
});

Header header_under(std::string_view line, char delimiter) {
  Header header;
  header.delimiter = delimiter;
  header.names = CsvReader(line, delimiter).next().fields;
  while (!header.names.empty() && header.names.back().empty()) header.names.pop_back();
  // Beside n, N is the number of cells.
  const bool has_side = std::find(header.names.begin(), header.names.end(), "n") != header.names.end();
  for (const std::string& name : header.names) {
    std::optional<Column>& column = header.columns.emplace_back();
    const auto* known = std::find(column_names.begin(), column_names.end(), canonical_word(name, '_'));
    if (known == column_names.end() || (has_side && name == "N")) continue;
    column = static_cast<Column>(known - column_names.begin());
    if (header.numbers[*column] != 0) header.repeated = header.columns.size();
    header.numbers[*column] = static_cast<std::uint32_t>(header.columns.size());
  }
  return header;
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
  if (line.size() > longest_header || lower_case(line).find("piece") == std::string::npos)
    return std::nullopt;
  for (const char delimiter : delimiters) {
    Header header = header_under(line, delimiter);
    if (header.numbers[Column::piece] != 0 && names_a_claim(header)) return header;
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

void review_header(const Header& header, std::size_t line, Problems& problems) {
  if (header.repeated != 0) {
    problems.add(
        line, header.repeated,
        fmt::format("{} names two columns; rename one", in_quotes(header.names[header.repeated - 1])));
  }
  std::vector<std::string_view> absent;
  for (std::size_t i = 0; i < column_names.size(); ++i) {
    if (header.numbers.values[i] == 0 && column_names[i].size() > 1) absent.push_back(column_names[i]);
  }
  for (std::size_t i = 0; i < header.names.size(); ++i) {
    const std::string name = canonical_word(header.names[i], '_');
    // `mean --by ring` writes "cells".
    if (header.columns[i] || name == "cells") continue;
    std::string hint = did_you_mean(name, absent);
    for (const auto& [synonym, column] : near_synonyms) {
      if (name != synonym) continue;
      hint = fmt::format("; did you mean '{}'?", name_of(column));
      if (header.numbers[column] != 0 || (column == Column::d && header.numbers[Column::p] != 0)) continue;
      // The default would be judged in place of what the user meant.
      problems.add(
          line, i + 1,
          fmt::format("{} is not a column of claims; use '{}' for that, or rename it if it is a note",
                      in_quotes(header.names[i]), name_of(column)));
    }
    if (!hint.empty())
      problems.warn(line, fmt::format("the column {} is ignored{}", in_quotes(header.names[i]), hint));
  }
}

}  // namespace safesquares::claims
