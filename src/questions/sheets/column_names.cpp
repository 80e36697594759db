#include "questions/sheets/column_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "questions/sheets/csv.hpp"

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
    {"removed", Column::without},
    {"starting", Column::start},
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
    {"hole", Column::without},   {"repeat", Column::piece},
    {"tile", Column::piece},     {"nclass", Column::n_class},
    {"\u03ba", Column::k},       {"\u03c1", Column::d},
    {"\u043a", Column::k},       {"\u0440", Column::p},
});

constexpr auto note_words = std::to_array<std::string_view>(
    {"note", "comment", "remark", "source", "id", "label", "reference", "description"});

/// Each is a slip away from a name of the program's, but more likely meant as it is.
constexpr auto everyday_words = std::to_array<std::string_view>(
    {"share", "shade", "speed", "state", "times", "title", "titles", "last", "sum"});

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

/// A heading, as words and as one run of letters.
class HeadingWords {
 public:
  explicit HeadingWords(std::string_view heading) : words_(heading_words(with_plain_letters(heading))) {
    for (const std::string& word : words_) letters_ += word;
  }

  const std::string& letters() const { return letters_; }

  /// Also in the plural.
  bool has(std::string_view name) const {
    return std::ranges::any_of(words_, [&](std::string_view word) {
      return word == name ||
             (word.size() > 2 && word.ends_with('s') && word.substr(0, word.size() - 1) == name);
    });
  }

  /// Short names are everyday words, as `of` and `from` are, so they count only when they stand alone.
  bool resembles(std::string_view name) const {
    const std::string wanted = HeadingWords(name).letters_;
    if (letters_ == wanted || (wanted.size() > 4 && has(wanted))) return true;
    const std::size_t slips = wanted.size() / 4 > 1 ? 2 : wanted.size() / 4;
    return letters_.starts_with(wanted.front()) && letters_.size() <= wanted.size() + slips &&
           edit_distance(letters_, wanted) <= slips;
  }

 private:
  std::vector<std::string> words_;
  std::string letters_;
};

std::optional<Column> column_suggested_by(const HeadingWords& heading,
                                          const ByColumn<std::uint32_t>& numbers) {
  for (const auto& [stem, column] : synonym_stems) {
    if (heading.letters().find(stem) != std::string::npos) return column;
  }
  std::vector<Synonym> names(synonym_words.begin(), synonym_words.end());
  for (std::size_t i = 0; i < column_names.size(); ++i)
    names.emplace_back(column_names[i], static_cast<Column>(i));
  for (const auto& [name, column] : names) {
    // Beside a column n, a heading such as n^2 is harmless.
    if (heading.has(name) && (column != Column::n || numbers[column] == 0)) return column;
  }
  names.insert(names.end(), synonym_stems.begin(), synonym_stems.end());
  for (const auto& [name, column] : names) {
    // Too many words are two slips from `start` and `shape`.
    if (name.size() > 4 && numbers[column] == 0 && column != Column::start && column != Column::shape &&
        !did_you_mean(heading.letters(), std::array{name}).empty())
      return column;
  }
  return std::nullopt;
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

std::string objection_to(std::string_view heading, const ByColumn<std::uint32_t>& numbers,
                         const ProgramWords& program) {
  const HeadingWords words(heading);
  // In "dims # see note", the word "note" belongs to the comment, so the column is not one of notes.
  const bool says_note = heading.find('#') == std::string_view::npos &&
                         std::ranges::any_of(note_words, [&](auto word) { return words.has(word); });
  if (says_note || std::ranges::count(everyday_words, words.letters()) > 0) return {};
  const auto use = [&](std::string_view column) {
    return fmt::format("{} is not a column of claims; use '{}' for that, or add 'note' to its name",
                       in_quotes(heading), column);
  };
  if (const auto column = column_suggested_by(words, numbers)) return use(name_of(*column));
  const auto resembled = [&](std::string_view name) { return words.resembles(name); };
  for (const std::span<const std::string_view> names : {std::span(program.columns), {column_names}}) {
    const auto column =
        std::ranges::find_if(names, [&](auto name) { return name != "n" && resembled(name); });
    if (column != names.end()) return use(*column);
  }
  const auto option = std::ranges::find_if(program.options, resembled);
  if (option == program.options.end()) return {};
  return fmt::format(
      "{} stands for the program's option {}, which is not a column of claims; say it in the "
      "column quantity or model, or add 'note' to its name",
      in_quotes(heading), in_quotes(*option));
}

}  // namespace safesquares::claims
