#include "questions/army_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/integers.hpp"
#include "base/text.hpp"
#include "board/problem.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {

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

}  // namespace safesquares
