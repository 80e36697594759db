#pragma once

#include <cstdint>

#include "safesquares/board.hpp"
#include "safesquares/context.hpp"
#include "safesquares/model.hpp"
#include "safesquares/numbers.hpp"
#include "safesquares/piece.hpp"

namespace safesquares {

inline constexpr std::uint64_t default_trials = 10000;
inline constexpr std::uint64_t default_seed = 1;

/// Estimates from a sample of placements. All three concern the safe proportion.
struct Simulation {
  double mean = 0;
  /// Of `mean`: the square root of variance / trials.
  double standard_error = 0;
  /// The unbiased sample variance.
  double variance = 0;
  friend bool operator==(const Simulation&, const Simulation&) = default;
};

/// Places p pieces at random, `trials` times (2 or more), and counts the safe cells. Within one release, a
/// seed gives the same result on any machine and any number of threads.
Simulation simulate(const Board& board, const Piece& piece, const Integer& p,
                    std::uint64_t trials = default_trials, std::uint64_t seed = default_seed,
                    const Model& model = {}, const Context& context = {});

}  // namespace safesquares
