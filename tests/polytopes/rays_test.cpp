#include <gtest/gtest.h>

#include <algorithm>

#include "base/integers.hpp"
#include "polytopes/rays.hpp"

namespace safesquares::polytopes {
namespace {

TEST(Rays, SharesOfParallelRidersAreThoseOfOnePeriod) {
  constexpr int period = 180;
  const std::vector<std::vector<Integer>> lists{{}, {1}, {4}, {2, 3}, {4, 6, 9}, {6, 10, 15}, {4, 5, 18}};
  const auto share = [&](const std::vector<Integer>& first, const std::vector<Integer>& second, int shift) {
    const auto covered = [](const std::vector<Integer>& multiples, int j) {
      return std::ranges::any_of(multiples, [&](const Integer& multiple) { return j % multiple == 0; });
    };
    int both = 0;
    for (int j = 0; j < period; ++j) both += covered(first, j) && covered(second, j + shift) ? 1 : 0;
    return fraction(both, period);
  };
  for (const std::vector<Integer>& ahead : lists) {
    EXPECT_EQ(covered_share(ahead), share(ahead, ahead, 0));
    for (const std::vector<Integer>& behind : {ahead, lists[0], lists[3]}) {
      std::map<Overlap, Rational> shares;
      for (int shift = 0; shift < period; ++shift) {
        shares[{share(ahead, ahead, shift), share(ahead, behind, shift), share(behind, behind, shift)}] +=
            fraction(1, period);
      }
      shares.erase(Overlap());
      EXPECT_EQ(overlap_shares(ahead, behind), shares);
    }
  }
}

}  // namespace

}  // namespace safesquares::polytopes
