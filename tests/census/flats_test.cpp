#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "base/integers.hpp"
#include "census/census_plan.hpp"
#include "safesquares/census.hpp"

namespace safesquares {
namespace {

void expect_flats_equal(const char* twin, const Board& board, const char* name, const Cell& cell) {
  const Piece piece = Piece::parse(name);
  EXPECT_EQ(attackers(board, piece, cell, {}, Context().with_method("flats")),
            attackers(board, piece, cell, {}, Context().with_method(twin)))
      << name << " on " << board.str();
}

TEST(Flats, EqualThePrefixTableOnLargerBoxes) {
  for (const char* name :
       {"hyper-bishop", "hyper-queen", "hyper-bishop+nightrider+king", "hyper-rook+unicorn+king"}) {
    expect_flats_equal("prefix", Board::box({90, 61, 200}), name, {7, 40, 133});
    expect_flats_equal("prefix", Board::box({41, 41, 30, 57}), name, {1, 17, 22, 50});
    expect_flats_equal("prefix", Board::cube(24, 5), name, {2, 5, 11, 13, 21});
  }
}

TEST(Flats, EqualThePrefixTableInSixDimensions) {
  expect_flats_equal("prefix", Board::box({9, 9, 9, 9, 8, 12}), "hyper-bishop", {1, 2, 4, 7, 3, 6});
  expect_flats_equal("definition", Board::box({40, 2, 2, 3, 2, 2}), "hyper-queen", {17, 1, 2, 2, 1, 1});
  EXPECT_EQ(attackers(Board::box({1'000'000'000'000, 2, 2, 2, 2, 2}), Piece::parse("hyper-bishop"),
                      {6, 1, 1, 1, 1, 1}),
            attackers(Board::box({20, 2, 2, 2, 2, 2}), Piece::parse("hyper-bishop"), {6, 1, 1, 1, 1, 1}, {},
                      Context().with_method("definition")));
  expect_flats_equal("prefix", Board::cube(7, 6), "hyper-queen", {1, 2, 3, 4, 6, 3});
}

TEST(Flats, EqualTheClosedFormOnAVastCube) {
  const Integer n = power(10, 40);
  for (const char* name : {"hyper-bishop", "hyper-queen"})
    expect_flats_equal("planes", Board::cube(n, 3), name, {n / 7, n / 2 + 5, n - n / 3});
}

TEST(Flats, NeedNoTableOfTheBoard) {
  const Plan<Integer> plan =
      plan_attackers({Board::cube(1000, 4), Piece::parse("hyper-bishop"), {}}, {1, 20, 300, 444}, {});
  EXPECT_EQ(plan.method, "flats");
  EXPECT_LT(plan.cost.bytes, 1e6);
}

}  // namespace
}  // namespace safesquares
