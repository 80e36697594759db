// Plans a simulation.
#pragma once

#include <span>
#include <string_view>

#include "core/plan.hpp"
#include "safesquares/simulate.hpp"

namespace safesquares {

inline constexpr std::string_view try_fewer_trials = "try a smaller n or p, or fewer trials";

/// Of the safe proportion, in exact arithmetic, so that the order of the trials cannot matter.
struct SampleMoments {
  Rational mean;
  /// Unbiased.
  Rational variance;
};

/// The names that `Context::with_method` can force here. For one seed they all give the same result.
std::span<const std::string_view> simulation_methods();

Plan<SampleMoments> plan_simulation(const Board& board, const Piece& piece, const Integer& p,
                                    std::uint64_t trials, std::uint64_t seed, const Model& model,
                                    const Context& context);

}  // namespace safesquares
