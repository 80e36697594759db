#include "app/cli/command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "app/cli/partial_file.hpp"
#include "app/output/writer.hpp"
#include "app/queries/command.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "safesquares/errors.hpp"
#include "safesquares/version.hpp"

namespace safesquares {
namespace {

bool asks_for_help(std::string_view word) { return word == "--help" || word == "-h"; }

std::string version_line() { return fmt::format("safesquares {}\n", version()); }

/// Throws a helpful error for a word that starts like an option, but is none of this command's.
[[noreturn]] void refuse_option(const Command& command, std::string_view word) {
  const std::size_t dashes = std::min(word.find_first_not_of('-'), word.size());
  const std::string_view name = word.substr(dashes, word.find('=') - dashes);
  const Option& known = find_option(command, name, program_options);
  throw InputError(
      fmt::format("unknown option {}; did you mean '{}'?", in_quotes(word), spelled(known.name)));
}

/// Adds the positional words to the request, and returns the options as pairs "-n", "8", or a flag alone.
/// CLI11 would misread them as typed: it takes [a,b] for two words, -n=8 for -n "=8", -digits for -d "igits",
/// and the word after an empty --digits= for its value.
std::vector<std::string> separate_options(const std::vector<std::string>& words, const Command& command,
                                          std::span<const Option> options, Request& request) {
  const auto spelled_as = [&](std::string_view text) {
    return std::ranges::find_if(options, [&](const Option& option) { return spelled(option.name) == text; });
  };
  const auto is_option = [&](std::string_view text) { return spelled_as(text) != options.end(); };
  std::vector<std::string> separated;
  bool only_words = false;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (only_words || word.size() < 2 || word[0] != '-') {
      request.add_word(word);
      continue;
    }
    only_words = word == "--";
    if (only_words) continue;
    std::string name = word.substr(0, word.find('='));
    std::string value = word.substr(std::min(word.size(), name.size() + 1));
    if (!is_option(name)) {
      if (!is_option(word.substr(0, 2)) || is_option("-" + name)) refuse_option(command, word);
      name = word.substr(0, 2);
      value = word.substr(2);
    }
    separated.push_back(name);
    const Option& option = *spelled_as(name);
    if (option.value.empty()) {
      if (name != word) throw InputError(fmt::format("{} takes no value; write it alone", name));
      continue;
    }
    if (name == word && i + 1 < words.size() && !is_option(words[i + 1])) value = words[++i];
    if (value.empty()) throw InputError(fmt::format("{} needs a value: {}", name, option.help));
    separated.push_back(value);
  }
  return separated;
}

Request read_request(const Command& command, std::vector<std::string> words, Request::Options& for_program) {
  std::vector<Option> options = command.options;
  for (const auto group : {std::span<const Option>(common_options), {program_options}})
    for (const Option& option : group)
      if (std::ranges::find(options, option.name, &Option::name) == options.end()) options.push_back(option);
  Request request{std::string(command.name)};
  words = separate_options(words, command, options, request);

  // Values stay strings: CLI11 would read 010 as 8.
  CLI::App app;
  app.set_help_flag();
  for (const Option& option : options) {
    const std::string name = spelled(option.name);
    (option.value.empty() ? app.add_flag(name) : app.add_option(name))->take_all();
  }
  std::ranges::reverse(words);
  try {
    app.parse(words);
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; see 'safesquares {} --help'", printable(error.what()), command.name));
  }

  for (const Option& option : options) {
    const auto& values = app.get_option(spelled(option.name))->results();
    if (values.empty()) continue;
    if (values.size() > 1 && !option.value.empty() && !option.value.ends_with("..."))
      throw InputError(fmt::format("{} is given twice, as {} and {}; give it once", spelled(option.name),
                                   in_quotes(values[0]), in_quotes(values[1])));
    const std::string value = option.value.empty() ? "" : fmt::format("{}", fmt::join(values, "\n"));
    if (std::ranges::find(program_options, option.name, &Option::name) != program_options.end()) {
      for_program.emplace(option.name, value);
    } else {
      request.set(std::string(option.name), value);
    }
  }
  return request;
}

/// Throws if one file that the run writes is another, or is its input.
void check_files_differ(const Command& command, const Invocation& invocation) {
  const bool has_output = invocation.output != "-";
  if (invocation.plot && is_same_file(*invocation.plot, has_output ? invocation.output : "/dev/stdout"))
    throw InputError(fmt::format("{} and --plot both name {}; give each its own file",
                                 has_output ? "-o" : "standard output", in_quotes(*invocation.plot)));
  if (!has_output || command.positionals != "FILE") return;
  for (const std::string& word : invocation.request.words()) {
    for (const std::string& written :
         {invocation.output, partial_path(invocation.output), resume_path(invocation.output)}) {
      if (is_same_file(word == "-" ? "/dev/stdin" : word, written))
        throw InputError(
            fmt::format("-o would overwrite the input {}; name another file", in_quotes(written)));
    }
  }
}

/// The help and the man page go to standard output, in one form.
void refuse_options_after(std::string_view first, const std::vector<std::string>& words) {
  for (const std::string& word : words) {
    if (word.starts_with('-') && !asks_for_help(word))
      throw InputError(fmt::format("{} has no meaning after '{}'; leave it out", in_quotes(word), first));
  }
}

Invocation read_invocation(const Command& command, std::vector<std::string> words) {
  Request::Options own;
  Invocation invocation{read_request(command, std::move(words), own)};
  if (own.contains("o")) invocation.output = own["o"];
  if (own.contains("plot")) invocation.plot = own["plot"];
  if (own.contains("format")) {
    invocation.format = parse_format(own["format"]);
  } else if (is_stream(invocation.output)) {
    invocation.format = format_named_by(invocation.output).value_or(Format::text);
  } else {
    invocation.format = format_of_file(invocation.output);
  }
  invocation.resume = own.contains("resume");
  if (invocation.resume && is_stream(invocation.output))
    throw InputError("--resume needs -o FILE, as it takes its rows from FILE and FILE.partial");
  if (invocation.resume && invocation.request.options().contains("expect"))
    throw InputError("--expect judges only rows that are computed; resume without it, and then use 'check'");
  check_files_differ(command, invocation);
  return invocation;
}

}  // namespace

std::variant<Invocation, std::string> parse_command_line(std::vector<std::string> arguments) {
  if (arguments.empty())
    throw InputError("no command given; try 'safesquares mean queen -n 8', or 'safesquares --help'");
  const std::string first = arguments.front();
  arguments.erase(arguments.begin());
  if (first == "help" || first == "--man-page") refuse_options_after(first, arguments);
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
