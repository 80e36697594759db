// The flats in which a hyper-bishop's planes meet. A cell lies on some plane exactly when the coefficients of
// the flats through it add up to 1, and otherwise they add up to 0.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "safesquares/context.hpp"

namespace safesquares {

/// With 7 axes there are millions of flats.
inline constexpr int most_flat_axes = 6;

/// Axes that have the same signs in all the planes of a flat, or opposite ones in all, form a group. The flat
/// then restricts only the groups' signed sums.
struct DiagonalFlat {
  struct Member {
    std::size_t axis;
    bool negated;
  };
  /// A step among the sums that the flat allows. It is the last that changes the sum of the group `pivot`.
  struct BasisVector {
    std::vector<std::int64_t> sums;
    std::size_t pivot;
  };

  std::int64_t coefficient;
  std::vector<std::vector<Member>> groups;
  /// A basis of all allowed sums. It has at most one vector up to k = 5, and two at k = 6.
  std::vector<BasisVector> basis;
};

std::vector<DiagonalFlat> diagonal_flats(int k, const Context& context);

}  // namespace safesquares
