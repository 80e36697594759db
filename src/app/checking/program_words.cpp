#include "app/checking/program_words.hpp"

#include <algorithm>
#include <vector>

#include "app/queries/command.hpp"

namespace safesquares::claims {
namespace {

ProgramWords gather_program_words() {
  ProgramWords words;
  const auto add = [](std::vector<std::string_view>& names, std::string_view name) {
    if (!column_named(name) && std::ranges::count(names, name) == 0) names.push_back(name);
  };
  for (const Command& command : all_commands()) {
    std::vector<std::string_view> columns = command.columns;
    columns.insert(columns.end(), command.extra_columns.begin(), command.extra_columns.end());
    // The columns of the other tables, such as `name` and `id`, are what people call their notes.
    const bool about_boards = has_option(command, "k");
    for (const std::string_view column : columns) {
      // The reader takes `tiles` for `piece`.
      if (about_boards && column != "tiles") add(words.columns, column);
    }
    for (const Option& option : command.options) add(words.options, option.name);
    if (!names_piece(command)) words.tables_without_piece.push_back(std::move(columns));
  }
  for (const Option& option : common_options) add(words.options, option.name);
  for (const Option& option : program_options) add(words.options, option.name);
  return words;
}

}  // namespace

std::span<const Command> all_commands() {
  static const std::vector<Command> all = [] {
    std::vector<Command> commands;
    for (const RegisteredCommand& entry : registered_commands()) commands.push_back(entry.describe());
    return commands;
  }();
  return all;
}

bool has_column(const Command& command, std::string_view name) {
  return std::ranges::count(command.columns, name) + std::ranges::count(command.extra_columns, name) > 0;
}

bool names_piece(const Command& command) {
  return has_column(command, "piece") || has_column(command, "tiles");
}

const ProgramWords& program_words() {
  static const ProgramWords words = gather_program_words();
  return words;
}

}  // namespace safesquares::claims
