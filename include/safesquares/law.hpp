#pragma once

#include "safesquares/board.hpp"
#include "safesquares/context.hpp"
#include "safesquares/model.hpp"
#include "safesquares/numbers.hpp"
#include "safesquares/piece.hpp"

namespace safesquares {

/// The expected proportion of cells with exactly `attacked` of p random pieces on their attackers.
Rational mean_attacked(const Board& board, const Piece& piece, const Integer& p, const Integer& attacked,
                       const Model& model = {}, const Context& context = {});

/// A cumulant of the safe proportion: order 1 is the mean, and order 2 the variance.
Rational cumulant(const Board& board, const Piece& piece, const Integer& p, int order,
                  const Model& model = {}, const Context& context = {});

/// The number of pieces, added at random one by one, after which no cell is safe.
struct CoverTime {
  Rational mean;
  Rational variance;
};

/// Throws `InputError` if some cell can never be covered.
CoverTime cover_time(const Board& board, const Piece& piece, const Model& model = {},
                     const Context& context = {});

}  // namespace safesquares
