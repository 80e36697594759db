// The names that the commands use, taken from their descriptors, so that a later one is covered too.
#pragma once

#include <span>
#include <string_view>

#include "app/queries/command.hpp"
#include "questions/sheets/header.hpp"

namespace safesquares::claims {

/// Returns every command, in alphabetical order.
std::span<const Command> all_commands();

/// Whether it shows the column, by default or when `--columns` picks it.
bool has_column(const Command& command, std::string_view name);
/// Whether its rows name a piece or tiles.
bool names_piece(const Command& command);
/// Whether its rows are the outcomes of searches, each of which holds several quantities.
inline bool is_search(const Command& command) { return has_column(command, "goal"); }

const ProgramWords& program_words();

}  // namespace safesquares::claims
