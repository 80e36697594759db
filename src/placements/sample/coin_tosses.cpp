#include "placements/sample/coin_tosses.hpp"

#include <bit>
#include <limits>

#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// Among so many random bits.
std::int64_t random_ones(std::int64_t bits, RandomStream& random, const Context& context) {
  constexpr std::int64_t words_between_polls = 1 << 20;
  std::int64_t ones = std::popcount(random.next() & ((std::uint64_t{1} << bits % 64) - 1));
  for (std::int64_t words = bits / 64; words > 0; --words) {
    if (words % words_between_polls == 0) context.throw_if_stopped();
    ones += std::popcount(random.next());
  }
  return ones;
}

}  // namespace

CoinTosses::CoinTosses(std::int64_t coins, const Rational& chance) : coins_(coins) {
  if (denominator(chance) > std::numeric_limits<std::uint64_t>::max())
    throw TooLargeError("a simulated coin's chance must have a denominator below 2^64");
  numerator_ = static_cast<std::uint64_t>(numerator(chance));
  denominator_ = static_cast<std::uint64_t>(denominator(chance));
}

/// A coin shows heads when its own uniform number is below the chance. The two are compared one binary digit
/// at a time, and each digit decides about half of the coins that are left.
std::int64_t CoinTosses::heads(RandomStream& random, const Context& context) const {
  std::int64_t heads = 0;
  __uint128_t remainder = numerator_;
  for (std::int64_t undecided = coins_; undecided > 0 && remainder != 0;) {
    const std::int64_t differing = random_ones(undecided, random, context);
    undecided -= differing;
    remainder *= 2;
    if (remainder >= denominator_) {
      remainder -= denominator_;
      heads += differing;
    }
  }
  return heads;
}

}  // namespace safesquares
