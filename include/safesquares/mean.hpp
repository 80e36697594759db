#pragma once

#include "safesquares/board.hpp"
#include "safesquares/context.hpp"
#include "safesquares/decimal.hpp"
#include "safesquares/model.hpp"
#include "safesquares/numbers.hpp"
#include "safesquares/piece.hpp"

namespace safesquares {

/// The expected proportion of cells that p random pieces leave safe.
Rational mean(const Board& board, const Piece& piece, const Integer& p, const Model& model = {},
              const Context& context = {});

/// The same to `digits` proven digits, also on boards whose fraction would not fit in memory.
Decimal mean_decimal(const Board& board, const Piece& piece, const Integer& p, int digits = default_digits,
                     const Model& model = {}, const Context& context = {});

/// The chance that p random pieces leave one cell safe.
Rational safe_probability(const Board& board, const Piece& piece, const Cell& cell, const Integer& p,
                          const Model& model = {}, const Context& context = {});

}  // namespace safesquares
