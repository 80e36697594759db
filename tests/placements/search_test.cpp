#include "safesquares/search.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <set>
#include <stop_token>

#include "board/grid.hpp"
#include "placements/support.hpp"
#include "safesquares/distribution.hpp"
#include "support/refusal.hpp"

namespace safesquares::testing {
namespace {

SearchResult search_with(SearchGoal goal, const PlacementCase& asked, const Context& context = {}) {
  if (goal == SearchGoal::dominating)
    return search_dominating(asked.board, asked.piece, asked.model, context);
  return (goal == SearchGoal::safest ? search_safest : search_peaceful)(asked.board, asked.piece, asked.p,
                                                                        asked.model, context);
}

void expect_true_witness(SearchGoal goal, const PlacementCase& asked, const SearchResult& result) {
  SCOPED_TRACE(asked.str());
  if (result.placements == 0) {
    EXPECT_TRUE(result.witness.empty());
    return;
  }
  ASSERT_EQ(result.witness.size(), result.p);
  EXPECT_EQ(std::ranges::adjacent_find(result.witness, std::greater_equal()), result.witness.end());
  const AttackTwin twin(asked.board, asked.piece, asked.model.own_cell());
  std::set<std::int64_t> unsafe;
  for (const Cell& cell : result.witness) {
    check_cell(asked.board, cell);
    const std::int64_t number = Grid(asked.board).index_of(cell);
    EXPECT_FALSE(goal == SearchGoal::peaceful && unsafe.contains(number));
    for (const std::int64_t attacked : twin.attacked_from(number)) unsafe.insert(attacked);
  }
  if (goal == SearchGoal::peaceful) return;
  EXPECT_EQ(asked.board.cell_count() - unsafe.size(), result.safe);
  EXPECT_TRUE(goal == SearchGoal::safest || result.safe == 0);
}

SearchResult checked_search(SearchGoal goal, const PlacementCase& asked, const Context& context = {}) {
  SearchResult result = search_with(goal, asked, context);
  EXPECT_TRUE(result.proven);
  expect_true_witness(goal, asked, result);
  return result;
}

std::string counts_of(const SearchResult& result) {
  return "p " + result.p.value_or(-1).str() + ", safe " + result.safe.value_or(-1).str() + ", " +
         result.placements.str() + " in " + result.classes.str();
}

void expect_search_of_twin(SearchGoal goal, const PlacementCase& asked,
                           std::initializer_list<std::string> methods) {
  const std::string twin = counts_of(checked_search(goal, asked, using_method("definition")));
  for (const std::string& method : methods) {
    ASSERT_EQ(counts_of(checked_search(goal, asked, using_method(method))), twin)
        << method << ": " << asked.str();
  }
}

PlacementCase queens(int n) { return {Board::cube(n), Piece::parse("queen"), n, {}}; }

TEST(Search, EqualsItsTwinOnAllSmallBoards) {
  for (const Board& board : small_boards(9)) {
    for (const Piece& piece : varied_pieces()) {
      for (const Model& model : distinct_models()) {
        ASSERT_NO_FATAL_FAILURE(
            expect_search_of_twin(SearchGoal::dominating, {board, piece, 0, model}, {"auto"}));
        for (PlacementCase asked{board, piece, 0, model}; asked.p <= board.cell_count(); ++asked.p) {
          expect_search_of_twin(SearchGoal::safest, asked, {"auto"});
          if (model == Model()) expect_search_of_twin(SearchGoal::peaceful, asked, {"auto"});
          if (HasFailure()) return;
        }
      }
    }
  }
}

TEST(Search, SafestAndPeacefulEqualTheirTwinsForRandomPieces) {
  RandomQuestions random(43);
  for (int round = 0; round < 300 && !HasFailure(); ++round) {
    PlacementCase asked = random_case(random, round % 3 == 0 ? 80 : 27, 6000, true);
    expect_search_of_twin(SearchGoal::safest, asked, {"auto", "portable"});
    asked.model = {};
    expect_search_of_twin(SearchGoal::peaceful, asked, {"auto", "portable"});
  }
}

TEST(Search, DominatingEqualsItsTwinForRandomPieces) {
  RandomQuestions random(44);
  for (int round = 0; round < 200 && !HasFailure(); ++round) {
    expect_search_of_twin(SearchGoal::dominating, random_case(random, 16, 1, true), {"auto", "portable"});
  }
}

TEST(Search, EqualsItsTwinForEachLengthOfBitSet) {
  for (const Board& board :
       {Board::cube(8), Board::box({5, 13}), Board::box({3, 43}), Board::cube(14), Board::box({13, 20})}) {
    for (const SearchGoal goal : {SearchGoal::safest, SearchGoal::peaceful}) {
      expect_search_of_twin(goal, {board, Piece::parse("queen"), 2, {}}, {"auto", "portable"});
    }
  }
}

TEST(Search, AgreesWithTheEndsOfTheDistribution) {
  for (const Piece& piece : varied_pieces()) {
    for (const Model& model : distinct_models()) {
      for (const Board& board : {Board::cube(5), Board::cube(3, 3), Board::box({4, 6}).as_torus()}) {
        const PlacementCase asked{board, piece, 7, model};
        SCOPED_TRACE(asked.str());
        const SearchResult safest = checked_search(SearchGoal::safest, asked);
        const DistributionRow last = distribution(board, piece, asked.p, model).back();
        EXPECT_EQ(safest.safe, last.safe);
        EXPECT_EQ(safest.placements, last.placements);

        const SearchResult fewest = checked_search(SearchGoal::dominating, asked);
        const DistributionRow first =
            distribution(board, piece, fewest.p.value_or(board.cell_count()), model)[0];
        EXPECT_EQ(fewest.placements, first.safe == 0 ? first.placements : 0);
        EXPECT_TRUE(!fewest.p || distribution(board, piece, *fewest.p - 1, model).front().safe > 0);
      }
    }
  }
}

// OEIS A001366 (Mario Velucchi).
TEST(Search, FindsThePublishedSafestQueens) {
  constexpr std::array safe{0, 0, 0, 1, 3, 5, 7, 11, 18, 22};
  for (int n = 1; n <= 10; ++n) EXPECT_EQ(checked_search(SearchGoal::safest, queens(n)).safe, safe.at(n - 1));
}

// OEIS A075458 and A002564 (N. J. A. Sloane).
TEST(Search, FindsThePublishedDominatingQueens) {
  constexpr std::array pieces{2, 3, 3, 4, 5};
  constexpr std::array placements{12, 186, 4, 86, 4860};
  for (int n = 4; n <= 8; ++n) {
    const SearchResult result = checked_search(SearchGoal::dominating, queens(n));
    EXPECT_EQ(result.p, pieces.at(n - 4));
    EXPECT_EQ(result.placements, placements.at(n - 4));
  }
}

// Nauck, 1850.
TEST(Search, FindsThePublishedPeacefulQueens) {
  constexpr std::array placements{1, 0, 0, 2, 10, 4, 40, 92};
  for (int n = 1; n <= 8; ++n) {
    EXPECT_EQ(checked_search(SearchGoal::peaceful, queens(n)).placements, placements.at(n - 1));
  }
  EXPECT_EQ(search_with(SearchGoal::peaceful, queens(8)).classes, 12);
}

TEST(Search, CountsRooksAsTheFormulasDo) {
  const PlacementCase rooks{Board::cube(7), Piece::parse("rook"), 7, {}};
  EXPECT_EQ(checked_search(SearchGoal::peaceful, rooks).placements, factorial(7));
  // A rook in each row, or one in each column.
  EXPECT_EQ(checked_search(SearchGoal::dominating, rooks).placements, 2 * power(7, 7) - factorial(7));
  // The Latin squares of order 4.
  EXPECT_EQ(checked_search(SearchGoal::peaceful, {Board::cube(4, 3), rooks.piece, 16, {}}).placements, 576);
  EXPECT_EQ(checked_search(SearchGoal::dominating, {Board::cube(4, 3), rooks.piece, 0, {}}).p, 4 * 4 / 2);
}

TEST(Search, TilesALargeBoardWithKings) {
  const SearchResult result =
      checked_search(SearchGoal::dominating, {Board::cube(30), Piece::parse("king"), 0, {}});
  EXPECT_EQ(counts_of(result), "p 100, safe 0, 1 in 1");
}

TEST(Search, CountsPastAMachineWord) {
  // Nothing attacks anything, so every placement is among the safest.
  const PlacementCase asked{Board::cube(12), Piece::parse("leaper:20"), 72, distinct_models().back()};
  EXPECT_EQ(checked_search(SearchGoal::safest, asked).placements, binomial(144, 72));
  EXPECT_EQ(checked_search(SearchGoal::peaceful, {asked.board, asked.piece, 72, {}}).placements,
            binomial(144, 72));
  EXPECT_EQ(search_with(SearchGoal::dominating, asked), (SearchResult{{}, {}, 0, 0, true, {}}));
}

TEST(Search, GivesTheSameWitnessOnAnyThreads) {
  for (const SearchGoal goal : {SearchGoal::safest, SearchGoal::dominating, SearchGoal::peaceful}) {
    for (const PlacementCase& asked :
         {queens(8), queens(10), {Board::cube(7), Piece::parse("knight"), 6, {}}}) {
      const SearchResult alone = checked_search(goal, asked, Context().with_threads(1));
      for (int repeat = 0; repeat < 2; ++repeat) EXPECT_EQ(search_with(goal, asked), alone) << asked.str();
    }
  }
}

TEST(Search, AStopRequestYieldsATrueButUnprovenPlacement) {
  for (const SearchGoal goal : {SearchGoal::safest, SearchGoal::dominating, SearchGoal::peaceful}) {
    const PlacementCase asked = queens(goal == SearchGoal::safest ? 11 : 13);
    std::stop_source stop;
    const Context context =
        Context().with_stop_token(stop.get_token()).with_progress([&](double) { stop.request_stop(); });
    try {
      search_with(goal, asked, context);
      ADD_FAILURE() << "the search ran to its end";
    } catch (const SearchInterrupted& stopped) {
      EXPECT_FALSE(stopped.best().proven);
      EXPECT_GT(stopped.best().classes, 0);
      expect_true_witness(goal, asked, stopped.best());
    }
  }
}

TEST(Search, RefusesWhatCannotFinish) {
  for (const SearchGoal goal : {SearchGoal::safest, SearchGoal::dominating, SearchGoal::peaceful}) {
    for (const int n : {40, 200, 1'000'000}) {
      EXPECT_TRUE(refuses<TooLargeError>([&] { search_with(goal, queens(n)); }, n == 40 ? "the search needs"
                                                                                : n == 200
                                                                                    ? "too many to estimate"
                                                                                    : "at most 65535"));
    }
  }
}

}  // namespace
}  // namespace safesquares::testing
