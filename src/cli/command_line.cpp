#include "cli/command_line.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cctype>
#include <filesystem>
#include <map>

#include "cli/help.hpp"
#include "core/text.hpp"
#include "queries/registry.hpp"
#include "report/files.hpp"
#include "report/unicode.hpp"
#include "report/writer.hpp"
#include "safesquares/errors.hpp"
#include "safesquares/version.hpp"

namespace safesquares {
namespace {

bool asks_for_help(std::string_view word) { return word == "--help" || word == "-h"; }

std::string version_line() { return fmt::format("safesquares {}\n", version()); }

/// Throws the best account of a word that starts like an option, but is none of this command's.
[[noreturn]] void refuse_option(const Command& command, std::string_view word) {
  const std::size_t dashes = std::min(word.find_first_not_of('-'), word.size());
  const std::string_view name = word.substr(dashes, word.find('=') - dashes);
  const Option& known = find_option(command, name, program_options);
  throw InputError(
      fmt::format("unknown option {}; did you mean '{}'?", in_quotes(word), spelled(known.name)));
}

/// Mends or refuses spellings that CLI11 would misread: it takes -n=8 for -n "=8", -digits for -d "igits",
/// and the word after an empty --digits= for its value.
void screen(std::vector<std::string>& words, const Command& command, std::span<const Option> options) {
  for (std::size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
    std::string& word = words[i];
    if (word.size() < 2 || word[0] != '-') continue;
    const std::string head = word.substr(0, word.find('='));
    const auto spelled_as = [&](std::string_view text) {
      return std::ranges::find_if(options,
                                  [&](const Option& option) { return spelled(option.name) == text; });
    };
    auto option = spelled_as(head);
    if (option == options.end()) {
      const bool joined =
          spelled_as(word.substr(0, 2)) != options.end() && spelled_as("-" + head) == options.end();
      if (!joined) refuse_option(command, word);
      continue;
    }
    if (option->value.empty()) {
      if (head != word) throw InputError(fmt::format("{} takes no value; write it alone", head));
      continue;
    }
    const bool separate = head == word;
    if (separate ? i + 1 == words.size() || words[i + 1].empty() || spelled_as(words[i + 1]) != options.end()
                 : word.size() == head.size() + 1)
      throw InputError(fmt::format("{} needs a value: {}", head, option->help));
    if (separate) ++i;
    if (!separate && head.size() == 2) word.erase(2, 1);
  }
}

Request read_request(const Command& command, std::vector<std::string> words, Request::Options& for_program) {
  std::vector<Option> options = command.options;
  for (const auto group : {std::span<const Option>(common_options), {program_options}})
    for (const Option& option : group)
      if (std::ranges::find(options, option.name, &Option::name) == options.end()) options.push_back(option);
  screen(words, command, options);

  // Values stay strings: CLI11 would read 010 as 8.
  CLI::App app;
  app.set_help_flag();
  for (const Option& option : options) {
    const std::string name = spelled(option.name);
    (option.value.empty() ? app.add_flag(name) : app.add_option(name))->take_all();
  }
  const CLI::Option* positionals = app.add_option("words")->expected(0, -1)->allow_extra_args();
  std::ranges::reverse(words);
  try {
    app.parse(words);
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; see 'safesquares {} --help'", printable(error.what()), command.name));
  }

  Request request{std::string(command.name)};
  for (const std::string& word : positionals->results()) request.add_word(word);
  for (const Option& option : options) {
    const auto& values = app.get_option(spelled(option.name))->results();
    if (values.empty()) continue;
    if (values.size() > 1 && !option.value.empty())
      throw InputError(fmt::format("{} is given twice, as {} and {}; give it once", spelled(option.name),
                                   in_quotes(values[0]), in_quotes(values[1])));
    const std::string value = option.value.empty() ? "" : values.front();
    if (std::ranges::find(program_options, option.name, &Option::name) != program_options.end()) {
      for_program.emplace(option.name, value);
    } else {
      request.set(std::string(option.name), value);
    }
  }
  return request;
}

bool same_file(const std::string& left, const std::string& right) {
  std::error_code error;
  const auto resolved = [&](const std::string& path) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  };
  return resolved(left) == resolved(right) && !error;
}

Invocation read_invocation(const Command& command, std::vector<std::string> words) {
  Request::Options own;
  Invocation invocation{read_request(command, std::move(words), own)};
  if (own.contains("o")) invocation.output = own["o"];
  if (own.contains("plot")) invocation.plot = own["plot"];
  if (own.contains("format")) {
    invocation.format = parse_format(own["format"]);
  } else if (!is_stream(invocation.output)) {
    invocation.format = format_of_file(invocation.output);
  }
  if (invocation.output == "-") return invocation;
  if (invocation.plot && same_file(*invocation.plot, invocation.output))
    throw InputError(
        fmt::format("-o and --plot both name {}; give each its own file", in_quotes(invocation.output)));
  for (const std::string& word : invocation.request.words()) {
    if (command.positionals.find("FILE") != std::string_view::npos && same_file(word, invocation.output))
      throw InputError(fmt::format("-o would overwrite the input {}; name another file", in_quotes(word)));
  }
  return invocation;
}

}  // namespace

std::variant<Invocation, std::string> parse_command_line(std::vector<std::string> arguments) {
  if (arguments.empty())
    throw InputError("no command given; try 'safesquares mean queen -n 8', or 'safesquares --help'");
  const std::string first = arguments.front();
  arguments.erase(arguments.begin());
  if (first == "--version") return version_line();
  if (first == "--man-page") return man_page();
  if (first == "help" || asks_for_help(first))
    return arguments.empty() || asks_for_help(arguments.front())
               ? program_help()
               : command_help(find_command(arguments.front()));
  if (first.starts_with('-')) {
    const std::string guess = did_you_mean(first, std::array<std::string_view, 2>{"--help", "--version"});
    throw InputError(fmt::format(
        "{} is not a command{}", in_quotes(first),
        guess.empty() ? "; the command comes first, as in 'safesquares mean queen -n 8'" : guess));
  }
  const Command command = find_command(first);
  const auto options_end = std::ranges::find(arguments, "--");
  if (std::any_of(arguments.begin(), options_end, asks_for_help)) return command_help(command);
  if (std::find(arguments.begin(), options_end, "--version") != options_end) return version_line();
  return read_invocation(command, std::move(arguments));
}

}  // namespace safesquares
