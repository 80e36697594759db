#include <gtest/gtest.h>

#include <algorithm>

#include "base/integers.hpp"
#include "polytopes/rays.hpp"
#include "safesquares/census.hpp"
#include "support/random_questions.hpp"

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

Integer period_of(const char* piece, const Shape& shape) {
  const Moves moves = moves_of(Piece::parse(piece), static_cast<int>(shape.size()));
  return plan_census_period(shape, moves).value().run({});
}

/// It vanishes if the m-th moment is a polynomial, of degree k + 2m at most, on these sides.
Integer moment_difference(const char* piece, const Shape& shape, int m, int first, const Integer& step) {
  const int order = static_cast<int>(shape.size()) + 2 * m + 1;
  Integer difference;
  for (int j = 0; j <= order; ++j) {
    std::vector<Integer> sides = shape;
    for (Integer& side : sides) side *= first + j * step;
    for (const auto& row : census(Board::box(sides), Piece::parse(piece)))
      difference += (j % 2 == 0 ? 1 : -1) * binomial(order, j) * row.cells * power(row.attackers, m);
  }
  return difference;
}

TEST(CensusPeriod, MakesTheMomentsPolynomials) {
  struct Case {
    const char* piece;
    Shape shape;
    int first;
  };
  for (const auto& [piece, shape, first] : {Case{"rook", {1, 2}, 1},
                                            {"queen", {1, 1}, 1},
                                            {"bishop", {3, 2}, 1},
                                            {"rider:2:2+rider:3:3", {1, 1}, 1},
                                            {"rider:3", {1, 2}, 2},
                                            {"nightrider", {1, 1}, 7},
                                            {"bishop+knight", {1, 2}, 9},
                                            {"unicorn+hyper-rook", {1, 1, 2}, 1},
                                            {"king", {1, 1, 1}, 3}}) {
    EXPECT_EQ(moment_difference(piece, shape, 4, first, period_of(piece, shape)), 0) << piece;
  }
}

TEST(CensusPeriod, IsNotMuchTooLong) {
  EXPECT_EQ(period_of("rook", {1, 1, 5}), 1);
  EXPECT_EQ(period_of("queen", Shape(500, 1)), 2);
  EXPECT_EQ(period_of("nightrider", {1, 1}), 120);
  for (const int divisor : {24, 40}) EXPECT_NE(moment_difference("nightrider", {1, 1}, 4, 7, divisor), 0);
  EXPECT_FALSE(plan_census_period({1, 1, 1}, moves_of(Piece::parse("hyper-bishop"), 3)));
  EXPECT_FALSE(plan_census_period({1, 1}, moves_of(Piece::parse("ray:1:2"), 2)));
}

}  // namespace

}  // namespace safesquares::polytopes
