// The methods for whole boards go through the displacements d between two cells, one for each orbit under the
// symmetries that keep the piece. An orbit's representative has no negative coordinate, none over half the
// side of a mirrored axis that wraps, and descends among like axes.
//
// The pairs at a displacement with some negative coordinates are the mirror images of pairs at one with none,
// under the mirror image of the piece. So an oriented piece is taken in each of its orientations. Opposite
// orientations count as one, since d and -d have the same pairs.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "board/grid.hpp"
#include "census/census_job.hpp"

namespace safesquares::pairs {

/// The pairs (x, x + d) of a box along one axis. A folded axis is visited up to its middle.
struct PairAxis {
  std::int64_t visited;
  /// The one position of a folded axis that is its own mirror image, or -1.
  std::int64_t middle;
  bool folded;

  std::uint64_t weight(std::int64_t x) const { return folded && x != middle ? 2 : 1; }
};

struct Orientation {
  struct Axis {
    bool wraps = false;
    /// Whether no oriented move goes along it.
    bool mirrored = true;
    /// Whether it may be swapped with the axis before it.
    bool like_previous = false;
    /// This is its bit in `reversals`, or 0 if it wraps or is mirrored.
    unsigned bit = 0;
  };

  /// Replaces a displacement, shorter than the sides, by its representative. Along an axis that is not
  /// mirrored, a negative coordinate stays.
  template <typename Coordinate>
  void to_representative(std::vector<Coordinate>& displacement, const std::vector<Coordinate>& sides) const {
    for (std::size_t axis = 0; axis < sides.size(); ++axis) {
      Coordinate& length = displacement[axis];
      if (axes[axis].mirrored && length < 0) length = -length;
      if (axes[axis].mirrored && axes[axis].wraps && 2 * length > sides[axis]) length = sides[axis] - length;
      for (std::size_t i = axis; axes[i].like_previous && displacement[i - 1] < displacement[i]; --i)
        std::swap(displacement[i - 1], displacement[i]);
    }
  }

  /// How many displacements a representative stands for. Nothing on the way exceeds k prod (2 n_i - 1).
  template <typename Coordinate>
  Coordinate orbit_size(const std::vector<Coordinate>& representative,
                        const std::vector<Coordinate>& sides) const {
    Coordinate size = 1;
    int like_axes = 0;
    int equal_lengths = 0;
    unsigned unmoved = 0;
    for (std::size_t axis = 0; axis < sides.size(); ++axis) {
      const Coordinate& length = representative[axis];
      const Axis& along = axes[axis];
      like_axes = along.like_previous ? like_axes + 1 : 1;
      equal_lengths = along.like_previous && representative[axis - 1] == length ? equal_lengths + 1 : 1;
      size = size * like_axes / equal_lengths;
      if (length == 0) unmoved |= along.bit;
      if (length != 0 && along.mirrored && !(along.wraps && 2 * length == sides[axis])) size *= 2;
    }
    // A coordinate 0 has only one sign.
    return size *
           std::ranges::count_if(reversals, [&](unsigned reversed) { return (reversed & unmoved) == 0; });
  }

  /// Lists `grid.index_of` every representative, in ascending order. Unless `around` is set, only those that
  /// are 0 along the axes that wrap.
  std::vector<std::int64_t> representatives(const Grid& grid, bool around, const Context& context) const;

  /// A mirrored axis with d = 0 folds on its own. If attack is symmetric the others fold together, which
  /// swaps the cells of a pair. The last axis stays whole, for the inner loops.
  void fold_axes(std::vector<PairAxis>& folds, const Point& sides, const Point& d) const;

  Moves moves;
  std::vector<Axis> axes;
  /// The sets of axes whose reversal turns the piece into these moves, or into their opposites.
  std::vector<unsigned> reversals = {};
  bool one_sided = false;
};

/// A symmetric piece has one orientation. None is given for a piece that has too many.
std::vector<Orientation> orientations_of(const CensusJob& job);

/// About how many representatives all orientations have together.
double count_representatives(const CensusJob& job, bool around = true);

}  // namespace safesquares::pairs
