#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "safesquares/board.hpp"
#include "safesquares/context.hpp"
#include "safesquares/model.hpp"
#include "safesquares/numbers.hpp"
#include "safesquares/piece.hpp"

namespace safesquares {

inline constexpr std::uint64_t default_trials = 10000;
inline constexpr std::uint64_t default_seed = 1;

/// Estimates from a sample of placements. All three concern the safe proportion, or else the cover time.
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

/// Estimates of the shape of that law, from the sample's central moments m2, m3 and m4.
struct SampleShape {
  /// m3 / m2^(3/2), which is 0 for a normal law.
  double skewness = 0;
  /// A standard error, which like the next holds only for many trials.
  double skewness_error = 0;
  /// m4 / m2^2, which is 3 for a normal law.
  double kurtosis = 0;
  double kurtosis_error = 0;

  friend bool operator==(const SampleShape&, const SampleShape&) = default;
};

/// Of the sample that `simulate` draws for the same arguments. Empty when all trials agreed.
std::optional<SampleShape> simulate_shape(const Board& board, const Piece& piece, const Integer& p,
                                          std::uint64_t trials = default_trials,
                                          std::uint64_t seed = default_seed, const Model& model = {},
                                          const Context& context = {});

/// That sample itself: the number of safe cells in each trial. More trials extend the list.
std::vector<std::int64_t> simulate_samples(const Board& board, const Piece& piece, const Integer& p,
                                           std::uint64_t trials = default_trials,
                                           std::uint64_t seed = default_seed, const Model& model = {},
                                           const Context& context = {});

// These three sample the cover time instead: the number of pieces, added at random one by one, after which no
// cell is safe. They throw `InputError` if some cell can never be covered.

Simulation simulate_cover(const Board& board, const Piece& piece, std::uint64_t trials = default_trials,
                          std::uint64_t seed = default_seed, const Model& model = {},
                          const Context& context = {});
std::optional<SampleShape> simulate_cover_shape(const Board& board, const Piece& piece,
                                                std::uint64_t trials = default_trials,
                                                std::uint64_t seed = default_seed, const Model& model = {},
                                                const Context& context = {});
std::vector<std::int64_t> simulate_cover_samples(const Board& board, const Piece& piece,
                                                 std::uint64_t trials = default_trials,
                                                 std::uint64_t seed = default_seed, const Model& model = {},
                                                 const Context& context = {});

}  // namespace safesquares
