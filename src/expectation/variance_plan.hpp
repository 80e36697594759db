// BRIDGE: use plan_variance(Problem, Want, Context) of expectation/variance.hpp
#pragma once

#include "expectation/variance.hpp"
#include "safesquares/variance.hpp"

namespace safesquares {

inline Plan<Rational> plan_exact_variance(const Board& board, const Piece& piece, const Integer& p,
                                          const Model& model, const Context& context) {
  return then(plan_variance({board, piece, p, model}, {.exact = true}, context),
              [](const Value& value) { return *value.fraction(); });
}

inline Plan<Real> plan_real_variance(const Board& board, const Piece& piece, const Integer& p, int digits,
                                     const Model& model, const Context& context) {
  return then(plan_variance({board, piece, p, model}, {.digits = digits}, context),
              [](const Value& value) { return value.real(); });
}

// BRIDGE: use plan_variance_bound(Problem, Context)
inline Plan<Rational> plan_variance_bound(const Board& board, const Piece& piece, const Integer& p,
                                          const Model& model, const Context& context) {
  return plan_variance_bound({board, piece, p, model}, context);
}

}  // namespace safesquares
