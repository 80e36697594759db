#pragma once

#include "safesquares/board.hpp"
#include "safesquares/context.hpp"
#include "safesquares/decimal.hpp"
#include "safesquares/model.hpp"
#include "safesquares/numbers.hpp"
#include "safesquares/piece.hpp"

namespace safesquares {

/// The variance of the proportion of cells that p random pieces leave safe.
Rational variance(const Board& board, const Piece& piece, const Integer& p, const Model& model = {},
                  const Context& context = {});

/// The same to `digits` proven digits, also on boards whose fraction would not fit in memory.
Decimal variance_decimal(const Board& board, const Piece& piece, const Integer& p,
                         int digits = default_digits, const Model& model = {}, const Context& context = {});

}  // namespace safesquares
