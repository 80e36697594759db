// Recognises the row that names the columns.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "claims/columns.hpp"
#include "claims/problems.hpp"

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
  ByColumn<std::uint32_t> numbers;
  /// The number of a column that repeats an earlier one, or 0.
  std::size_t repeated = 0;
};

/// Empty unless, under some delimiter, the line names `piece` and a column with a claim.
std::optional<Header> read_header(std::string_view line);

/// Why a line that was meant as a header is none; empty if it does not look like one.
std::string header_fault(std::string_view line);

/// Reports a repeated column, and one that seems meant to change the question. Warns of a likely misspelling.
void review_header(const Header& header, std::size_t line, Problems& problems);

}  // namespace safesquares::claims
