// Displacements up to the symmetries of a board whose sides ascend. An orbit's representative has no
// negative coordinate, none over half the side on a torus, and descends among axes with equal sides.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "board/grid.hpp"
#include "safesquares/context.hpp"

namespace safesquares::pairs {

/// Replaces a displacement, shorter than the sides, by its representative.
template <typename Coordinate>
void to_representative(std::vector<Coordinate>& displacement, const std::vector<Coordinate>& sides,
                       bool torus) {
  for (std::size_t axis = 0; axis < sides.size(); ++axis) {
    Coordinate& length = displacement[axis];
    if (length < 0) length = -length;
    if (torus && 2 * length > sides[axis]) length = sides[axis] - length;
    for (std::size_t i = axis; i > 0 && sides[i - 1] == sides[i] && displacement[i - 1] < displacement[i];
         --i)
      std::swap(displacement[i - 1], displacement[i]);
  }
}

/// How many displacements a representative stands for. Nothing on the way exceeds k prod (2 n_i - 1).
template <typename Coordinate>
Coordinate orbit_size(const std::vector<Coordinate>& representative, const std::vector<Coordinate>& sides,
                      bool torus) {
  Coordinate size = 1;
  int equal_sides = 0;
  int equal_lengths = 0;
  for (std::size_t axis = 0; axis < sides.size(); ++axis) {
    const Coordinate& length = representative[axis];
    const bool same_side = axis > 0 && sides[axis - 1] == sides[axis];
    equal_sides = same_side ? equal_sides + 1 : 1;
    equal_lengths = same_side && representative[axis - 1] == length ? equal_lengths + 1 : 1;
    size = size * equal_sides / equal_lengths;
    if (length != 0 && !(torus && 2 * length == sides[axis])) size *= 2;
  }
  return size;
}

/// `grid.index_of` every representative, ascending.
std::vector<std::int64_t> representatives(const Grid& grid, const Context& context);

/// About how many representatives there are.
double count_representatives(const Board& board);

/// prod (2 n_i - 1): the displacements between the cells of a box.
double count_displacements(const Board& board);

}  // namespace safesquares::pairs
