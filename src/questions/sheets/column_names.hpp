// Recognises the name of a column under its decorations, synonyms and misspellings.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "questions/sheets/columns.hpp"

namespace safesquares::claims {

/// The names that the program uses besides `column_names`. A heading that is one of them is never a note.
struct ProgramWords {
  /// Of its tables about boards, such as `classes`. A row keeps their fields, for the caller to judge.
  std::vector<std::string_view> columns;
  /// Its options, which no column may stand for unless it is listed above.
  std::vector<std::string_view> options;
  /// The columns of each of its tables that name no piece.
  std::vector<std::vector<std::string_view>> tables_without_piece;
};

/// Without its comment and the marks around it, and in plain letters: `$k$ # the dimension` is k.
std::string bare_heading(std::string_view heading);

/// Why a heading that names no column is no note either; empty if it is one. `numbers` has 0 for the columns
/// that the file lacks.
std::string objection_to(std::string_view heading, const ByColumn<std::uint32_t>& numbers,
                         const ProgramWords& program);

}  // namespace safesquares::claims
