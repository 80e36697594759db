// Joins a census of pairs to a miss sum, and takes away the square of the mean.
#pragma once

#include <span>
#include <string_view>

#include "base/plan.hpp"
#include "base/real.hpp"
#include "safesquares/variance.hpp"

namespace safesquares {

/// The second moment less the square of the mean, on a board of so many cells.
Rational less_square(const Rational& second_moment, const Rational& mean);
Real less_square(const Real& second_moment, const Real& mean, const Integer& cells);

/// The names that `Context::with_method` can force here.
std::span<const std::string_view> variance_methods();

Plan<Rational> plan_exact_variance(const Board& board, const Piece& piece, const Integer& p,
                                   const Model& model, const Context& context);

/// The variance as a number to enclose. The cost includes one enclosure to `digits` digits; more may be
/// asked.
Plan<Real> plan_real_variance(const Board& board, const Piece& piece, const Integer& p, int digits,
                              const Model& model, const Context& context);

/// p a^2 / (2 N^2), where a is the most attackers of any cell. No variance exceeds it, under any model.
Plan<Rational> plan_variance_bound(const Board& board, const Piece& piece, const Integer& p,
                                   const Model& model, const Context& context);

}  // namespace safesquares
