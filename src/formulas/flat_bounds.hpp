// The period and the threshold of a flat's count on boxes, from the vertices of its polytope.
#pragma once

#include <cstddef>
#include <cstdint>

#include "formulas/lattice.hpp"
#include "safesquares/context.hpp"

namespace safesquares::formulas {

struct FlatBounds {
  std::int64_t period = 1;
  std::int64_t from = 1;
  /// Whether all the cells may coincide, as they may without a leap. Then the count is 0 at n = 0, and as a
  /// quasi-polynomial it is even or odd.
  bool centred = true;
};

/// The flat is one of flats.hpp, on a box in k dimensions.
FlatBounds flat_bounds(const Lattice& flat, std::size_t k, const Context& context);

}  // namespace safesquares::formulas
