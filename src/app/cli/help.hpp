// The help and the man page, both made from the commands' descriptors.
#pragma once

#include <string>

#include "app/queries/command.hpp"

namespace safesquares {

std::string program_help();
std::string command_help(const Command& command);
/// In roff.
std::string man_page();

}  // namespace safesquares
