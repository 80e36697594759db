// BRIDGE: use plan_variance_bound(Problem, Context) of expectation/variance.hpp
#pragma once

#include "expectation/variance.hpp"
#include "safesquares/variance.hpp"

namespace safesquares {

inline Plan<Rational> plan_variance_bound(const Board& board, const Piece& piece, const Integer& p,
                                          const Model& model, const Context& context) {
  return plan_variance_bound({board, piece, p, model}, context);
}

}  // namespace safesquares
