#include <gtest/gtest.h>

#include <array>

#include "base/integers.hpp"
#include "board/moves.hpp"
#include "census/census_plan.hpp"
#include "safesquares/census.hpp"
#include "safesquares/errors.hpp"
#include "support/random_questions.hpp"

namespace safesquares {
namespace {

void expect_cones_match_rays(const Board& board, const std::string& name) {
  const Piece piece = Piece::parse(name);
  EXPECT_EQ(census(board, piece, {}, Context().with_method("cones")),
            census(board, piece, {}, Context().with_method("rays")))
      << name << " on " << board.str();
}

TEST(Cones, MatchTheRaysOnRandomBoxes) {
  testing::RandomQuestions random(12);
  const std::array<std::string, 12> parts{"queen",      "bishop",     "nightrider", "rider:2",
                                          "rider:2:2",  "king",       "knight",     "camel",
                                          "hyper-rook", "leaper:9:1", "rider:3:3",  "rider:2:3"};
  for (int trial = 0; trial < 100 && !HasFailure(); ++trial) {
    const int k = trial % 10 == 0 ? 3 : 2;
    const auto part = [&] { return parts.at(static_cast<std::size_t>(random.number(0, k == 2 ? 11 : 8))); };
    std::string name = k == 3 && trial % 20 == 0 ? "unicorn" : part();
    for (int more = random.number(0, 4 - k); more > 0; --more) name += '+' + part();
    const auto side = [&] { return random.number(1, k == 2 ? 300 : 40); };
    std::vector<Integer> sides(static_cast<std::size_t>(k), side());
    for (int changes = random.number(0, k); changes > 0; --changes)
      sides[static_cast<std::size_t>(random.number(0, k - 1))] = side();
    expect_cones_match_rays(Board::box(sides), name);
  }
}

TEST(Cones, MatchTheRaysInMoreDimensionsAndPastAWord) {
  expect_cones_match_rays(Board::box({2500, 1801}), "nightrider+rider:5:7");
  expect_cones_match_rays(Board::box({700, 1801}), "rider:1:40");
  expect_cones_match_rays(Board::cube(90, 3), "rider:1:5");
  expect_cones_match_rays(Board::cube(61, 3), "nightrider");
  expect_cones_match_rays(Board::box({20, 20, 20, 31}), "queen");
  expect_cones_match_rays(Board::cube(21, 5), "queen+unicorn");
  expect_cones_match_rays(Board::box({30, 17, power(10, 30)}), "queen+unicorn+king");
}

// A direction v joins the product of max(0, side - j |v_i|) ordered pairs of cells, for each j > 0.
TEST(Cones, CountEveryAttackingPairOnLargeBoards) {
  for (const auto& [board, name] : {std::pair{Board::box({30'001, 50'000}), "queen+nightrider"},
                                    {Board::box({9000, 10'001, 20'000}), "queen+unicorn"}}) {
    const Piece piece = Piece::parse(name);
    Integer pairs = board.cell_count();
    for (const Step& step : moves_of(piece, board.dimension()).riders()) {
      for (const auto& direction : directions_of(step, board.dimension())) {
        std::int64_t placed = 1;
        for (std::int64_t j = 1; placed > 0; ++j, pairs += placed) {
          placed = 1;
          for (std::size_t i = 0; i < direction.size(); ++i)
            placed *=
                std::max<std::int64_t>(0, to_int64(board.sides()[i]) - j * std::abs(to_int64(direction[i])));
        }
      }
    }
    ASSERT_EQ(plan_census({board, piece, {}}, {}).method, "cones");
    Integer cells;
    for (const CensusRow& row : census(board, piece)) {
      cells += row.cells;
      pairs -= row.attackers * row.cells;
    }
    EXPECT_EQ(cells, board.cell_count());
    EXPECT_EQ(pairs, 0);
  }
}

TEST(Cones, GiveAShortCensusOnAHugeBoard) {
  // Six more cells on a side add four attackers along each axis.
  const Piece axes = Piece::parse("rider:2+rider:3");
  const Integer periods = power(10, 20);
  const Census small = census(Board::cube(6 * 50 + 1), axes, {}, Context().with_method("rays"));
  const Census large = census(Board::cube(6 * periods + 1), axes);
  ASSERT_EQ(large.size(), small.size());
  for (std::size_t row = 0; row < large.size(); ++row)
    EXPECT_EQ(large[row].attackers, small[row].attackers + 8 * (periods - 50));
  // Far from the ends, each of a unicorn's four lines crosses all three layers.
  const Census slab = census(Board::box({3, periods, periods}), Piece::parse("unicorn"));
  EXPECT_EQ(slab.back().attackers, 9);
  EXPECT_EQ(slab.back().cells, 2 * (periods - 4) * (periods - 4) + (periods - 2) * (periods - 2));
}

TEST(Cones, RefuseLongStepsOnHugeBoards) {
  EXPECT_THROW(census(Board::cube(power(10, 9)), Piece::parse("rider:100003:200001")), TooLargeError);
  EXPECT_THROW(census(Board::cube(power(10, 400), 3), Piece::parse("nightrider")), TooLargeError);
}

}  // namespace
}  // namespace safesquares
