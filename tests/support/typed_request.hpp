// Requests written as one would type them.
#pragma once

#include <string>
#include <vector>

#include "base/text.hpp"
#include "safesquares/request.hpp"

namespace safesquares::testing {

/// Reads "mean queen n=8 count=": a word with = is an option, and a flag has nothing after it.
inline Request typed(std::string_view line) {
  const auto words = split(line, ' ');
  Request request{std::string(words.front())};
  for (const std::string_view word : std::span(words).subspan(1)) {
    const std::size_t equals = word.find('=');
    if (equals == std::string_view::npos) {
      request.add_word(std::string(word));
    } else {
      request.set(std::string(word.substr(0, equals)), std::string(word.substr(equals + 1)));
    }
  }
  return request;
}

/// Puts commas between fields, and semicolons between rows.
inline std::string rows_text(const Table& table) {
  std::string text;
  for (const Row& row : table.rows()) {
    if (&row != table.rows().data()) text += ';';
    for (const Field& field : row) text += (&field == row.data() ? "" : ",") + field.str();
  }
  return text;
}

inline std::string rows_for(std::string_view line) { return rows_text(tabulate(typed(line))); }

}  // namespace safesquares::testing
