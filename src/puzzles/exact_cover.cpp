#include "puzzles/exact_cover.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "board/board.hpp"
#include "board/symmetry.hpp"
#include "puzzles/polyominoes.hpp"

namespace safesquares {
namespace {

/// A tile in space: the shifts from its first cell, in the order of the cells' numbers, to each. Where an
/// axis wraps, any of its cells may be the first.
using LaidTile = std::vector<Point>;

std::set<LaidTile> ways_to_lay(const std::vector<Polyomino>& turns, const Grid& grid, bool wraps) {
  std::vector<std::size_t> axes = axes_by_length(grid);
  while (axes.size() > 2 && grid.sides()[axes.back()] == 1) axes.pop_back();
  std::set<LaidTile> ways;
  const auto lay = [&](const Polyomino& turn, std::size_t slow, std::size_t fast) {
    for (const auto& first : std::span(turn).first(wraps ? turn.size() : 1)) {
      LaidTile tile;
      for (const auto& [x, y] : turn) {
        Point& shift = tile.emplace_back(grid.dimension());
        shift[slow] = x - first[0];
        shift[fast] = y - first[1];
      }
      ways.insert(std::move(tile));
    }
  };
  for (std::size_t slow = 0; slow < axes.size(); ++slow) {
    for (std::size_t fast = slow + 1; fast < axes.size(); ++fast) {
      for (const Polyomino& turn : turns) lay(turn, axes[slow], axes[fast]);
    }
  }
  return ways;
}

/// Sorts the items of an option on a board that wraps. Says whether they differ, start with `cell`, and were
/// not `seen` before.
bool is_new_option(std::vector<int>& option, int cell, std::set<std::vector<int>>& seen) {
  std::ranges::sort(option);
  return option.front() == cell && std::ranges::adjacent_find(option) == option.end() &&
         seen.insert(option).second;
}

bool lies_on_seam(const Grid& grid, const Point& point) {
  for (std::size_t axis = 0; axis < point.size(); ++axis) {
    if (grid.wraps(axis) && grid.sides()[axis] > 1 && point[axis] == 0) return true;
  }
  return false;
}

std::vector<int> image_of(std::span<const int> cells, const CellMap& symmetry) {
  std::vector<int> image;
  for (const int cell : cells) image.push_back(symmetry[cell]);
  std::ranges::sort(image);
  return image;
}

/// The cells' images under the powers of the symmetry, if those do not overlap and none comes before them.
std::optional<std::vector<int>> orbit_led_by(std::span<const int> cells, const CellMap& symmetry) {
  std::vector<int> all(cells.begin(), cells.end());
  for (auto image = image_of(cells, symmetry); !std::ranges::equal(image, cells);
       image = image_of(image, symmetry)) {
    if (image.front() < cells.front()) return std::nullopt;
    all.insert(all.end(), image.begin(), image.end());
  }
  std::ranges::sort(all);
  if (std::ranges::adjacent_find(all) != all.end()) return std::nullopt;
  return all;
}

}  // namespace

ExactCover cover_by(const Tiles& tiles, const CellOrder& order, const Context& context) {
  const bool wraps = !features_of(order.grid().board()).has(Feature::box);
  std::vector<std::set<LaidTile>> shapes;
  for (const auto& turns : polyomino_turns(tiles.cells))
    shapes.push_back(ways_to_lay(turns, order.grid(), wraps));
  ExactCover cover{order.size(), order.size() + (tiles.repeat ? 0 : static_cast<int>(shapes.size()))};
  std::vector<int> option;
  for (int cell = 0; cell < order.size(); ++cell) {
    context.throw_if_stopped();
    const Point point = order.grid().point_at(order.index_of(cell));
    if (wraps) cover.on_seam.push_back(lies_on_seam(order.grid(), point));
    std::set<std::vector<int>> seen;
    for (int shape = 0; shape < std::ssize(shapes); ++shape) {
      for (const LaidTile& tile : shapes[shape]) {
        option.clear();
        for (const Point& shift : tile) option.push_back(order.number_at(point, shift));
        if (!tiles.repeat) option.push_back(cover.cells + shape);
        if (wraps ? is_new_option(option, cell, seen) : std::ranges::count(option, CellOrder::no_cell) == 0)
          cover.options.add(option);
      }
    }
  }
  return cover;
}

std::vector<CellMap> symmetries_of(const CellOrder& order, const Context& context) {
  std::vector<CellMap> kept;
  Group(order.grid().board()).for_each([&](const Symmetry& symmetry) {
    context.throw_if_stopped();
    const std::vector<std::int64_t> images = images_under(symmetry, order.grid());
    CellMap& map = kept.emplace_back(static_cast<std::size_t>(order.size()));
    for (int cell = 0; cell < order.size(); ++cell) map[cell] = order.number_at(images[order.index_of(cell)]);
  });
  return kept;
}

ExactCover symmetric_covers(const ExactCover& cover, const CellMap& symmetry, const Context& context) {
  std::vector<int> orbit_of(symmetry.size(), -1);
  ExactCover folded;
  for (int cell = 0; cell < cover.cells; ++cell) {
    if (orbit_of[cell] >= 0) continue;
    for (int image = cell; orbit_of[image] < 0; image = symmetry[image]) orbit_of[image] = folded.cells;
    ++folded.cells;
    if (!cover.on_seam.empty()) folded.on_seam.push_back(cover.on_seam[cell]);
  }
  folded.items = folded.cells + cover.items - cover.cells;
  for (int option = 0; option < cover.options.size(); ++option) {
    context.throw_if_stopped();
    const std::span<const int> cells = cover.cells_of(option);
    auto items = orbit_led_by(cells, symmetry);
    // A shape that is used once must be its own image.
    if (!items || (folded.items > folded.cells && items->size() > cells.size())) continue;
    for (int& item : *items) item = orbit_of[item];
    std::ranges::sort(*items);
    items->erase(std::unique(items->begin(), items->end()), items->end());
    if (folded.items > folded.cells)
      items->push_back(cover.options[option].back() - cover.cells + folded.cells);
    folded.options.add(*items);
  }
  return folded;
}

ExactCover with_one_shape_pinned(const ExactCover& cover, std::span<const CellMap> symmetries) {
  if (cover.items == cover.cells) return cover;
  const NumberLists holders = cover.options.transposed(cover.items);
  int pinned = cover.cells;
  for (int shape = cover.cells; shape < cover.items; ++shape) {
    if (holders[shape].size() < holders[pinned].size()) pinned = shape;
  }
  ExactCover fewer{cover.cells, cover.items};
  for (int option = 0; option < cover.options.size(); ++option) {
    std::set<std::vector<int>> orbit;
    if (cover.options[option].back() == pinned) {
      for (const CellMap& symmetry : symmetries) orbit.insert(image_of(cover.cells_of(option), symmetry));
      if (!std::ranges::equal(*orbit.begin(), cover.cells_of(option))) continue;
    }
    fewer.options.add(cover.options[option]);
    fewer.weights.push_back(std::max(1, static_cast<int>(orbit.size())));
  }
  return fewer;
}

}  // namespace safesquares
