#include "questions/notation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "base/integers.hpp"
#include "base/text.hpp"
#include "board/board.hpp"
#include "board/problem.hpp"
#include "language/range.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

std::optional<std::vector<Expression>> parse_chess_square(std::string_view text) {
  constexpr std::size_t max_letters = 4;
  const std::string square = lower_case(text);
  const std::size_t letters = square.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  if (letters == 0 || letters > max_letters ||
      square.find_first_not_of("0123456789", letters) != std::string::npos) {
    return std::nullopt;
  }
  int file = 0;
  for (const char letter : square.substr(0, letters)) file = 26 * file + (letter - 'a' + 1);
  return std::vector{Expression::parse(std::to_string(file)), Expression::parse(square.substr(letters))};
}

std::vector<std::string_view> split_coordinates(std::string_view text) {
  std::vector<std::string_view> parts = split_outside_brackets(text, ",");
  if (parts.size() == 1) parts = split_outside_brackets(text, " ");
  std::erase(parts, "");
  return parts;
}

}  // namespace

std::vector<ArmyPart> parse_army(std::string_view text) {
  // Between two equal signs stand a count and the next piece.
  const std::vector<std::string_view> parts = split(text, '=');
  if (parts.size() > max_kinds + 1)
    throw TooLargeError(fmt::format("the army has {} kinds; use at most {}", parts.size() - 1, max_kinds));
  const auto malformed = [&] {
    return InputError(fmt::format("{} is not an army; give each kind its count, as rook=4,bishop=4",
                                  in_quotes(trim(text))));
  };
  if (parts.size() == 1 || parts.front().find(',') != std::string_view::npos) throw malformed();
  std::vector<ArmyPart> army;
  std::string_view name = parts.front();
  for (std::size_t index = 1; index < parts.size(); ++index) {
    const std::string_view part = trim(parts[index]);
    std::size_t end = part.size();
    if (index + 1 < parts.size()) {
      end = part.rfind(',');
      if (end == std::string_view::npos || part.find_first_of(")]}", end) != std::string_view::npos)
        end = part.rfind(' ');
    }
    if (end == std::string_view::npos || end == 0) throw malformed();
    army.push_back({Piece::parse(name), Expression::parse(part.substr(0, end))});
    army.back().count.check_variables({{"n", 0}, {"k", 0}});
    const auto same = [&](const ArmyPart& other) { return other.piece.name() == army.back().piece.name(); };
    if (std::ranges::count_if(army, same) > 1)
      throw InputError(fmt::format("the army names {} twice; give it one count", army.back().piece.name()));
    name = part.substr(std::min(end + 1, part.size()));
  }
  return army;
}

std::string army_name(const std::vector<ArmyPart>& army, const Bindings* bindings) {
  std::string name;
  for (const auto& [piece, count] : army) {
    name += fmt::format("{}{}={}", name.empty() ? "" : " ", piece.name(),
                        bindings != nullptr ? to_text(count.integer(*bindings)) : count.str());
  }
  return name;
}

std::vector<Expression> parse_cell(std::string_view text) {
  text = trim(text);
  if (auto square = parse_chess_square(text)) return *std::move(square);
  std::vector<std::string_view> parts = split_coordinates(text);
  if (parts.size() == 1 && text.size() > 2 && (text.front() == '(' || text.front() == '[') &&
      (text.back() == ')' || text.back() == ']')) {
    parts = split_coordinates(text.substr(1, text.size() - 2));
  }
  checked_dimension(std::max<std::size_t>(parts.size(), 2));
  std::vector<Expression> coordinates(parts.size());
  std::ranges::transform(parts, coordinates.begin(), Expression::parse);
  return coordinates;
}

std::vector<std::vector<Expression>> parse_cells(std::string_view text) {
  text = trim(text);
  if (text.empty() || lower_case(text) == "none") return {};
  std::vector<std::string_view> parts = split_outside_brackets(text, ";");
  if (parts.size() == 1) {
    // Commas and spaces separate the cells, unless they separate the coordinates of one.
    const auto is_cell = [](std::string_view part) {
      return !trim(part).empty() && parse_cell(part).size() > 1;
    };
    if (const auto listed = split_coordinates(text); std::ranges::any_of(listed, is_cell)) parts = listed;
  }
  std::vector<std::vector<Expression>> cells;
  for (const std::string_view part : parts) {
    if (trim(part).empty())
      throw InputError("the list of cells has an empty entry; write it as a1,h8 or 1 1;8 8");
    cells.push_back(parse_cell(part));
  }
  return cells;
}

Cell evaluate_cell(const std::vector<Expression>& coordinates, const Bindings& bindings,
                   const Context& context) {
  Cell cell;
  cell.reserve(coordinates.size());
  for (const Expression& coordinate : coordinates) cell.push_back(coordinate.integer(bindings, context));
  return cell;
}

}  // namespace safesquares
