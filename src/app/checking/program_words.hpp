// The names that the commands use, taken from their descriptors, so that a later one is covered too.
#pragma once

#include <span>
#include <string_view>

#include "app/queries/command.hpp"
#include "questions/sheets/column_names.hpp"

namespace safesquares::claims {

/// Every command, in alphabetical order.
std::span<const Command> all_commands();

/// By default, or when `--columns` picks it.
bool has_column(const Command& command, std::string_view name);
/// Whether its rows name a piece or tiles.
bool names_piece(const Command& command);

const ProgramWords& program_words();

}  // namespace safesquares::claims
