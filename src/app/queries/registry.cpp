#include "app/queries/registry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

std::vector<std::string_view> commands_taking(std::string_view option) {
  std::vector<std::string_view> names;
  for (const RegisteredCommand& entry : registered_commands()) {
    if (has_option(entry.describe(), option)) names.push_back(entry.name);
  }
  return names;
}

/// For names that users guess, which are no misspelling of ours.
std::string suggestion_by_meaning(std::string_view name, const Command& command) {
  using Guess = std::pair<std::string_view, std::string_view>;
  constexpr auto guesses = std::to_array<Guess>({{"size", "n"},
                                                 {"side", "n"},
                                                 {"dim", "k"},
                                                 {"dimension", "k"},
                                                 {"pieces", "p"},
                                                 {"density", "d"},
                                                 {"precision", "digits"},
                                                 {"output", "o"},
                                                 {"out", "o"},
                                                 {"f", "format"},
                                                 {"j", "threads"},
                                                 {"jobs", "threads"}});
  const auto* const guess = std::ranges::find(guesses, name, &Guess::first);
  if (guess == guesses.end()) return "";
  const bool applies = commands_taking(guess->second).empty() || has_option(command, guess->second);
  return applies ? fmt::format("; did you mean '{}'?", spelled(guess->second)) : "";
}

}  // namespace

Command find_command(std::string_view name) {
  std::vector<std::string_view> names;
  for (const RegisteredCommand& entry : registered_commands()) {
    if (entry.name == name) return entry.describe();
    names.push_back(entry.name);
  }
  throw InputError("unknown command " + in_quotes(name) + suggestion_among(lower_case(name), names));
}

const Option& find_option(const Command& command, std::string_view name, std::span<const Option> also_known) {
  std::vector<std::string> spellings;
  for (const auto group : {std::span<const Option>(command.options), {common_options}, also_known}) {
    for (const Option& known : group) {
      if (known.name == name) return known;
      spellings.push_back(spelled(known.name));
    }
  }
  if (const auto others = commands_taking(name); !others.empty())
    throw InputError(fmt::format("{} has no meaning for '{}'; it belongs to {}", spelled(name), command.name,
                                 in_a_sentence(others, " and ")));
  // Any two single letters are one edit apart, so only a change of case makes a useful suggestion.
  std::erase_if(spellings, [&](const std::string& known) {
    return known.size() == 2 && known != spelled(lower_case(name));
  });
  std::string suggestion = did_you_mean(spelled(lower_case(name)),
                                        std::vector<std::string_view>(spellings.begin(), spellings.end()));
  if (suggestion.empty()) suggestion = suggestion_by_meaning(lower_case(name), command);
  if (suggestion.empty()) suggestion = fmt::format("; see 'safesquares {} --help'", command.name);
  throw InputError("unknown option " + in_quotes(spelled(name)) + suggestion);
}

}  // namespace safesquares
