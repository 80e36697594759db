// Recognises the row that names the columns.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "claims/columns.hpp"

namespace safesquares::claims {

inline constexpr std::string_view delimiters = ",;\t|";

/// In lower case, with `joiner` for each space, hyphen and underscore.
std::string canonical_word(std::string_view word, char joiner);

struct Header {
  char delimiter = ',';
  /// As written, up to the last one that is not empty.
  std::vector<std::string> names;
  /// For each name; empty for a column that claims do not use.
  std::vector<std::optional<Column>> columns;
  /// For each name that is no column, the one that it seems meant for.
  std::vector<std::optional<Column>> suggested;
  ByColumn<std::uint32_t> numbers;
  /// The number of a column that repeats an earlier one, or 0.
  std::size_t repeated = 0;
};

/// Empty unless, under some delimiter, the line names `piece` and a column with a claim.
std::optional<Header> read_header(std::string_view line);

/// Why a line that was meant as a header is none; empty if it does not look like one.
std::string header_fault(std::string_view line);

/// The header that follows the # of a comment, as NumPy and gnuplot write it.
std::optional<Header> read_commented_header(std::string_view line);

}  // namespace safesquares::claims
