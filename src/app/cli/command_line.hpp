// Turns the program's arguments into a request.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "app/queries/options.hpp"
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

}  // namespace safesquares
