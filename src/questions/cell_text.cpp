#include "questions/cell_text.hpp"

#include <algorithm>
#include <optional>

#include "base/integers.hpp"
#include "base/text.hpp"
#include "board/checks.hpp"
#include "language/range.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

std::optional<std::vector<Expression>> parse_chess_square(std::string_view text) {
  constexpr std::size_t most_letters = 4;
  const std::string square = lower_case(text);
  const std::size_t letters = square.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  if (letters == 0 || letters > most_letters ||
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
    // Commas and spaces part the cells, unless they part the coordinates of one.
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

}  // namespace safesquares
