// The axes of a box that some displacements cannot tell apart. A sum over the cells needs to visit only those
// whose coordinates ascend along such axes.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "board/moves.hpp"

namespace safesquares {

/// How often each displacement, or the ray with that step, is counted.
using SignedSteps = std::map<Displacement, Integer>;

struct SwappableAxes {
  std::vector<std::size_t> axes;
  /// Whether each can also be reversed.
  bool folds = true;
};

/// Sorts some axes into groups with equal sides, within which a swap keeps each of the sums.
std::vector<SwappableAxes> swappable_axes(std::vector<std::size_t> axes, const std::vector<Integer>& sides,
                                          std::span<const SignedSteps> sums);

}  // namespace safesquares
