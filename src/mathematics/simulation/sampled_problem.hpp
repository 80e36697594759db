// What a simulation samples.
#pragma once

#include <optional>

#include "placements/problem.hpp"
#include "simulation/coin_tosses.hpp"

namespace safesquares {

struct SampledProblem : PlacementProblem {
  /// If set, these decide how many pieces each trial has, and p is only their expected number.
  std::optional<CoinTosses> coins = {};
};

}  // namespace safesquares
