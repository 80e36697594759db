// Recognises the row that names the columns.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "questions/sheets/column_names.hpp"

namespace safesquares::claims {

inline constexpr std::string_view delimiters = ",;\t|";

/// In lower case, with `joiner` for each space, hyphen and underscore.
std::string canonical_word(std::string_view word, char joiner);

struct ReadOptions {
  ProgramWords program = {};
  /// Gives every row its fields for some columns. A file that also has such a column is refused.
  ByColumn<std::string> preset = {};
  /// As `to_utf8` takes it.
  std::string encoding = {};
};

/// What one column of a file is used for.
struct Heading {
  /// As written.
  std::string name;
  std::optional<Column> column;
  /// Otherwise its name among the program's other columns, or why it cannot be a note, or neither.
  std::string other;
  std::string objection;
};

struct Header {
  /// Zero outside CSV.
  char delimiter = 0;
  /// Up to the last one that is not empty.
  std::vector<Heading> headings;
  ByColumn<std::uint32_t> numbers;
  /// The number of a column that repeats an earlier one, or 0.
  std::size_t repeated = 0;
  /// Which column it lacks, and what to do; empty if it lacks none.
  std::string_view fault;

  std::size_t known_columns() const;
};

Header make_header(std::vector<std::string> names, const ReadOptions& options, char delimiter = 0);

/// Empty unless, under some delimiter, the line names the piece and a claim, or what is not preset of them.
std::optional<Header> read_header(std::string_view line, const ReadOptions& options);

/// The header that follows the # of a comment, as NumPy and gnuplot write it.
std::optional<Header> read_commented_header(std::string_view line, const ReadOptions& options);

}  // namespace safesquares::claims
