// The inner loop of a cone's sum: two sums of floors at each point of a box, in machine words.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "polytopes/cone.hpp"

namespace safesquares::polytopes {

/// A floor that adds to a point's exponent, and `mark` times over to its mark.
struct MarkedFloor {
  Floor floor;
  Integer mark;
};

/// The points with one exponent. Entry j is the sum of the j-th powers of their marks.
struct MarkPowers {
  std::int64_t exponent;
  std::vector<Integer> sums;
};

/// Visits the points 0 <= y_i < extents[i], at which no exponent may be beyond +-`exponent_bound`, nor a mark
/// beyond +-`mark_bound`. Throws `TooLargeError` if words would not do.
std::vector<MarkPowers> tally_floors(std::span<const MarkedFloor> floors, std::span<const Integer> extents,
                                     const Integer& exponent_bound, const Integer& mark_bound,
                                     std::size_t highest_power, const Context& context);

}  // namespace safesquares::polytopes
