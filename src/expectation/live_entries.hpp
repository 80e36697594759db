// The entries of a histogram that add anything to a miss sum.
#pragma once

#include "board/model_rules.hpp"
#include "expectation/miss_sum.hpp"

namespace safesquares {

/// The largest a with R(a) > 0.
inline Integer most_missable(const Draw& draw) {
  switch (draw.placement) {
    case Placement::distinct:
      return draw.cells - draw.pieces;
    case Placement::independent:
      return draw.pieces.is_zero() ? draw.cells : draw.cells - 1;
  }
  unknown_enumerator();
}

/// They come first, since attackers ascend.
inline std::size_t count_live_entries(const Histogram& histogram, const Draw& draw) {
  return histogram.attackers.first_above(most_missable(draw), 0, histogram.size());
}

inline Histogram single_entry(const Integer& attackers) { return Histogram::from_map({{attackers, 1}}); }

}  // namespace safesquares
