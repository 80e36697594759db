// The entries of a histogram that add anything to a miss sum.
#pragma once

#include "sums/miss_sum.hpp"

namespace safesquares {

/// The largest a with R(a) > 0.
inline Integer most_missable(const Draw& draw) {
  if (draw.placement == Placement::distinct || draw.pieces.is_zero()) return draw.cells - draw.pieces;
  return draw.cells - 1;
}

/// They come first, since attackers ascend.
inline std::size_t count_live_entries(const Histogram& histogram, const Draw& draw) {
  return histogram.attackers.first_above(most_missable(draw), 0, histogram.size());
}

inline Histogram single_entry(const Integer& attackers) { return Histogram::from_map({{attackers, 1}}); }

}  // namespace safesquares
