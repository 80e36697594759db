// BRIDGE: use plan_mean(Problem, Want, Context) of expectation/mean.hpp
#pragma once

#include "expectation/mean.hpp"
#include "safesquares/mean.hpp"

namespace safesquares {

inline Plan<Rational> plan_exact_mean(const Board& board, const Piece& piece, const Integer& p,
                                      const Model& model, const Context& context) {
  return then(plan_mean({board, piece, p, model}, {.exact = true}, context),
              [](const Value& value) { return *value.fraction(); });
}

inline Plan<Real> plan_real_mean(const Board& board, const Piece& piece, const Integer& p, int digits,
                                 const Model& model, const Context& context) {
  return then(plan_mean({board, piece, p, model}, {.digits = digits}, context),
              [](const Value& value) { return value.real(); });
}

}  // namespace safesquares
