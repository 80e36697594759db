// Brings a miss sum to lowest terms without a long gcd, which would cost more than the sum.
#pragma once

#include <cstdint>

#include "safesquares/context.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares {

/// The denominator N^order x N (N-1) ... (N-length+1), for 0 <= length <= N.
struct FallingDenominator {
  Integer cells;
  std::uint64_t length = 0;
  int order = 0;
};

/// The numerator must be a sum of multiples of i! (length-i)!, for any values of i.
Rational reduce_over_falling(Integer numerator, const FallingDenominator& denominator,
                             const Context& context);
/// What `reduce_over_falling` does for long denominators. Needs length >= 1.
Rational reduce_by_sieve(Integer numerator, const FallingDenominator& denominator, const Context& context);

/// numerator / base^exponent.
Rational reduce_over_power(Integer numerator, const Integer& base, std::uint64_t exponent);

}  // namespace safesquares
