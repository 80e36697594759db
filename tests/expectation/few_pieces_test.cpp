#include <gtest/gtest.h>

#include "base/integers.hpp"
#include "base/plan.hpp"
#include "base/value.hpp"
#include "safesquares/mean.hpp"
#include "safesquares/variance.hpp"
#include "support/typed_request.hpp"

namespace safesquares::testing {
namespace {

TEST(FewPieces, ExtrapolatedMeansEqualSummedOnes) {
  const Model other = Model().with_placement(Placement::independent).with_own_cell(OwnCell::ignored);
  for (const char* name : {"bishop", "queen"}) {
    for (const auto& sizes : {std::pair(2, 1), {2, 5}, {3, 2}, {4, 3}}) {
      for (const int n : {70, 71}) {
        const auto by = [&, k = sizes.first, p = sizes.second](const char* method, const Model& model) {
          return mean(Board::cube(n, k), Piece::parse(name), p, model, Context().with_method(method));
        };
        for (const Model& model : {Model(), other}) EXPECT_EQ(by("polynomial", model), by("series", model));
      }
    }
  }
}

TEST(FewPieces, MeansFromPowerSumsEqualSummedOnes) {
  const Model other = Model().with_placement(Placement::independent).with_own_cell(OwnCell::ignored);
  for (const Board& board : {Board::box({3, 4}), Board::box({41, 70}), Board::box({9, 9, 14})}) {
    for (const char* name : {"nightrider", "amazon", "bishop+king+rider:2"}) {
      const Piece piece = Piece::parse(name);
      for (const auto& [p, model] : {std::pair(0, Model()), {1, other}, {4, other}, {9, Model()}}) {
        EXPECT_EQ(mean(board, piece, p, model, Context().with_method("polynomial")),
                  mean(board, piece, p, model, Context().with_method("rays")));
      }
    }
  }
  // A queen attacks m(m - 1)(n + 2(3n - m - 1)/3) + mn(n - 1) ordered pairs of cells, for m <= n.
  const Integer m = power(10, 15);
  const Integer n = 2 * m + 1;
  const Integer covered = m * (m - 1) * (9 * n - 2 * m - 2) / 3 + m * n * n;
  EXPECT_EQ(mean(Board::box({m, n}), Piece::parse("queen"), 1), 1 - fraction(covered, m * m * n * n));
}

TEST(FewPieces, AHugeBoardIsAnswered) {
  // A queen attacks 2n(5n - 1)(n - 1)/3 ordered pairs of cells (UVa 11538).
  const Integer n = 1'000'000'000;
  const Integer covered = 2 * n * (5 * n - 1) * (n - 1) / 3 + n * n;
  EXPECT_EQ(mean(Board::cube(n), Piece::parse("queen"), 1), 1 - fraction(covered, n * n * n * n));
  EXPECT_GT(variance(Board::cube(100'000), Piece::parse("queen"), 1), 0);
}

TEST(FewPieces, TheVarianceOfOneNeedsNoPairs) {
  for (const char* name : {"queen", "nightrider", "king"}) {
    for (const Model& model : {Model(), Model().with_own_cell(OwnCell::ignored)}) {
      const Board board = Board::box({5, 7});
      EXPECT_EQ(variance(board, Piece::parse(name), 1, model),
                variance(board, Piece::parse(name), 1, model, Context().with_method("definition")));
    }
  }
}

TEST(Ties, AreSettledByTheFraction) {
  EXPECT_EQ(rows_for("mean queen n=4e9 p=1 decimal-only= count= covered= columns=decimal"),
            "13333333330.333333334");
}

TEST(Ties, AreRefusedBeforeAnyExpensiveEnclosure) {
  Precision max_asked = 0;
  const Real tie{[&](Precision precision) {
                   max_asked = std::max(max_asked, precision);
                   return Interval(fraction(3, 20), precision);
                 },
                 []() -> Rational {
                   check_extra_resources({100, 0}, {0.01, 0}, {}, "the fraction");
                   return fraction(3, 20);
                 },
                 [](Precision precision) { return precision > 500; }};
  EXPECT_THROW(round_real(tie, 1, {}), TooSlowError);
  EXPECT_LE(max_asked, 500);
}

}  // namespace
}  // namespace safesquares::testing
