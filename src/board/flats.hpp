// Moves that fill a subspace. One description serves the hyper pieces, the flat pieces and the planes: choose
// m + 1 axes, and move within them at right angles to a normal. A rook's normal is 1, and a bishop's is all
// ones.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "board/moves.hpp"

namespace safesquares {

/// No coordinate of a normal is larger, so that its products with a displacement fit in two words.
inline constexpr std::int64_t longest_normal = 1'000'000;

/// All the flats that the symmetries of the cube make of one.
struct FlatOrbit {
  /// Its coordinates have no common factor. There are at most `dimension` + 1 of them.
  Step normal;
  int dimension = 0;

  bool is_rook() const { return normal.size() == 1; }
  bool is_bishop() const { return std::ssize(normal) == dimension + 1 && normal.back() == 1; }
};

/// Steps, rays and predicates give nothing.
std::optional<FlatOrbit> as_flat_orbit(const PartOrbit& orbit, int k);
/// The flats of two dimensions or more, those of the hyper pieces included. No two have a flat in common.
std::vector<FlatOrbit> flat_orbits(const Moves& moves, int k);

/// The displacements that are 0 outside some axes, and at right angles to a normal within them.
struct SingleFlat {
  /// They ascend.
  std::vector<std::size_t> axes;
  /// It has an entry for each of those axes.
  Displacement normal;
};

Integer count_flats(const FlatOrbit& orbit, int k);
/// Visits each flat once.
void for_each_flat(const FlatOrbit& orbit, int k, const std::function<void(const SingleFlat&)>& visit);

/// Whether signs can be chosen so that these ascending lengths sum to zero.
bool is_balanced(std::span<const std::int64_t> sorted);
/// Whether some flat holds a displacement, given as its absolute coordinates in ascending order.
bool lies_in_flat(const FlatOrbit& orbit, std::span<const std::int64_t> sorted);
/// The same where moves wind round the board. The lengths are in the order of the axes. `turns` has the side
/// of each axis that wraps, which exceeds its length, and 0 for the others.
bool wraps_into_flat(const FlatOrbit& orbit, std::span<const std::int64_t> lengths,
                     std::span<const std::int64_t> turns);

}  // namespace safesquares
