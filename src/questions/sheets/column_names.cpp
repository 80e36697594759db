#include "sheets/column_names.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "core/text.hpp"
#include "core/unicode.hpp"
#include "sheets/csv.hpp"

namespace safesquares::claims {
namespace {

using Synonym = std::pair<std::string_view, Column>;

/// A heading that contains one of these, even inside a word as numPieces does, seems meant for the column.
constexpr auto synonym_stems = std::to_array<Synonym>({
    {"piece", Column::p},
    {"dimension", Column::k},
    {"density", Column::d},
    {"densities", Column::d},
    {"placement", Column::model},
    {"independent", Column::model},
    {"torus", Column::model},
    {"toroidal", Column::model},
    {"owncell", Column::model},
    {"quantities", Column::quantity},
    {"givenempty", Column::quantity},
});

/// The same for whole words. The last four are Greek and Cyrillic letters that look like k, d and p.
constexpr auto synonym_words = std::to_array<Synonym>({
    {"dim", Column::k},          {"side", Column::n},
    {"own", Column::model},      {"wrap", Column::model},
    {"periodic", Column::model}, {"replacement", Column::model},
    {"blocking", Column::model}, {"coin", Column::model},
    {"army", Column::piece},     {"covered", Column::quantity},
    {"term", Column::order},     {"mod", Column::n_class},
    {"parity", Column::n_class}, {"residue", Column::n_class},
    {"nclass", Column::n_class}, {"\u03ba", Column::k},
    {"\u03c1", Column::d},       {"\u043a", Column::k},
    {"\u0440", Column::p},
});

constexpr auto note_words = std::to_array<std::string_view>(
    {"note", "comment", "remark", "source", "id", "label", "reference", "description"});

/// With ASCII letters for the bold and italic ones that a PDF gives.
std::string with_plain_letters(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const auto [code, bytes] = take_character(text);
    const char letter = ascii_of(code, Variant::font);
    plain += letter >= 'A' ? std::string_view(&letter, 1) : bytes;
  }
  return plain;
}

/// The runs of letters of the alphabetic scripts, with those of ASCII in lower case.
std::vector<std::string> heading_words(std::string_view heading) {
  std::vector<std::string> words(1);
  while (!heading.empty()) {
    const auto [code, bytes] = take_character(heading);
    const std::string letter = code < 0x80 ? lower_case(bytes) : std::string(bytes);
    if ((letter[0] >= 'a' && letter[0] <= 'z') || (code >= U'À' && code < U'\u0800')) {
      words.back() += letter;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  return words;
}

}  // namespace

std::string bare_heading(std::string_view heading) {
  constexpr auto wrappers = std::to_array<std::array<std::string_view, 2>>(
      {{"$", "$"}, {"\\(", "\\)"}, {"*", "*"}, {"`", "`"}, {"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}});
  heading = trim_blanks(heading.substr(0, std::min(heading.find(" #"), heading.find("\t#"))));
  for (std::size_t before = 0; before != heading.size();) {
    before = heading.size();
    for (const auto& [left, right] : wrappers) {
      const std::size_t marks = left.size() + right.size();
      if (heading.size() > marks && heading.starts_with(left) && heading.ends_with(right))
        heading = trim_blanks(heading.substr(left.size(), heading.size() - marks));
    }
  }
  return with_plain_letters(heading);
}

std::optional<Column> column_suggested_by(std::string_view heading, const ByColumn<std::uint32_t>& numbers) {
  const std::vector<std::string> words = heading_words(with_plain_letters(heading));
  const auto has_word = [&](std::string_view name) {
    return std::any_of(words.begin(), words.end(), [&](std::string_view word) {
      // "cells" is their number, which `mean --by ring` writes.
      if (word.size() > 2 && word.ends_with('s') && word != "cells" && word != name) word.remove_suffix(1);
      return word == name;
    });
  };
  std::string letters;
  for (const std::string& word : words) letters += word;
  // In "dims # see note", the word "note" belongs to the comment, so the column is not one of notes.
  if (heading.find('#') == std::string_view::npos &&
      std::any_of(note_words.begin(), note_words.end(), has_word)) {
    return std::nullopt;
  }
  for (const auto& [stem, column] : synonym_stems) {
    if (letters.find(stem) != std::string::npos) return column;
  }
  std::vector<Synonym> names(synonym_words.begin(), synonym_words.end());
  for (std::size_t i = 0; i < column_names.size(); ++i) {
    // Notes are often headed "board shape" or "share".
    if (static_cast<Column>(i) != Column::shape) names.emplace_back(column_names[i], static_cast<Column>(i));
  }
  for (const auto& [name, column] : names) {
    if (column == Column::without) continue;  // an everyday word
    // Beside a column n, a heading such as n^2 is harmless.
    if (has_word(name) && (column != Column::n || numbers[column] == 0)) return column;
  }
  names.insert(names.end(), synonym_stems.begin(), synonym_stems.end());
  for (const auto& [name, column] : names) {
    const bool misspelt = name.size() > 4 && !did_you_mean(letters, std::array{name}).empty();
    if (misspelt && numbers[column] == 0 && column != Column::without) return column;
  }
  return std::nullopt;
}

}  // namespace safesquares::claims
