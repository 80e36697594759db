// The symmetries that a board and its pieces share. Axes may be reversed, and those that are alike permuted.
// Symmetries that differ only along axes of one cell count as one, which leaves those axes alone.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "board/grid.hpp"
#include "board/moves.hpp"

namespace safesquares {

/// Coordinate i of an image is coordinate `source[i]` of the cell, counted from the far end if `reversed[i]`.
struct Symmetry {
  static Symmetry identity(std::size_t k);

  std::vector<std::size_t> source;
  std::vector<bool> reversed;
};

/// `size` symmetries are conjugate to this one, and so fix equally many placements.
struct SymmetryClass {
  Symmetry member;
  Integer size;
};

class Group {
 public:
  /// The symmetries of the board that also keep the moves of each of these pieces.
  explicit Group(Board board, std::span<const Moves> pieces = {});

  /// The order if there were no holes and no oriented moves.
  Integer max_order() const;
  /// Whether `order` and `classes` are quick: they try few symmetries one by one, or none.
  bool is_quick() const;
  /// This and the next two throw `TooLargeError` if holes or oriented moves leave too many symmetries to try.
  Integer order() const;
  /// The order where that is quick, and otherwise `max_order`.
  Integer order_bound() const { return is_quick() ? order() : max_order(); }
  /// The identity comes first, here and in `classes`.
  void for_each(const std::function<void(const Symmetry&)>& visit) const;
  /// A cube has one class for each pair of partitions that add up to k. Where holes or oriented moves may
  /// break some symmetries, each of the others is a class of its own.
  std::vector<SymmetryClass> classes() const;
  /// The cells that no piece can tell apart, by their numbers in the `Grid`. Without holes, a shift along an
  /// axis that wraps counts too, so a torus has one orbit. Unless the group is quick, an orbit may come in
  /// parts.
  std::vector<std::vector<std::int64_t>> cell_orbits() const;

 private:
  bool may_break_symmetries() const { return !board_.holes().empty() || !oriented_.empty(); }
  Integer tries() const;
  /// Whether it keeps the moves of each piece, whatever it does to the holes.
  bool keeps(const Symmetry& symmetry) const;
  std::vector<Symmetry> generators() const;

  Board board_;
  /// The groups of like axes that have over one cell.
  std::vector<std::vector<std::size_t>> axes_;
  /// The groups of like axes of one cell along which an oriented move leads.
  std::vector<std::vector<std::size_t>> thin_axes_;
  /// Sets of displacements that must each be mapped onto themselves. Each ascends.
  std::vector<std::vector<Displacement>> oriented_;
};

/// Burnside's lemma: the classes of placements number the mean, over the group, of the placements that a
/// symmetry fixes. `fixed(i)` is asked about each class of symmetries but the identity, which fixes all
/// `placements`.
Integer count_classes(std::span<const SymmetryClass> symmetries, const Integer& placements,
                      const std::function<Integer(std::size_t)>& fixed);

/// `image` has a place for each coordinate, and is not `point`.
void map_point(const Symmetry& symmetry, const Grid& grid, const Point& point, Point& image);
/// The image of each cell.
std::vector<std::int64_t> images_under(const Symmetry& symmetry, const Grid& grid);

/// Axes that a symmetry permutes in a cycle.
struct AxisCycle {
  std::size_t first_axis = 0;
  std::size_t length = 0;
  /// Whether an axis comes back reversed.
  bool reverses = false;
};
std::vector<AxisCycle> axis_cycles(const Symmetry& symmetry);
/// Removed cells do not count.
Integer count_fixed_cells(const Board& board, const Symmetry& symmetry);

}  // namespace safesquares
