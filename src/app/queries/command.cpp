// Finds commands and their options, and has the helpers that commands share for making queries.
#include "app/queries/command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/integers.hpp"
#include "base/text.hpp"
#include "language/range.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

constexpr double max_drawn_rows = 1e6;
constexpr double max_drawn_slices = 150;
/// A picture has room for so many boards, or panels of bars.
constexpr std::size_t max_drawn_questions = 24;

std::vector<std::string_view> commands_taking(std::string_view option) {
  std::vector<std::string_view> names;
  for (const RegisteredCommand& entry : registered_commands()) {
    if (has_option(entry.describe(), option)) names.push_back(entry.name);
  }
  return names;
}

/// Knows the names that users guess, which are no misspellings of ours.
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

Query query_of(std::vector<Job> jobs) {
  const std::size_t count = jobs.size();
  return {count, [jobs = std::move(jobs)](std::size_t index) { return jobs[index]; }};
}

Query query_over(const ParameterGrid& parameters, std::function<Job(const Question&)> plan) {
  return {parameters.size(),
          [parameters, plan = std::move(plan)](std::size_t index) { return plan(parameters[index]); }};
}

Query resumable_query(const ParameterGrid& parameters, std::function<Job(const Question&)> plan) {
  Query query = query_over(parameters, std::move(plan));
  query.resumable.emplace(Resumable{parameters});
  return query;
}

void check_row_count(const Integer& rows) {
  if (rows > max_list_values)
    throw TooLargeError(fmt::format("the request has more than {} rows; split it", max_list_values));
}

void check_drawn_questions(std::size_t questions) {
  if (questions > max_drawn_questions)
    throw TooLargeError(
        fmt::format("--plot has room for {} boards, not {}; ask for fewer", max_drawn_questions, questions));
}

void check_drawn_rows(const ParameterGrid& parameters,
                      const std::function<double(const Question&)>& rows_of) {
  double rows = 0;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    rows += rows_of(parameters[i]);
    if (rows > max_drawn_rows)
      throw TooLargeError(fmt::format(
          "--plot has room for {:.0f} cells, bars or points, and {} may pass that; try a smaller n",
          max_drawn_rows, parameters[i].str()));
  }
}

void check_drawn_boards(const ParameterGrid& parameters) {
  check_drawn_questions(parameters.size());
  check_drawn_rows(parameters,
                   [](const Question& question) { return approximate(cells_in_box(*question.board)); });
  Integer slices = 0;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Board board = *parameters[i].board;
    slices += cells_in_box(board) / board.sides()[0] / board.sides()[1];
  }
  if (approximate(slices) > max_drawn_slices)
    throw TooLargeError(fmt::format("--plot has room for {} slices of boards, not {}; try a smaller n or k",
                                    max_drawn_slices, brief(slices)));
}

}  // namespace safesquares
