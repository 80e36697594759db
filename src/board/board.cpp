#include "board/board.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <utility>

#include "base/integers.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// Keeps arithmetic on N itself instant, so that estimates need not count it.
constexpr std::size_t max_cell_count_bits = std::size_t{1} << 20;

void check_side(const Integer& side) {
  if (side < 1) throw InputError(fmt::format("n is {}; a side must be 1 or more", brief(side)));
}

void check_cell_count_bits(std::size_t bits) {
  if (bits <= max_cell_count_bits) return;
  throw TooLargeError(
      fmt::format("the board has over 2^{} cells; use a smaller n or k", max_cell_count_bits));
}

void check_length(const Board& board, const std::vector<Integer>& coordinates, std::string_view what) {
  if (coordinates.size() == board.sides().size()) return;
  throw InputError(fmt::format("the {} has {} coordinates, but k is {}; give one for each axis", what,
                               coordinates.size(), board.dimension()));
}

std::shared_ptr<const Holes> numbered_holes(std::vector<Cell> cells, const std::vector<Integer>& sides,
                                            const Integer& box_cells) {
  Holes holes{std::move(cells)};
  if (!holes.cells.empty() && bit_length(box_cells) <= 62) {
    for (const Cell& cell : holes.cells) {
      std::int64_t& index = holes.indices.emplace_back();
      for (std::size_t axis = 0; axis < sides.size(); ++axis)
        index = index * to_int64(sides[axis]) + to_int64(cell[axis]) - 1;
    }
    // Flags for a thousand cells take as much memory as one hole does.
    if (box_cells / 1000 <= std::ssize(holes.cells) + 10'000) {
      holes.flags.resize(static_cast<std::size_t>(to_int64(box_cells)));
      for (const std::int64_t index : holes.indices) holes.flags[static_cast<std::size_t>(index)] = true;
    }
  }
  return std::make_shared<const Holes>(std::move(holes));
}

}  // namespace

struct Board::Shape {
  std::vector<Integer> sides;
  std::vector<bool> wraps;
  std::shared_ptr<const Holes> holes;
  Integer cell_count;
  bool cube = false;
  bool torus = false;
};

Board BoardAccess::make(std::vector<Integer> sides, std::vector<bool> wraps, std::vector<Cell> holes) {
  checked_dimension(sides.size());
  std::size_t bits = 0;
  for (const Integer& side : sides) {
    check_side(side);
    bits += bit_length(side) - 1;
    check_cell_count_bits(bits);
  }
  if (!std::is_sorted(holes.begin(), holes.end())) std::sort(holes.begin(), holes.end());
  holes.erase(std::unique(holes.begin(), holes.end()), holes.end());

  const bool cube = std::ranges::count(sides, sides.front()) == std::ssize(sides);
  const bool torus = std::count(wraps.begin(), wraps.end(), false) == 0;
  Integer cells = cube ? power(sides.front(), sides.size())
                       : std::accumulate(sides.begin(), sides.end(), Integer(1), std::multiplies());
  auto numbered = numbered_holes(std::move(holes), sides, cells);
  cells -= numbered->cells.size();
  return Board(std::make_shared<Board::Shape>(
      Board::Shape{std::move(sides), std::move(wraps), std::move(numbered), std::move(cells), cube, torus}));
}

const Holes& BoardAccess::holes(const Board& board) { return *board.shape_->holes; }

Board Board::cube(const Integer& n, int k) {
  const auto axes = static_cast<std::size_t>(checked_dimension(k));
  // A long side must be refused before it is copied k times.
  check_side(n);
  check_cell_count_bits((bit_length(n) - 1) * axes);
  return box(std::vector<Integer>(axes, n));
}

Board Board::box(std::vector<Integer> sides) {
  std::vector<bool> wraps(sides.size());
  return BoardAccess::make(std::move(sides), std::move(wraps), {});
}

Board Board::as_torus() const { return with_wrapping(std::vector<bool>(sides().size(), true)); }

int Board::dimension() const { return static_cast<int>(shape_->sides.size()); }

const std::vector<Integer>& Board::sides() const { return shape_->sides; }

const Integer& Board::cell_count() const { return shape_->cell_count; }

bool Board::is_cube() const { return shape_->cube; }

bool Board::is_torus() const { return shape_->torus; }

const std::vector<bool>& Board::wraps() const { return shape_->wraps; }

const std::vector<Cell>& Board::holes() const { return shape_->holes->cells; }

Cell Board::centre() const {
  Cell cell;
  for (const Integer& side : sides()) cell.push_back((side + 1) / 2);
  return cell;
}

Ring Board::ring_of(const Cell& cell) const {
  check_has_rings(*this);
  check_cell(*this, cell);
  Ring ring(cell.size());
  for (const AxisGroup& group : axis_groups(*this)) {
    std::vector<Integer> distances;
    distances.reserve(group.axes.size());
    for (const std::size_t axis : group.axes) distances.push_back(abs(2 * cell[axis] - group.side - 1) / 2);
    std::sort(distances.begin(), distances.end());
    for (std::size_t index = 0; index < distances.size(); ++index) ring[group.axes[index]] = distances[index];
  }
  return ring;
}

std::string Board::str() const {
  std::string text = to_text(sides().front());
  if (is_cube()) return text;
  for (std::size_t axis = 1; axis < sides().size(); ++axis) text += 'x' + to_text(sides()[axis]);
  return text;
}

bool operator==(const Board& left, const Board& right) {
  return left.sides() == right.sides() && left.shape_->wraps == right.shape_->wraps &&
         (left.shape_->holes == right.shape_->holes || left.holes() == right.holes());
}

Board Board::with_wrapping(std::vector<bool> wraps) const {
  check_wrap_flags(wraps, dimension());
  Shape shape = *shape_;
  shape.torus = std::count(wraps.begin(), wraps.end(), false) == 0;
  shape.wraps = std::move(wraps);
  return Board(std::make_shared<const Shape>(std::move(shape)));
}

Board Board::without(std::vector<Cell> cells) const {
  if (cells.empty()) return *this;
  for (const Cell& cell : cells) check_in_box(*this, cell);
  cells.insert(cells.end(), holes().begin(), holes().end());
  return BoardAccess::make(sides(), wraps(), std::move(cells));
}

Board with_ascending_sides(const Board& board) {
  std::vector<Integer> sides;
  std::vector<bool> wraps;
  std::vector<Cell> holes(board.holes().size());
  for (const AxisGroup& group : axis_groups(board)) {
    for (const std::size_t axis : group.axes) {
      sides.push_back(group.side);
      wraps.push_back(group.wraps);
      for (std::size_t hole = 0; hole < holes.size(); ++hole)
        holes[hole].push_back(board.holes()[hole][axis]);
    }
  }
  return BoardAccess::make(std::move(sides), std::move(wraps), std::move(holes));
}

std::vector<AxisGroup> axis_groups(const Board& board) {
  std::map<std::pair<Integer, bool>, std::vector<std::size_t>> alike;
  for (std::size_t axis = 0; axis < board.sides().size(); ++axis)
    alike[{board.sides()[axis], board.wraps()[axis]}].push_back(axis);
  std::vector<AxisGroup> groups;
  groups.reserve(alike.size());
  for (auto& [key, axes] : alike) groups.push_back({key.first, key.second, std::move(axes)});
  return groups;
}

Features features_of(const std::vector<bool>& wraps) {
  const auto wrapped = std::count(wraps.begin(), wraps.end(), true);
  if (wrapped == std::ssize(wraps)) return Feature::torus;
  return wrapped == 0 ? Feature::box : Feature::cylinder;
}

Features features_of(const Board& board) {
  const Features features = features_of(board.wraps());
  return board.holes().empty() ? features : features | Feature::holes;
}

int checked_dimension(const Integer& k) {
  if (k < 2) throw InputError(fmt::format("k is {}; a board has 2 or more dimensions", brief(k)));
  if (k > largest_dimension) {
    throw TooLargeError(fmt::format("k is {}; use at most {} dimensions", brief(k), largest_dimension));
  }
  return static_cast<int>(to_int64(k));
}

void check_wrap_flags(const std::vector<bool>& wraps, int k) {
  if (std::ssize(wraps) != k)
    throw InputError(
        fmt::format("there are {} flags for wrapping, but k is {}; give one for each axis", wraps.size(), k));
}

void check_in_box(const Board& board, const Cell& cell) {
  check_length(board, cell, "cell");
  for (std::size_t axis = 0; axis < cell.size(); ++axis) {
    if (cell[axis] >= 1 && cell[axis] <= board.sides()[axis]) continue;
    throw InputError(fmt::format("the cell is off the board: coordinate {} is {}, and must be from 1 to {}",
                                 axis + 1, brief(cell[axis]), brief(board.sides()[axis])));
  }
}

std::string describe_cell(const Cell& cell) {
  std::string text = "the cell";
  for (const Integer& coordinate : cell) text += ' ' + brief(coordinate);
  return text;
}

void check_cell(const Board& board, const Cell& cell) {
  check_in_box(board, cell);
  if (std::binary_search(board.holes().begin(), board.holes().end(), cell))
    throw InputError(describe_cell(cell) + " has been removed from the board");
}

void check_has_rings(const Board& board) {
  if (board.is_torus())
    throw InputError("a torus has no rings, as all its cells are alike; ask about a cell");
  check_supported(features_of(board), Feature::box, "a ring");
}

void check_piece_count(const Board& board, const Integer& p, const Model& model) {
  if (board.cell_count() == 0)
    throw InputError("every cell has been removed; only tours and tilings take such a board");
  if (p < 0) throw InputError(fmt::format("p is {}; it must be 0 or more", brief(p)));
  if (!shares_cells(model.placement()) && p > board.cell_count()) {
    throw InputError(
        fmt::format("p is {}, but the board has only N = {} cells; use a smaller p, or independent placement",
                    brief(p), brief(board.cell_count())));
  }
}

Cell cell_in_ring(const Board& board, const Ring& ring) {
  check_has_rings(board);
  check_length(board, ring, "ring");
  Cell cell = board.centre();
  for (std::size_t axis = 0; axis < ring.size(); ++axis) {
    if (ring[axis] < 0 || ring[axis] >= cell[axis]) {
      throw InputError(fmt::format("there is no such ring: distance {} is {}, and must be from 0 to {}",
                                   axis + 1, brief(ring[axis]), brief(cell[axis] - 1)));
    }
    cell[axis] -= ring[axis];
  }
  return cell;
}

}  // namespace safesquares
