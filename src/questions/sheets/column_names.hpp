// Recognises the name of a column under its decorations, synonyms and misspellings.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sheets/columns.hpp"

namespace safesquares::claims {

/// Without its comment and the marks around it, and in plain letters: `$k$ # the dimension` is k.
std::string bare_heading(std::string_view heading);

/// The column that an unknown heading seems meant for. `numbers` has 0 for those that the file lacks.
std::optional<Column> column_suggested_by(std::string_view heading, const ByColumn<std::uint32_t>& numbers);

}  // namespace safesquares::claims
