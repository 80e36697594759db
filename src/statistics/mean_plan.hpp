// Joins a census to a miss sum.
#pragma once

#include <span>
#include <string_view>

#include "core/plan.hpp"
#include "numbers/real.hpp"
#include "safesquares/mean.hpp"

namespace safesquares {

/// The names that `Context::with_method` can force here.
std::span<const std::string_view> mean_methods();

Plan<Rational> plan_exact_mean(const Board& board, const Piece& piece, const Integer& p, const Model& model,
                               const Context& context);

/// The mean as a number to enclose. The cost includes one enclosure to `digits` digits; more may be asked.
Plan<Real> plan_real_mean(const Board& board, const Piece& piece, const Integer& p, int digits,
                          const Model& model, const Context& context);

}  // namespace safesquares
