#include "safesquares/board.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/integers.hpp"
#include "board/axis_groups.hpp"
#include "board/checks.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// Keeps arithmetic on N itself instant, so that estimates need not count it.
constexpr std::size_t most_cell_count_bits = std::size_t{1} << 20;

void check_side(const Integer& side) {
  if (side < 1) throw InputError(fmt::format("n is {}; a side must be 1 or more", brief(side)));
}

void check_cell_count_bits(std::size_t bits) {
  if (bits <= most_cell_count_bits) return;
  throw TooLargeError(
      fmt::format("the board has over 2^{} cells; use a smaller n or k", most_cell_count_bits));
}

}  // namespace

struct Board::Shape {
  std::vector<Integer> sides;
  Integer cell_count;
  bool cube = false;
};

Board Board::cube(const Integer& n, int k) {
  const auto axes = static_cast<std::size_t>(checked_dimension(k));
  check_side(n);
  check_cell_count_bits((bit_length(n) - 1) * axes);
  return Board(std::make_shared<Shape>(Shape{std::vector<Integer>(axes, n), power(n, axes), true}));
}

Board Board::box(std::vector<Integer> sides) {
  checked_dimension(sides.size());
  std::size_t bits = 0;
  Integer cell_count = 1;
  for (const Integer& side : sides) {
    check_side(side);
    bits += bit_length(side) - 1;
    check_cell_count_bits(bits);
    cell_count *= side;
  }
  const bool cube = std::ranges::count(sides, sides.front()) == std::ssize(sides);
  return Board(std::make_shared<Shape>(Shape{std::move(sides), std::move(cell_count), cube}));
}

Board Board::as_torus() const {
  Board torus = *this;
  torus.torus_ = true;
  return torus;
}

int Board::dimension() const { return static_cast<int>(shape_->sides.size()); }

const std::vector<Integer>& Board::sides() const { return shape_->sides; }

const Integer& Board::cell_count() const { return shape_->cell_count; }

bool Board::is_cube() const { return shape_->cube; }

bool Board::is_torus() const { return torus_; }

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
  return left.torus_ == right.torus_ && left.sides() == right.sides();
}

}  // namespace safesquares
