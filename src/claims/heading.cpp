#include "claims/heading.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "claims/csv.hpp"
#include "core/text.hpp"

namespace safesquares::claims {
namespace {

using Synonym = std::pair<std::string_view, Column>;

/// These tell wherever they stand, as in numPieces.
constexpr auto telling_stems = std::to_array<Synonym>({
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
});

/// These tell as whole words, as the columns' own names do. The last are Greek and Cyrillic.
constexpr auto telling_words = std::to_array<Synonym>({
    {"dim", Column::k},
    {"side", Column::n},
    {"own", Column::model},
    {"wrap", Column::model},
    {"periodic", Column::model},
    {"replacement", Column::model},
    {"covered", Column::quantity},
    {"term", Column::order},
    {"mod", Column::n_class},
    {"parity", Column::n_class},
    {"residue", Column::n_class},
    {"nclass", Column::n_class},
    {"\u03ba", Column::k},
    {"\u03c1", Column::d},
    {"\u043a", Column::k},
    {"\u0440", Column::p},
});

constexpr auto words_of_notes = std::to_array<std::string_view>(
    {"note", "comment", "remark", "source", "id", "label", "reference", "description"});

/// The bold and italic alphabets of Unicode, which a PDF gives, are runs of A-Z and a-z from U+1D400.
std::string with_plain_letters(std::string_view text) {
  constexpr unsigned alphabets = 13;
  std::string plain;
  for (; !text.empty(); text.remove_prefix(1)) {
    plain += text[0];
    if (text.size() < 4 || !text.starts_with("\xf0\x9d")) continue;
    const auto bits = [&](std::size_t i) { return static_cast<unsigned char>(text[i]) & 0x3fU; };
    const unsigned offset = bits(2) * 64 + bits(3) - 0x400;
    if (offset >= alphabets * 52) continue;
    plain.back() = static_cast<char>((offset % 52 < 26 ? 'A' : 'a') + offset % 26);
    text.remove_prefix(3);
  }
  return plain;
}

/// The runs of letters, in lower case. Alphabets take two bytes of UTF-8, and wide punctuation more.
std::vector<std::string> heading_words(std::string_view heading) {
  std::vector<std::string> words(1);
  bool letter = false;
  for (const char c : lower_case(heading)) {
    const auto byte = static_cast<unsigned char>(c);
    if ((byte & 0xc0U) != 0x80U) letter = (c >= 'a' && c <= 'z') || (byte >= 0xc3 && byte < 0xe0);
    if (letter) {
      words.back() += c;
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
  // A comment cannot make a note of what stands before it.
  if (heading.find('#') == std::string_view::npos &&
      std::any_of(words_of_notes.begin(), words_of_notes.end(), has_word)) {
    return std::nullopt;
  }
  for (const auto& [stem, column] : telling_stems) {
    if (letters.find(stem) != std::string::npos) return column;
  }
  std::vector<Synonym> names(telling_words.begin(), telling_words.end());
  for (std::size_t i = 0; i < column_names.size(); ++i)
    names.emplace_back(column_names[i], static_cast<Column>(i));
  for (const auto& [name, column] : names) {
    // n has no default to be judged in its place, and tables often have such columns as n^2.
    if (has_word(name) && (column != Column::n || numbers[column] == 0)) return column;
  }
  names.insert(names.end(), telling_stems.begin(), telling_stems.end());
  for (const auto& [name, column] : names) {
    const bool misspelt = name.size() > 4 && !did_you_mean(letters, std::array{name}).empty();
    if (misspelt && numbers[column] == 0) return column;
  }
  return std::nullopt;
}

}  // namespace safesquares::claims
