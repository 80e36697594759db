#include <gtest/gtest.h>

#include <cmath>

#include "base/integers.hpp"
#include "base/value.hpp"
#include "limits/cubature/hyper_limit.hpp"
#include "limits/cubature/marginal.hpp"

namespace safesquares::cubature {
namespace {

// The two methods share only the Bernstein form of g.
TEST(Marginal, AddsUpToTheLimitOfTheMeanWithinItsBound) {
  const Sides sides{1, 1, 2};
  const Interval truth = plan_slices_limit(Slices::of_hyper_bishop({1, 1, 2}), 3, 15).run({});
  for (const Precision bits : {2, 8, 24}) {
    const Marginal marginal(sides, diagonal_forms(3), 3, bits, 200, {});
    const Interval half = marginal.at({Interval(Integer(5), 200), 5}, 1);
    EXPECT_LT(std::abs(((half + half - truth) / truth).midpoint()), std::ldexp(1, -static_cast<int>(bits)));
  }
}

TEST(HyperVariance, AWideEnclosureHoldsANarrowOne) {
  const Interval wide = plan_hyper_variance({1, 1, 1}, false, 2, 1).run({});
  const Interval narrow = plan_hyper_variance({1, 1, 1}, false, 2, 8).run({});
  EXPECT_NE(mpfi_is_inside(narrow.get(), wide.get()), 0);
  EXPECT_TRUE(round_interval(narrow, 8));
}

}  // namespace
}  // namespace safesquares::cubature
