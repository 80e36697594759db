// Joins a census to a miss sum.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "base/plan.hpp"
#include "base/real.hpp"
#include "base/value.hpp"
#include "expectation/miss_sum.hpp"
#include "safesquares/mean.hpp"

namespace safesquares {

/// The names that `Context::with_method` can force here.
std::span<const std::string_view> mean_methods();

/// The safe proportion where no census is needed to see that every placement has it: 1 without pieces, and 0
/// with too many to miss any cell. Empty when a method is forced.
std::optional<Rational> certain_share(const HistogramShape& shape, const Draw& draw, const Context& context);

template <typename Result>
Plan<Result> plan_known(Result value) {
  return {"known", {}, [value = std::move(value)](const Context&) { return value; }};
}

Plan<Rational> plan_exact_mean(const Board& board, const Piece& piece, const Integer& p, const Model& model,
                               const Context& context);

/// The mean as a number to enclose. The cost includes one enclosure to `digits` digits; more may be asked.
Plan<Real> plan_real_mean(const Board& board, const Piece& piece, const Integer& p, int digits,
                          const Model& model, const Context& context);

/// R(a), the chance that the pieces all miss so many cells.
Plan<Value> plan_miss_chance(const Integer& attackers, const Draw& draw, Want want, const Context& context);

}  // namespace safesquares
