// Turns the program's arguments into a request, or into a page of help.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "app/queries/command.hpp"
#include "safesquares/report.hpp"

namespace safesquares {

struct Invocation {
  Request request;
  Format format = Format::text;
  /// "-" is standard output.
  std::string output = "-";
  std::optional<std::string> plot = {};
  bool resume = false;
};

/// Gives a text to print where the arguments ask for help or the version. Throws `InputError`.
std::variant<Invocation, std::string> parse_command_line(std::vector<std::string> arguments);

/// The help and the man page, which is in roff, are both made from the commands' descriptors.
std::string program_help();
std::string command_help(const Command& command);
std::string man_page();

}  // namespace safesquares
