// What a simulation samples.
#pragma once

#include <optional>

#include "board/problem.hpp"
#include "placements/sample/coin_tosses.hpp"

namespace safesquares {

struct SampledProblem : Problem {
  /// If set, these decide how many pieces each trial has, and p is only their expected number.
  std::optional<CoinTosses> coins = {};
};

}  // namespace safesquares
