#include "board/grid.hpp"

#include "base/integers.hpp"
#include "board/board.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {

Grid::Grid(const Board& board)
    : board_(board), strides_(board.sides().size()), holes_(&BoardAccess::holes(board)) {
  if (bit_length(box_cell_count(board)) > 62) {
    throw TooLargeError("the board has " + brief(board.cell_count()) +
                        " cells, too many to list; use a smaller n");
  }
  for (const Integer& side : board.sides()) sides_.push_back(to_int64(side));
  for (std::size_t axis = sides_.size(); axis-- > 0;) {
    strides_[axis] = size_;
    size_ *= sides_[axis];
  }
  for (std::size_t axis = 0; axis < sides_.size(); ++axis) wraps_.push_back(board.wraps()[axis] ? 1 : 0);
}

std::vector<std::int64_t> Grid::cells() const {
  std::vector<std::int64_t> cells;
  for (std::int64_t cell = 0; cell < size_; ++cell) {
    if (!is_hole(cell)) cells.push_back(cell);
  }
  return cells;
}

std::int64_t Grid::index_of(const Cell& cell) const {
  std::int64_t index = 0;
  for (std::size_t axis = 0; axis < sides_.size(); ++axis)
    index += (to_int64(cell[axis]) - 1) * strides_[axis];
  return index;
}

std::int64_t Grid::index_of(std::span<const std::int64_t> point) const {
  std::int64_t index = 0;
  for (std::size_t axis = 0; axis < sides_.size(); ++axis) index += point[axis] * strides_[axis];
  return index;
}

Point Grid::point_at(std::int64_t index) const {
  Point point(sides_.size());
  for (std::size_t axis = 0; axis < sides_.size(); ++axis)
    point[axis] = index / strides_[axis] % sides_[axis];
  return point;
}

Cell Grid::cell_at(std::int64_t index) const {
  Cell cell;
  cell.reserve(sides_.size());
  for (std::size_t axis = 0; axis < sides_.size(); ++axis)
    cell.emplace_back(index / strides_[axis] % sides_[axis] + 1);
  return cell;
}

bool Grid::advance(Point& point) const {
  for (std::size_t axis = sides_.size(); axis-- > 0;) {
    if (++point[axis] < sides_[axis]) return true;
    point[axis] = 0;
  }
  return false;
}

}  // namespace safesquares
