#include "safesquares/distribution.hpp"

#include <gtest/gtest.h>

#include "placements/distribution/methods.hpp"
#include "placements/support.hpp"
#include "safesquares/errors.hpp"
#include "safesquares/mean.hpp"
#include "safesquares/variance.hpp"
#include "support/reference.hpp"
#include "support/refusal.hpp"

namespace safesquares::testing {
namespace {

Distribution distribution_by(const std::string& method, const PlacementCase& asked) {
  return distribution(asked.board, asked.piece, asked.p, asked.model, using_method(method));
}

void expect_distribution_of_twin(const PlacementCase& asked, std::initializer_list<std::string> methods) {
  const Distribution twin = distribution_by("definition", asked);
  for (const std::string& method : methods) {
    ASSERT_TRUE(distribution_by(method, asked) == twin) << method << ": " << asked.str();
  }
}

/// The mean and the variance of the safe proportion.
std::pair<Rational, Rational> mean_and_variance(const PlacementCase& asked) {
  Rational first = 0;
  Rational second = 0;
  for (const DistributionRow& row : distribution_by("auto", asked)) {
    const Rational share = fraction(row.safe, asked.board.cell_count());
    first += row.probability * share;
    second += row.probability * share * share;
  }
  return {first, second - first * first};
}

void expect_exact_moments(const PlacementCase& asked) {
  const auto [first, second] = mean_and_variance(asked);
  EXPECT_EQ(first, mean(asked.board, asked.piece, asked.p, asked.model)) << asked.str();
  EXPECT_EQ(second, variance(asked.board, asked.piece, asked.p, asked.model)) << asked.str();
}

TEST(Distribution, EqualsItsTwinOnAllSmallBoards) {
  for (const Board& board : small_boards(9)) {
    for (const Piece& piece : varied_pieces()) {
      for (const Model& model : every_model()) {
        const Integer most = model.placement() == Placement::distinct ? board.cell_count() : 3;
        for (Integer p = 0; p <= most; ++p) {
          ASSERT_NO_FATAL_FAILURE(expect_distribution_of_twin({board, piece, p, model}, {"auto", "subsets"}));
        }
      }
    }
  }
}

TEST(Distribution, EqualsItsTwinForRandomPieces) {
  RandomQuestions random(41);
  for (int round = 0; round < 300; ++round) {
    const PlacementCase asked = random_case(random, round % 3 == 0 ? 80 : 24, 6000, false);
    ASSERT_NO_FATAL_FAILURE(expect_distribution_of_twin(asked, {"auto", "subsets", "portable"}));
  }
}

TEST(Distribution, EqualsItsTwinForEachLengthOfBitSet) {
  for (const Board& board : {Board::cube(8), Board::box({5, 13}), Board::box({3, 43}), Board::cube(14),
                             Board::cube(16), Board::box({13, 20})}) {
    expect_distribution_of_twin({board, Piece::parse("queen"), 2, {}}, {"subsets", "portable"});
  }
}

TEST(Distribution, PlanesEqualTheTwin) {
  for (const Board& board :
       {Board::cube(1), Board::cube(4), Board::box({2, 7}), Board::box({5, 3}).as_torus(), Board::cube(3, 3),
        Board::box({2, 3, 4}), Board::box({3, 1, 3}), Board::cube(2, 4)}) {
    for (const Model& model : every_model()) {
      for (PlacementCase asked{board, Piece::parse("hyper-rook"), 0, model};
           asked.p <= std::min<Integer>(6, board.cell_count()) && asked.placements() < 20000; ++asked.p) {
        expect_distribution_of_twin(asked, {"planes"});
      }
    }
  }
}

TEST(Distribution, EverySplitBetweenTheTwoWalksGivesTheSameTable) {
  RandomQuestions random(42);
  for (int round = 0; round < 90; ++round) {
    PlacementCase asked = random_case(random, 13, 2000, true);
    if (round >= 60) {
      const Board board = random.any_board(10);
      asked = {board, random.any_piece(board.dimension()), 0, asked.model};
    }
    const AttackGraph graph = attack_graph({asked.board, asked.piece, asked.p, asked.model}, {});
    SubsetTable twin(graph.size() + 1);
    for (std::size_t p = 0; p <= graph.size(); ++p) {
      for (const DistributionRow& row :
           distribution_by("definition", {asked.board, asked.piece, p, asked.model})) {
        twin[p][static_cast<std::size_t>(row.safe)] = row.placements;
      }
    }
    WorkCounter work({}, 0);
    for (std::size_t split = 1; split <= graph.size() + 1; ++split) {
      ASSERT_EQ(subset_rows(graph, {0, graph.size(), split}, work), twin)
          << asked.str() << ", split " << split;
    }
  }
}

TEST(Distribution, HasTheExactMeanAndVarianceForEveryPieceAndModel) {
  for (const Piece& piece : varied_pieces()) {
    for (const Model& model : every_model()) {
      for (const Board& board : {Board::cube(5), Board::cube(3, 3), Board::box({4, 5, 4})}) {
        const int p = board.cell_count() > 64 ? 3 : 6;
        expect_exact_moments({board, piece, p, model});
        expect_exact_moments({board.as_torus(), piece, p, model});
      }
    }
  }
}

TEST(Distribution, HasTheExactMeanAndVarianceBeyondTheTwin) {
  expect_exact_moments({Board::cube(8), Piece::parse("queen"), 8, {}});
  expect_exact_moments({Board::cube(8), Piece::parse("bishop"), 8, {}});
  expect_exact_moments({Board::cube(16), Piece::parse("bishop"), 30, {}});
  expect_exact_moments(
      {Board::cube(15), Piece::parse("bishop"), 300, Model().with_placement(Placement::independent)});
  expect_exact_moments({Board::cube(3, 3), Piece::parse("line-bishop"), 9, {}});
  expect_exact_moments({Board::cube(5, 3), Piece::parse("hyper-queen"), 5, {}});
  expect_exact_moments({Board::cube(100), Piece::parse("rook"), 100, {}});
  expect_exact_moments({Board::cube(power(10, 12)), Piece::parse("rook"), 4, {}});
  expect_exact_moments({Board::cube(18), Piece::parse("queen"), 3, {}});
  for (const Model& model : every_model()) {
    expect_exact_moments({Board::cube(20), Piece::parse("rook"), 25, model});
    expect_exact_moments({Board::cube(7, 3), Piece::parse("hyper-rook"), 7, model});
    expect_exact_moments({Board::cube(7), Piece::parse("queen"), 20, model});
    expect_exact_moments({Board::cube(12), Piece::parse("leaper:6:7"), 70, model});
  }
}

TEST(Distribution, HasTheReferenceVariances) {
  int compared = 0;
  for (const ReferenceRow& row : reference_rows("variances.csv")) {
    const Board board = Board::cube(Integer(row.at("n")), std::stoi(row.at("k")));
    const PlacementCase asked{board, Piece::parse(row.at("piece")), Integer(row.at("p")), {}};
    if (asked.placements() > 5'000'000'000) continue;
    EXPECT_EQ(mean_and_variance(asked).second, Rational(row.at("exact"))) << asked.str();
    ++compared;
  }
  EXPECT_GT(compared, 10);
}

TEST(Distribution, HasThePublishedCounts) {
  // Mathematics Stack Exchange, question 1321371.
  const DistributionRow rooks = distribution(Board::cube(8), Piece::parse("rook"), 8).front();
  EXPECT_EQ(rooks.safe, 0);
  EXPECT_EQ(rooks.placements, 33514112);
  // Puzzling Stack Exchange, question 462.
  const DistributionRow queens = distribution(Board::cube(8), Piece::parse("queen"), 4).front();
  EXPECT_EQ(queens.safe, 2);
  EXPECT_EQ(queens.placements, 64);
}

TEST(Distribution, IsTheSameOnAnyThreadsAndProcessor) {
  const PlacementCase asked{Board::cube(9), Piece::parse("queen"), 5, {}};
  const Distribution alone = distribution(asked.board, asked.piece, asked.p, {}, Context().with_threads(1));
  EXPECT_TRUE(distribution_by("auto", asked) == alone);
  EXPECT_TRUE(distribution_by("portable", asked) == alone);
}

TEST(Distribution, OnePieceNeedsOnlyTheCensus) {
  const Integer n = power(10, 20);
  const Distribution rows = distribution(Board::cube(n), Piece::parse("king"), 1);
  const Distribution expected{{n * n - 9, (n - 2) * (n - 2), fraction((n - 2) * (n - 2), n * n)},
                              {n * n - 6, 4 * (n - 2), fraction(4 * (n - 2), n * n)},
                              {n * n - 4, 4, fraction(4, n * n)}};
  EXPECT_TRUE(rows == expected);
}

TEST(Distribution, TwoPiecesNeedOnlyTheCensusOfPairs) {
  RandomQuestions random(46);
  for (int round = 0; round < 200; ++round) {
    PlacementCase asked = random_case(random, 40, 1, false);
    asked.p = std::min<Integer>(2, asked.board.cell_count());
    expect_distribution_of_twin(asked, {"census"});
  }
  expect_exact_moments({Board::cube(1'000'000'000), Piece::parse("knight"), 2, {}});
  // TopCoder, "TheKnights".
  const Rational safe = mean_and_variance({Board::cube(9999), Piece::parse("leaper:999:99"), 2, {}}).first;
  EXPECT_NEAR(Rational((1 - safe) * 9999 * 9999).convert_to<double>(), 16.25885103191273, 1e-12);
}

TEST(Distribution, RefusesWhatCannotFinish) {
  for (const Integer& n : {Integer(20), Integer(200), Integer(1000), power(10, 30), power(10, 400)}) {
    for (const Model& model : every_model()) {
      EXPECT_TRUE(
          refuses<TooLargeError>([&] { distribution(Board::cube(n), Piece::parse("queen"), n, model); },
                                 n <= 200 ? "the distribution needs" : "at most 65535"));
    }
  }
  EXPECT_THROW(distribution(Board::cube(1'000'000), Piece::parse("rook"), 1'000'000), TooLargeError);
  EXPECT_THROW(distribution(Board::cube(3), Piece::parse("queen"), power(10, 30), every_model().back()),
               TooLargeError);
  EXPECT_THROW(distribution(Board::cube(3), Piece::parse("queen"), 10), InputError);
}

}  // namespace
}  // namespace safesquares::testing
