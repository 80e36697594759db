// How many of many coins show heads, drawn exactly.
#pragma once

#include <cstdint>

#include "placements/random.hpp"
#include "safesquares/context.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares {

class CoinTosses {
 public:
  /// Throws `TooLargeError` unless the chance has a denominator below 2^64.
  CoinTosses(std::int64_t coins, const Rational& chance);

  /// Of one call of `heads`.
  static double seconds(double coins) { return 3e-8 + 1e-10 * coins; }

  std::int64_t heads(RandomStream& random, const Context& context) const;

 private:
  std::int64_t coins_;
  std::uint64_t numerator_ = 0;
  std::uint64_t denominator_ = 1;
};

}  // namespace safesquares
