#pragma once

#include <vector>

#include "safesquares/board.hpp"
#include "safesquares/context.hpp"
#include "safesquares/model.hpp"
#include "safesquares/numbers.hpp"
#include "safesquares/piece.hpp"

namespace safesquares {

/// So many `placements` leave exactly `safe` cells safe; `probability` is their share of all placements.
struct DistributionRow {
  Integer safe;
  Integer placements;
  Rational probability;
  friend bool operator==(const DistributionRow&, const DistributionRow&) = default;
};
using Distribution = std::vector<DistributionRow>;

/// Sorts all placements of p pieces by their number of safe cells: ascending, without the empty rows.
Distribution distribution(const Board& board, const Piece& piece, const Integer& p, const Model& model = {},
                          const Context& context = {});

}  // namespace safesquares
