// Coin-toss boards: each cell holds a piece with one chance q, so a cells are all empty with chance (1-q)^a.
#pragma once

#include "base/plan.hpp"
#include "base/value.hpp"
#include "safesquares/board.hpp"
#include "safesquares/model.hpp"
#include "safesquares/piece.hpp"

namespace safesquares {

/// The expected proportion of safe cells; or, unless `only` is empty, the chance that this cell is safe.
Plan<Value> plan_coin_mean(const Board& board, const Piece& piece, const Cell& only, const Rational& coin,
                           const Model& model, Want want, const Context& context);

Plan<Value> plan_coin_variance(const Board& board, const Piece& piece, const Rational& coin,
                               const Model& model, Want want, const Context& context);

}  // namespace safesquares
