// Finds a command, reads the options of a request, and has the helpers that make a query of them.
#include "app/queries/command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

#include "base/integers.hpp"
#include "base/text.hpp"
#include "base/value.hpp"
#include "board/board.hpp"
#include "language/range.hpp"
#include "questions/sheets/errors.hpp"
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
                                                 {"jobs", "threads"},
                                                 {"cylinder", "wrap"},
                                                 {"holes", "without"},
                                                 {"condition", "where"}});
  const auto* const guess = std::ranges::find(guesses, name, &Guess::first);
  if (guess == guesses.end()) return "";
  const bool applies = commands_taking(guess->second).empty() || has_option(command, guess->second);
  return applies ? fmt::format("; did you mean '{}'?", spelled(guess->second)) : "";
}

/// The commands about growing boards take a wrapping, but not every way to remove cells.
std::string why_not_taken(std::string_view option, const Command& command) {
  if ((option != "without" && option != "where") || !has_option(command, "wrap")) return "";
  if (has_option(command, "where"))
    return ", as its removed cells must follow from linear inequalities in --where";
  return fmt::format(", as {}", no_limit_with_holes);
}

std::vector<std::string> read_column_names(std::string_view text) {
  std::vector<std::string> names;
  for (const std::string_view part : split(text, ',')) {
    std::string name = lower_case(trim(part));
    if (name.empty())
      throw InputError(fmt::format("--columns {} has an empty name; write it as n,exact", in_quotes(text)));
    if (std::ranges::find(names, name) != names.end())
      throw InputError(fmt::format("--columns names {} twice; keep one", in_quotes(name)));
    names.push_back(std::move(name));
  }
  return names;
}

/// Reads "512M", "1.5 GiB" or "1e9". The units are powers of 1024.
std::uint64_t read_memory_size(std::string_view text) {
  const std::string lowered = lower_case(trim(text));
  std::string_view number = lowered;
  if (number.ends_with("ib")) number.remove_suffix(2);
  if (number.ends_with('b')) number.remove_suffix(1);
  const std::size_t unit =
      number.empty() ? std::string_view::npos : std::string_view("kmgt").find(number.back());
  Integer scale = 1;
  if (unit != std::string_view::npos) {
    scale <<= 10 * (unit + 1);
    number.remove_suffix(1);
  }
  Integer bytes = 0;
  try {
    bytes = floor_of(Expression::parse(number).rational() * scale);
  } catch (const InputError&) {
    bytes = 0;
  }
  if (bytes < 1)
    throw InputError(fmt::format("--max-memory {} is not a size; write it as 512M or 2G", in_quotes(text)));
  return static_cast<std::uint64_t>(as_int64(bytes).value_or(std::numeric_limits<std::int64_t>::max()));
}

std::string read_method(const Command& command, std::string_view text) {
  std::vector<std::string_view> known{"auto"};
  known.insert(known.end(), command.methods.begin(), command.methods.end());
  std::string method = lower_case(trim(text));
  if (std::ranges::find(known, method) != known.end()) return method;
  throw InputError(
      fmt::format("'{}' has no method {}{}", command.name, in_quotes(text), suggestion_among(method, known)));
}

/// Joins the words, so that `hyper bishop` needs no quotes.
std::string piece_names(const Arguments& arguments, std::size_t words_to_skip) {
  std::string text;
  for (std::size_t i = words_to_skip; i < arguments.words().size(); ++i) {
    const std::string& word = arguments.words()[i];
    if (word.find_first_of("0123456789") == 0)
      throw InputError(fmt::format("{} belongs to no option; write a side as -n 8, and a list without spaces",
                                   in_quotes(word)));
    text += " " + word;
  }
  if (arguments.has("army")) {
    if (!trim(text).empty())
      throw InputError(
          fmt::format("--army takes the place of the piece; leave {} out", in_quotes(trim(text))));
    reading("army", [&] { parse_army(arguments.text("army")); });
    return arguments.text("army");
  }
  if (trim(text).empty())
    throw InputError(fmt::format("'{}' needs a piece, such as queen or all; see 'safesquares pieces'",
                                 arguments.command()));
  return text;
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
    throw InputError(fmt::format("{} has no meaning for '{}'{}; it belongs to {}", spelled(name),
                                 command.name, why_not_taken(name, command), in_a_sentence(others, " and ")));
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
  return {parameters.size(), [parameters, plan = std::move(plan)](std::size_t index) {
            Job job = plan(parameters[index]);
            // The removed cells of every board stay in memory meanwhile.
            job.cost.bytes += parameters.cost_of_boards().bytes;
            return job;
          }};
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
                   [](const Question& question) { return approximate(box_cell_count(*question.board)); });
  Integer slices = 0;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Board board = *parameters[i].board;
    slices += box_cell_count(board) / board.sides()[0] / board.sides()[1];
  }
  if (approximate(slices) > max_drawn_slices)
    throw TooLargeError(fmt::format("--plot has room for {} slices of boards, not {}; try a smaller n or k",
                                    max_drawn_slices, brief(slices)));
}

Arguments::Arguments(Request request, const Command& command, bool drawn)
    : request_(std::move(request)), command_(&command), drawn_(drawn) {
  for (const auto& [name, value] : request_.options()) {
    const Option& known = find_option(command, name);
    if (known.value.empty() && !value.empty())
      throw InputError(fmt::format("{} takes no value; leave {} out", spelled(name), in_quotes(value)));
    if (!known.value.empty() && trim(value).empty())
      throw InputError(fmt::format("{} needs a value: {}", spelled(name), known.help));
  }
  if (command.positionals.empty() && !words().empty())
    throw InputError(
        fmt::format("'{}' takes only options; leave {} out", command.name, in_quotes(words().front())));
  if (!pieces().empty() && !command.positionals.ends_with("PIECE"))
    throw InputError(
        fmt::format("'{}' takes no piece; leave {} out", command.name, in_quotes(pieces().front().name())));
  if (has("tolerance") && !has("expect") && has_option(command, "expect"))
    throw InputError("--tolerance has no meaning without --expect; leave it out");
  if (has("columns")) picked_ = read_column_names(text("columns"));
}

bool Arguments::has(std::string_view option) const { return request_.options().contains(option); }

const std::string& Arguments::text(std::string_view option) const {
  const auto place = request_.options().find(option);
  if (place != request_.options().end()) return place->second;
  throw InputError(
      fmt::format("'{}' needs {}: {}", command(), spelled(option), find_option(*command_, option).help));
}

std::optional<Rational> Arguments::rational(std::string_view option) const {
  if (!has(option)) return std::nullopt;
  return reading(option, [&] { return Expression::parse(text(option)).rational(); });
}

std::optional<Integer> Arguments::integer(std::string_view option) const {
  if (!has(option)) return std::nullopt;
  return reading(option, [&] { return Expression::parse(text(option)).integer(); });
}

std::optional<std::int64_t> Arguments::integer(std::string_view option, std::int64_t least,
                                               std::int64_t most) const {
  const std::optional<Integer> value = integer(option);
  if (!value) return std::nullopt;
  if (*value < least || *value > most)
    throw InputError(fmt::format("{} {} is out of range; give a whole number from {} to {}", spelled(option),
                                 brief(*value), least, most));
  return to_int64(*value);
}

std::string_view Arguments::choice(std::string_view option,
                                   std::initializer_list<std::string_view> choices) const {
  if (!has(option)) return {};
  const std::string word = lower_case(trim(text(option)));
  for (const std::string_view known : choices)
    if (known == word) return known;
  throw InputError(fmt::format("{} cannot be {}{}", spelled(option), in_quotes(text(option)),
                               suggestion_among(word, {choices.begin(), choices.size()})));
}

int Arguments::digits() const {
  const Integer value = integer("digits").value_or(default_digits);
  if (value < 1) throw InputError(fmt::format("--digits {} is too few; give 1 or more", brief(value)));
  check_digits(as_int64(value).value_or(std::numeric_limits<std::int64_t>::max()));
  return static_cast<int>(to_int64(value));
}

Context Arguments::applied_to(Context context) const {
  if (const auto threads = integer("threads", 1, std::numeric_limits<int>::max()))
    context = context.with_threads(static_cast<int>(*threads));
  if (has("method")) context = context.with_method(read_method(*command_, text("method")));
  if (has("max-memory")) context = context.with_max_memory(read_memory_size(text("max-memory")));
  if (has("force")) context = context.with_force();
  return context;
}

std::vector<std::string_view> Arguments::usual_columns() const {
  std::vector<std::string_view> columns = command_->columns;
  const auto add_after = [&](std::string_view before, std::string_view column) {
    const auto place = std::ranges::find(columns, before);
    if (place != columns.end()) columns.insert(place + 1, column);
  };
  if (has("shape")) add_after("k", "shape");
  if (has("from")) add_after("kind", "start");
  return columns;
}

bool Arguments::wants(std::string_view column) const {
  const bool by_default = std::ranges::count(command_->extra_columns, column) == 0;
  if (picked_.empty()) return by_default;
  if (column == "exact") return picks(column) || picks("numerator") || picks("denominator");
  return picks(column) || (by_default && (drawn_ || has("expect")));
}

void Arguments::refuse(std::string_view option, std::string_view where) const {
  if (has(option))
    throw InputError(fmt::format("{} has no meaning {}; leave it out", spelled(option), where));
}

ParameterLists with_options(ParameterLists lists, const Arguments& arguments, const Context& context) {
  using claims::Column;
  for (const Column column : claims::question_columns) {
    const std::string_view option = name_of(column);
    if (column != Column::n && arguments.has(option)) lists.read(column, arguments.text(option), context);
  }
  if (arguments.has("from"))
    reading("from", [&] { lists.read(Column::start, arguments.text("from"), context); });
  if (arguments.choice("placement", {"distinct", "independent"}) == "independent")
    lists.model = lists.model.with_placement(Placement::independent);
  if (arguments.choice("own-cell", {"unsafe", "ignored"}) == "ignored")
    lists.model = lists.model.with_own_cell(OwnCell::ignored);
  lists.wrapping.torus = arguments.has("torus");
  if (lists.wrapping.torus) arguments.refuse("wrap", "on a torus, where every axis wraps");
  if (arguments.has("wrap"))
    lists.wrapping = reading("wrap", [&] { return Wrapping::parse(arguments.text("wrap")); });
  lists.blocking = arguments.has("blocking");
  if (arguments.has("coin"))
    lists.coin = reading("coin", [&] { return Expression::parse(arguments.text("coin")); });
  return lists;
}

ParameterLists lists_of(const Arguments& arguments, const Context& context, std::size_t words_to_skip) {
  ParameterLists named;
  named.pieces = arguments.pieces();
  if (named.pieces.empty()) {
    named.read(claims::Column::piece, piece_names(arguments, words_to_skip), context);
  } else if (arguments.words().size() > words_to_skip || arguments.has("army")) {
    throw InputError("the pieces are given twice, by name and as objects; give them in one way");
  }
  return with_options(std::move(named), arguments, context);
}

ParameterGrid parameter_grid_of(const Arguments& arguments, RequiredInputs needs, const Context& context,
                                std::size_t words_to_skip) {
  ParameterLists lists = lists_of(arguments, context, words_to_skip);
  if (needs.board) lists.read(claims::Column::n, arguments.text("n"), context);
  return {std::move(lists), needs, context};
}

}  // namespace safesquares
