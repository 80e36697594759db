#include "questions/sheets/header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "base/text.hpp"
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
    {"wrap", Column::model},
    {"cylind", Column::model},
    {"owncell", Column::model},
    {"quantities", Column::quantity},
    {"givenempty", Column::quantity},
    {"removed", Column::without},
    {"condition", Column::where},
    {"starting", Column::start},
});

/// These count only as whole words. The last four are Greek and Cyrillic letters that look like k, d and p.
constexpr auto synonym_words = std::to_array<Synonym>({
    {"dim", Column::k},          {"side", Column::n},
    {"own", Column::model},      {"region", Column::where},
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

/// Each is a typo away from a name of the program's, but more likely meant as it is.
constexpr auto everyday_words = std::to_array<std::string_view>(
    {"share", "shade", "speed", "state", "times", "title", "titles", "last", "sum"});

/// Puts ASCII letters in place of the bold and italic ones that a PDF gives.
std::string with_plain_letters(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const auto [code, bytes] = take_character(text);
    const char letter = ascii_of(code, Variant::font);
    plain += letter >= 'A' ? std::string_view(&letter, 1) : bytes;
  }
  return plain;
}

/// Removes a heading's comment and the marks around it, and makes its letters plain: `$k$ # the dimension` is
/// k.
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

/// A heading, as words and as one run of letters. The words are the runs of letters of the alphabetic
/// scripts, with those of ASCII in lower case.
class HeadingWords {
 public:
  explicit HeadingWords(std::string_view heading) {
    const std::string plain = with_plain_letters(heading);
    for (std::string_view rest = plain; !rest.empty();) {
      const auto [code, bytes] = take_character(rest);
      const std::string letter = code < 0x80 ? lower_case(bytes) : std::string(bytes);
      if ((letter[0] >= 'a' && letter[0] <= 'z') || (code >= U'À' && code < U'\u0800')) {
        words_.back() += letter;
        letters_ += letter;
      } else if (!words_.back().empty()) {
        words_.emplace_back();
      }
    }
  }

  const std::string& letters() const { return letters_; }

  /// The word may also be in the plural.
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
    const std::size_t typos = wanted.size() / 4 > 1 ? 2 : wanted.size() / 4;
    return letters_.starts_with(wanted.front()) && letters_.size() <= wanted.size() + typos &&
           edit_distance(letters_, wanted) <= typos;
  }

 private:
  std::vector<std::string> words_ = std::vector<std::string>(1);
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
    // Too many words are two typos from `start`, `shape` and `where`.
    const bool is_common = column == Column::start || column == Column::shape || name == "where";
    if (name.size() > 4 && numbers[column] == 0 && !is_common &&
        !did_you_mean(heading.letters(), std::array{name}).empty())
      return column;
  }
  return std::nullopt;
}

constexpr std::size_t max_header_bytes = 1 << 20;

/// This test is quick, since every row is tried as a header.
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

/// If the headings are from one of the program's tables that name no piece, returns that table's columns.
std::span<const std::string_view> table_without_piece(const std::vector<std::string>& words,
                                                      const ReadOptions& options) {
  const auto has = [&](std::string_view name) { return std::ranges::count(words, name) > 0; };
  const auto tells_apart = [&](std::string_view name) {
    return has(name) && std::ranges::count(column_names, name) == 0;
  };
  if (has("piece") || has("tiles") || has("value") || !options.preset[Column::piece].empty()) return {};
  for (const std::vector<std::string_view>& columns : options.program.tables_without_piece) {
    const bool has_n = has("n") && std::ranges::count(columns, "n") > 0;
    if (std::ranges::any_of(columns, tells_apart) && (has_n || std::ranges::all_of(columns, has)))
      return columns;
  }
  return {};
}

}  // namespace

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
  const bool has_n = std::ranges::any_of(names, [](const auto& name) { return bare_heading(name) == "n"; });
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
    if (has_n && bare_heading(heading.name) == "N") continue;
    heading.column = column_named(word);
    if (heading.column) {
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
  if (line.size() > max_header_bytes || (!any_preset && !may_be_header(line))) return std::nullopt;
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
