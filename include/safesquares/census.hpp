#pragma once

#include <vector>

#include "safesquares/board.hpp"
#include "safesquares/context.hpp"
#include "safesquares/model.hpp"
#include "safesquares/numbers.hpp"
#include "safesquares/piece.hpp"

namespace safesquares {

/// So many `cells` have so many `attackers`: cells from which a piece would make them unsafe.
struct CensusRow {
  Integer attackers;
  Integer cells;
  friend bool operator==(const CensusRow&, const CensusRow&) = default;
};
using Census = std::vector<CensusRow>;

/// The `cells` of one ring class, which all have the same number of `attackers`.
struct RingRow {
  Ring ring;
  Integer attackers;
  Integer cells;
  friend bool operator==(const RingRow&, const RingRow&) = default;
};

/// How many cells have each number of attackers, by ascending attackers.
Census census(const Board& board, const Piece& piece, const Model& model = {}, const Context& context = {});

/// One row for each ring class, in lexicographic order. A torus has no rings.
std::vector<RingRow> census_by_ring(const Board& board, const Piece& piece, const Model& model = {},
                                    const Context& context = {});

/// The attackers of one cell.
Integer attackers(const Board& board, const Piece& piece, const Cell& cell, const Model& model = {},
                  const Context& context = {});

}  // namespace safesquares
