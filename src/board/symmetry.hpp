// The rotations and reflections of a box: its axes may be reversed, and those with equal sides permuted.
// Axes of one cell are left alone, as no cell would move.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "board/grid.hpp"

namespace safesquares {

/// No piece tells one axis from another, so a method may take them in the order that suits it.
Board with_ascending_sides(const Board& board);

/// Coordinate i of an image is coordinate `source[i]` of the cell, counted from the far end if `reversed[i]`.
struct Symmetry {
  std::vector<std::size_t> source;
  std::vector<bool> reversed;
};

/// `size` symmetries are conjugate to this one, and so fix equally many placements.
struct SymmetryClass {
  Symmetry member;
  Integer size;
};

/// The image of each cell.
std::vector<std::int64_t> images_under(const Symmetry& symmetry, const Grid& grid);

Integer count_symmetries(const Grid& grid);
void for_each_symmetry(const Grid& grid, const std::function<void(const Symmetry&)>& visit);
/// The identity comes first. A cube has one class for each pair of partitions that add up to k.
std::vector<SymmetryClass> symmetry_classes(const Grid& grid);

/// The cells, grouped into those that no piece can tell apart. On a torus that is all of them.
std::vector<std::vector<std::int64_t>> cell_orbits(const Grid& grid);

}  // namespace safesquares
