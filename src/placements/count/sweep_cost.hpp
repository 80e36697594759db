// What a sweep over a schedule costs. Its states after a step are the different unions of what the decided
// pieces attack. Knuth's estimate counts them: fix the bits one by one at random, and double the estimate
// whenever both values are possible.
#pragma once

#include "placements/count/schedule.hpp"
#include "placements/frontier/weights.hpp"

namespace safesquares {

struct SweepSize {
  Weights weights;
  /// No placement has more.
  std::uint64_t most_pieces = 0;
  /// About the logarithm to base 2 of the largest count.
  double count_bits = 0;
  /// How many states there are for each pattern of attacked cells.
  double copies = 1;
};

Cost sweep_cost(const Schedule& schedule, const SweepSize& size);

}  // namespace safesquares
