// Recognises the row that names the columns.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sheets/columns.hpp"

namespace safesquares::claims {

inline constexpr std::string_view delimiters = ",;\t|";

/// In lower case, with `joiner` for each space, hyphen and underscore.
std::string canonical_word(std::string_view word, char joiner);

/// What the caller of `read_rows` adds to the columns of a file.
struct ExtraColumns {
  std::span<const std::string_view> kept;
  ByColumn<std::string> preset;
};

/// What one column of a file is used for.
struct Heading {
  /// As written.
  std::string name;
  std::optional<Column> column;
  /// Otherwise its name among the kept columns, or the column that it seems meant for, or neither.
  std::string kept;
  std::optional<Column> suggested;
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

Header make_header(std::vector<std::string> names, const ExtraColumns& extra, char delimiter = 0);

/// Empty unless, under some delimiter, the line names the piece and a claim, or what is not preset of them.
std::optional<Header> read_header(std::string_view line, const ExtraColumns& extra);

/// The header that follows the # of a comment, as NumPy and gnuplot write it.
std::optional<Header> read_commented_header(std::string_view line, const ExtraColumns& extra);

}  // namespace safesquares::claims
