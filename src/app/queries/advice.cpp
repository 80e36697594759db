#include "app/queries/advice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "app/queries/command.hpp"
#include "app/queries/options.hpp"
#include "app/queries/registry.hpp"
#include "base/integers.hpp"
#include "base/text.hpp"
#include "language/range.hpp"

namespace safesquares {
namespace {

std::string advice_text(const std::vector<WayOut>& ways, const OptionSpelling& spell) {
  std::string text;
  for (const WayOut& way : ways) {
    if (text.empty()) {
      text = "; try ";
    } else {
      text += &way == &ways.back() ? ", or " : ", ";
    }
    if (!way.command.empty()) {
      text += fmt::format("'{}'{} for {}", way.command,
                          way.option.empty() ? "" : " with " + spell(way.option, way.value),
                          way.command == "converge" ? "the values on growing boards" : "an estimate");
    } else if (!way.value) {
      text += "without " + spell(way.option, way.value);
    } else {
      if (way.option == "n") text += "a smaller board, such as ";
      if (way.option == "k") text += "fewer dimensions, such as ";
      text += spell(way.option, way.value);
    }
  }
  return text;
}

std::string as_typed(const std::string& option, const std::optional<std::string>& value) {
  return spelled(option) + (value && !value->empty() ? " " + *value : "");
}

Request changed(const Request& request, const WayOut& way) {
  Request result(way.command.empty() ? request.command() : way.command);
  for (const std::string& word : request.words()) result.add_word(word);
  for (const Piece& piece : request.pieces()) result.add_piece(piece);
  for (const auto& [option, value] : request.options()) {
    // These say how one command shows its answer. Any other option is part of the question.
    constexpr auto presentation = std::to_array<std::string_view>(
        {"columns", "digits", "decimal-only", "count", "covered", "expect", "tolerance", "method"});
    const bool dropped =
        !way.command.empty() && std::ranges::find(presentation, option) != presentation.end();
    if (option != way.option && !dropped) result.set(option, value);
  }
  if (way.value) result.set(way.option, *way.value);
  return result;
}

enum class Trial : std::uint8_t { admitted, too_large, meaningless };

Trial trial_of(const WayOut& way, const Request& request, const Admission& admit, const Context& context) {
  try {
    admit(changed(request, way), context);
    return Trial::admitted;
  } catch (const TooLargeError&) {
    return Trial::too_large;
  } catch (const InputError&) {
    return Trial::meaningless;
  }
}

/// The estimate for an admitted request. It is 0 where a glance shows that there is no placement, tour or
/// tiling, as when the tiles do not add up to the board.
double planned_seconds(const Request& request, const Context& context) {
  const Command command = find_command(request.command());
  const Arguments arguments(request, command);
  const Context applied = arguments.applied_to(context);
  const Query query = command.prepare(arguments, applied);
  double seconds = 0;
  for (std::size_t job = 0; job < query.job_count; ++job) seconds += query.plan_job(job).cost.seconds;
  return seconds;
}

/// Round values of n or k below the largest that was asked for, ascending. A box keeps its dimension.
std::vector<std::string> smaller_values(const std::string& list) {
  std::vector<Integer> largest{0};
  for (std::vector<Integer>& sides : parse_sides(list, {{"k", 2}})) {
    if (*std::ranges::max_element(sides) > *std::ranges::max_element(largest)) largest = std::move(sides);
  }
  std::vector<Integer> round{2, 3, 4, 5, 6, 7, 8, 10, 12, 15};
  for (Integer unit = 10; unit < power(10, 18); unit *= 10)
    round.insert(round.end(), {2 * unit, 5 * unit, 10 * unit});
  std::vector<std::string> values;
  for (const Integer& most : round) {
    if (most >= *std::ranges::max_element(largest)) break;
    std::string& value = values.emplace_back();
    for (const Integer& side : largest) value += (value.empty() ? "" : "x") + to_text(std::min(side, most));
  }
  return values;
}

/// The work of the trials is bounded by their estimates, not by the clock, so the advice is the same on every
/// run.
std::optional<WayOut> smaller_value(const std::string& option, const Request& request, const Admission& admit,
                                    const Context& context) {
  // The values up to 20 are tried in turn, and only the others by bisection, as work that grows exponentially
  // ends among the first. Planning a long search takes seconds, so none is tried after one of this length.
  constexpr std::size_t tried_in_turn = 11;
  constexpr double noticeable_seconds = 0.1;
  const auto given = request.options().find(option);
  if (given == request.options().end()) return std::nullopt;
  const bool may_search = request.command() == "search" || request.command() == "value";
  const std::vector<std::string> values = smaller_values(given->second);
  std::optional<WayOut> best;
  for (std::size_t low = 0, high = values.size(); low < high;) {
    const std::size_t tried = low < tried_in_turn ? low : (low + high) / 2;
    const WayOut way{{}, option, values[tried]};
    const Trial trial = trial_of(way, request, admit, context);
    if (trial == Trial::too_large) {
      high = tried;
      continue;
    }
    // A board has no meaning when it is too small for its pieces or its cell.
    low = tried + 1;
    if (trial == Trial::meaningless) continue;
    const bool may_have_none = may_search || request.command() == "tours" || request.command() == "tilings";
    const double seconds = may_have_none ? planned_seconds(changed(request, way), context) : 0;
    // A board without any placement is no answer to a question about one that has some.
    if (!may_have_none || seconds > 0) best = way;
    if (may_search && tried < tried_in_turn && seconds > noticeable_seconds) break;
  }
  return best;
}

/// An unfinished search shows a placement, and bounds on an optimum, but no count. So a count over any p
/// gains nothing from a time limit, and a peaceful placement is had sooner by asking for it alone.
std::vector<WayOut> search_candidates(const Request& request) {
  const auto p = request.options().find("p");
  if (p != request.options().end() && lower_case(trim(p->second)) == "any") return {};
  const WayOut limit{{}, "time-limit", "60"};
  const bool peaceful = !request.words().empty() && lower_case(request.words().front()) == "peaceful";
  if (peaceful && !request.options().contains("most")) return {{{}, "columns", "witness"}, limit};
  return {limit};
}

/// Within each group, the first that is admitted is offered.
std::vector<std::vector<WayOut>> candidates_for(const Request& request) {
  std::vector<std::vector<WayOut>> groups{{{{}, "decimal-only", ""}}};
  if (request.options().contains("by")) groups.push_back({{{}, "by", "ring"}});
  if (request.command() == "search") groups.push_back(search_candidates(request));
  for (const char* option : {"digits", "terms", "trials", "method", "columns", "max-memory"}) {
    if (request.options().contains(option)) groups.push_back({{{}, option, std::nullopt}});
  }
  const std::string& command = request.command();
  if (command == "mean" || command == "variance" || command == "distribution")
    groups.push_back({{"simulate"}, {"simulate", "trials", "100"}});
  if (command == "tours" || command == "tilings") groups.push_back({{{}, "columns", "witness"}});
  if (command == "limit") groups.push_back({{"converge"}});
  return groups;
}

}  // namespace

Refusal::Refusal(std::string reason, std::vector<WayOut> ways)
    : TooLargeError(reason + advice_text(ways, as_typed)),
      reason_(std::move(reason)),
      ways_(std::move(ways)) {}

std::string Refusal::worded(const OptionSpelling& spell) const { return reason_ + advice_text(ways_, spell); }

std::vector<WayOut> ways_out(const Request& request, bool too_slow, const Admission& admit,
                             const Context& context) {
  const auto admitted = [&](const WayOut& way) {
    return trial_of(way, request, admit, context) == Trial::admitted;
  };
  std::vector<WayOut> ways;
  if (admit) {
    for (const std::vector<WayOut>& group : candidates_for(request)) {
      if (const auto way = std::ranges::find_if(group, admitted); way != group.end()) ways.push_back(*way);
    }
    std::optional<WayOut> smaller = smaller_value("n", request, admit, context);
    if (!smaller) smaller = smaller_value("k", request, admit, context);
    if (smaller) ways.push_back(*smaller);
  }
  const WayOut force{{}, "force", ""};
  // A search is refused for time only once its memory has passed, and planning it again may take seconds.
  if (too_slow && (!admit || request.command() == "search" || admitted(force))) ways.push_back(force);
  return ways;
}

}  // namespace safesquares
