#include "app/plots/puzzle_board.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "base/integers.hpp"
#include "base/text.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

Board board_of_record(const Record& record) {
  std::vector<Integer> sides;
  for (const std::string_view side : split(record["n"].str(), 'x')) sides.push_back(*parse_integer(side));
  return sides.size() == 1 ? Board::cube(sides.front(), std::stoi(record["k"].str())) : Board::box(sides);
}

/// Checked, because `--resume` takes a witness from a file.
std::int64_t index_in(const Grid& grid, std::string_view cell) {
  const auto coordinates = split(cell, ' ');
  Point point;
  for (std::size_t axis = 0; axis < grid.dimension(); ++axis) {
    const Integer x =
        coordinates.size() == grid.dimension() ? parse_integer(coordinates[axis]).value_or(0) : 0;
    if (x < 1 || x > grid.sides()[axis])
      throw InputError(
          fmt::format("a stored witness has {}, which is no cell of the board", in_quotes(cell)));
    point.push_back(to_int64(x) - 1);
  }
  return grid.index_of(point);
}

}  // namespace

std::string cells_text(const Grid& grid, std::span<const std::int64_t> cells, char separator) {
  std::string text;
  for (const std::int64_t cell : cells) {
    for (std::size_t axis = 0; axis < grid.dimension(); ++axis) {
      if (!text.empty()) text += axis == 0 ? separator : ' ';
      text += fmt::format_int(cell / grid.strides()[axis] % grid.sides()[axis] + 1).c_str();
    }
  }
  return text;
}

PuzzleBoard::PuzzleBoard(const Record& record)
    : grid(board_of_record(record)),
      is_tour(!record["kind"].empty()),
      is_closed(record["kind"].str() == "closed"),
      part_of(static_cast<std::size_t>(grid.size()), hole) {
  title = fmt::format("{}, n = {}", record["piece"].str(), record["n"].str());
  if (is_tour) title += is_closed ? ": a closed tour" : ": an open tour";
  for (const std::string_view part : split(record["witness"].str(), ';')) {
    parts.emplace_back();
    for (const std::string_view cell : split(part, ',')) {
      part_of[parts.back().emplace_back(index_in(grid, cell))] = static_cast<int>(parts.size()) - 1;
    }
  }
}

std::vector<int> PuzzleBoard::colours(int count) const {
  std::vector<int> chosen;
  for (const std::vector<std::int64_t>& part : parts) {
    std::set<int> taken;
    for (const std::int64_t cell : part) {
      const Point point = grid.point_at(cell);
      for (std::size_t axis = 0; axis < point.size(); ++axis) {
        for (const int step : {-1, 1}) {
          if (point[axis] + step < 0 || point[axis] + step == grid.sides()[axis]) continue;
          const int beside = part_of[cell + step * grid.strides()[axis]];
          if (beside != hole && beside < std::ssize(chosen)) taken.insert(chosen[beside]);
        }
      }
    }
    auto colour = static_cast<int>(std::ssize(chosen) % count);
    for (int tried = 0; tried < count && taken.contains(colour); ++tried) colour = (colour + 1) % count;
    chosen.push_back(colour);
  }
  return chosen;
}

std::string PuzzleBoard::slice_name(std::int64_t slice) const {
  std::string name = "(*,*";
  const Point corner = grid.point_at(slice);
  for (std::size_t axis = 2; axis < corner.size(); ++axis) name += fmt::format(",{}", corner[axis] + 1);
  return name + ')';
}

std::string draw_puzzle(const PuzzleBoard& board) {
  constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  const std::vector<int> colours = board.colours(letters.size());
  const std::size_t width = board.is_tour ? std::to_string(board.parts.size()).size() : 1;
  const auto sign = [&](int part) -> std::string {
    if (part == PuzzleBoard::hole) return ".";
    return board.is_tour ? std::to_string(part + 1) : std::string(1, letters[colours[part]]);
  };
  std::string drawing;
  for (std::int64_t slice = 0; slice < board.slices(); ++slice) {
    if (board.grid.dimension() > 2) drawing += board.slice_name(slice) + '\n';
    for (std::int64_t y = board.grid.sides()[1]; y-- > 0;) {
      for (std::int64_t x = 0; x < board.grid.sides()[0]; ++x) {
        fmt::format_to(std::back_inserter(drawing), "{:>{}}", sign(board.part_of[board.cell_at(x, y, slice)]),
                       x == 0 ? width : width + 1);
      }
      drawing += '\n';
    }
  }
  return drawing;
}

}  // namespace safesquares
