// Every polyomino is a smaller one with a square added.
#include "puzzles/polyominoes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "base/integers.hpp"
#include "base/text.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// There are 4655 of this size, and four times as many with each further cell.
constexpr int max_tile_cells = 10;
constexpr std::string_view repeat_suffix = "+repeat";
/// The names go by size, from one cell.
constexpr auto tile_names =
    std::to_array<std::string_view>({"monominoes", "dominoes", "trominoes", "tetrominoes", "pentominoes",
                                     "hexominoes", "heptominoes", "octominoes"});

Polyomino at_origin(Polyomino shape) {
  std::array<int, 2> least = shape.front();
  for (const auto& [x, y] : shape) least = {std::min(least[0], x), std::min(least[1], y)};
  for (auto& square : shape) square = {square[0] - least[0], square[1] - least[1]};
  std::ranges::sort(shape);
  return shape;
}

std::set<Polyomino> turns_of(Polyomino shape) {
  std::set<Polyomino> turns;
  // Two mirrors, taken in turn, run through the eight symmetries of a square.
  for (int turn = 0; turn < 8; ++turn) {
    for (auto& square : shape)
      square = turn % 2 == 0 ? std::array{square[1], square[0]} : std::array{-square[0], square[1]};
    turns.insert(at_origin(shape));
  }
  return turns;
}

std::vector<std::vector<Polyomino>> grow_polyominoes(int cells) {
  std::set<Polyomino> shapes{Polyomino{{0, 0}}};
  for (int size = 1; size < cells; ++size) {
    for (const Polyomino& shape : std::exchange(shapes, {})) {
      for (const auto& [x, y] : shape) {
        for (const auto& added : Polyomino{{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}}) {
          if (std::ranges::binary_search(shape, added)) continue;
          Polyomino larger = shape;
          larger.push_back(added);
          shapes.insert(*turns_of(larger).begin());
        }
      }
    }
  }
  std::vector<std::vector<Polyomino>> all;
  for (const Polyomino& shape : shapes) {
    const std::set<Polyomino> turns = turns_of(shape);
    all.emplace_back(turns.begin(), turns.end());
  }
  return all;
}

void check_tile_size(const Integer& cells) {
  if (cells < 1) throw InputError("a polyomino has one cell or more");
  if (cells > max_tile_cells)
    throw TooLargeError(
        fmt::format("polyominoes may have up to {} cells, not {}", max_tile_cells, brief(cells)));
}

}  // namespace

const std::vector<std::vector<Polyomino>>& polyomino_turns(int cells) {
  check_tile_size(cells);
  // Each row of a table asks again.
  static std::mutex mutex;
  static std::map<int, std::vector<std::vector<Polyomino>>> known;
  const std::scoped_lock lock(mutex);
  if (!known.contains(cells)) known.emplace(cells, grow_polyominoes(cells));
  return known.at(cells);
}

std::vector<std::vector<Cell>> free_polyominoes(int cells) {
  std::vector<std::vector<Cell>> shapes;
  for (const std::vector<Polyomino>& turns : polyomino_turns(cells)) {
    std::vector<Cell>& shape = shapes.emplace_back();
    for (const auto& [x, y] : turns.front()) shape.push_back({x + 1, y + 1});
  }
  return shapes;
}

std::optional<Tiles> tiles_named(std::string_view text) {
  const std::string lowered = lower_case(trim(text));
  std::string_view word = lowered;
  const bool repeat = word.ends_with(repeat_suffix);
  if (repeat) word = trim(word.substr(0, word.size() - repeat_suffix.size()));
  const std::size_t colon = word.find(':');
  const auto spells = [stem = trim(word.substr(0, colon))](std::string_view plural) {
    const std::string singular(plural.substr(0, plural.size() - 2));
    return stem == plural || stem == singular || stem == singular + "s";
  };
  if (spells("polyominoes")) {
    const auto cells =
        colon == std::string_view::npos ? std::nullopt : parse_integer(trim(word.substr(colon + 1)));
    if (!cells)
      throw InputError(fmt::format("{} needs a number of cells, as polyominoes:6", in_quotes(trim(text))));
    check_tile_size(*cells);
    return Tiles{cells->convert_to<int>(), repeat};
  }
  const auto* const name = std::ranges::find_if(tile_names, spells);
  if (name == tile_names.end() || colon != std::string_view::npos) return std::nullopt;
  const int cells = static_cast<int>(name - tile_names.begin()) + 1;
  return Tiles{cells, repeat || cells == 2};
}

Tiles Tiles::parse(std::string_view text) {
  if (const auto tiles = tiles_named(text)) return *tiles;
  const std::string hint = did_you_mean(lower_case(trim(text)), tile_names);
  throw InputError(
      fmt::format("unknown tiles {}{}", in_quotes(trim(text)),
                  hint.empty() ? "; use domino, tetrominoes, pentominoes or polyominoes:M" : hint));
}

std::string Tiles::name() const {
  if (cells == 2 && repeat) return "domino";
  const std::string set =
      cells == 4 || cells == 5 ? std::string(tile_names.at(cells - 1)) : fmt::format("polyominoes:{}", cells);
  return repeat ? set + std::string(repeat_suffix) : set;
}

}  // namespace safesquares
