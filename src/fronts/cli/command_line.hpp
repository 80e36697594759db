// Turns the program's arguments into a request.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "queries/options.hpp"
#include "safesquares/report.hpp"

namespace safesquares {

/// The options that belong to the program, not to the request.
inline constexpr std::array program_options{
    Option{"format", "NAME", "text (default), csv, json, markdown, latex, gp or bfile"},
    Option{"o", "FILE", "write the table there; without --format, the extension decides"},
    Option{"resume", "", "with -o: take the finished rows from FILE and FILE.partial, and compute the rest"},
    Option{"plot", "FILE", "draw the result with gnuplot, as .svg, .png or .pdf"},
    Option{"help", "", "show this help"},
};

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
