#include "polytopes/rays.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "base/integers.hpp"

namespace safesquares::polytopes {
namespace {

TEST(Rays, SharesOfParallelRidersAreThoseOfOnePeriod) {
  constexpr int period = 180;
  for (const std::vector<Integer>& multiples :
       std::vector<std::vector<Integer>>{{1}, {4}, {2, 3}, {4, 6, 9}, {6, 10, 15}, {4, 5, 18}}) {
    const auto covered = [&](int j) {
      return std::ranges::any_of(multiples, [&](const Integer& multiple) { return j % multiple == 0; });
    };
    std::map<Rational, Rational> shares;
    for (int shift = 0; shift < period; ++shift) {
      int both = 0;
      for (int j = 0; j < period; ++j) both += covered(j) && covered(j + shift) ? 1 : 0;
      if (both > 0) shares[fraction(both, period)] += fraction(1, period);
    }
    EXPECT_EQ(overlap_shares(multiples), shares);
    EXPECT_EQ(covered_share(multiples), shares.rbegin()->first);
  }
}

}  // namespace
}  // namespace safesquares::polytopes
