#include "safesquares/simulate.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "placements/ray_set.hpp"
#include "placements/support.hpp"
#include "safesquares/errors.hpp"
#include "safesquares/mean.hpp"
#include "safesquares/variance.hpp"

namespace safesquares::testing {
namespace {

Simulation sample_of(const PlacementCase& asked, std::uint64_t trials, const Context& context = {}) {
  return simulate(asked.board, asked.piece, asked.p, trials, 7, asked.model, context);
}

void expect_near_the_mean(const PlacementCase& asked, std::uint64_t trials) {
  const Simulation sample = sample_of(asked, trials);
  const auto exact = mean(asked.board, asked.piece, asked.p, asked.model).convert_to<double>();
  EXPECT_NEAR(sample.mean, exact, 4 * sample.standard_error) << asked.str();
}

void expect_sample_of_twin(const PlacementCase& asked) {
  const Simulation twin = sample_of(asked, 6, using_method("definition"));
  std::vector<std::string> methods{"auto", "stencil"};
  if (has_only_rays(moves_of(asked.piece, asked.board.dimension()))) {
    methods.insert(methods.end(), {"steps", "sparse-steps"});
    if (!asked.board.is_torus()) methods.emplace_back("waves");
  }
  for (const std::string& method : methods) {
    EXPECT_EQ(sample_of(asked, 6, using_method(method)), twin) << method << ": " << asked.str();
  }
}

TEST(Simulation, EveryMarkerEqualsTheTwinOnAllSmallBoards) {
  for (const Board& board : small_boards(12)) {
    for (const Piece& piece : varied_pieces()) {
      for (const Model& model : distinct_models()) expect_sample_of_twin({board, piece, 1, model});
    }
  }
}

TEST(Simulation, EveryMarkerEqualsTheTwinForRandomPieces) {
  RandomQuestions random(45);
  for (int round = 0; round < 600; ++round) expect_sample_of_twin(random_case(random, 700, 1 << 30, false));
}

TEST(Simulation, EveryMarkerEqualsTheTwinOnLinesOfSeveralWords) {
  for (const int side : {63, 64, 65, 128, 129, 200}) {
    for (const char* name : {"queen", "nightrider+king", "rider:3", "rider:64+leaper:2:70"}) {
      expect_sample_of_twin({Board::box({7, side}), Piece::parse(name), 3, {}});
      expect_sample_of_twin({Board::box({7, side}).as_torus(), Piece::parse(name), 3, {}});
    }
  }
}

TEST(Simulation, FollowsARayPastItsLongestRun) {
  const Board strip = Board::box({2, 2'500'000});
  for (const Board& board : {strip, strip.as_torus()}) {
    const Simulation sample = sample_of({board, Piece::parse("rook"), 1, {}}, 3, using_method("steps"));
    EXPECT_DOUBLE_EQ(sample.mean, 2'499'999 / 5e6);
    EXPECT_EQ(sample.variance, 0);
  }
}

TEST(Simulation, LandsWithinFourStandardErrors) {
  for (const Piece& piece : varied_pieces()) {
    for (const Model& model : every_model()) {
      for (const Board& board : {Board::cube(8), Board::cube(7, 3), Board::box({6, 9}).as_torus()}) {
        expect_near_the_mean({board, piece, 3, model}, 1000);
      }
    }
  }
  expect_near_the_mean({Board::cube(1000), Piece::parse("queen"), 1000, {}}, 20);
  expect_near_the_mean({Board::cube(3000), Piece::parse("knight"), 2000, {}}, 50);
  expect_near_the_mean({Board::cube(5), Piece::parse("knight"), 20, distinct_models().back()}, 5000);
}

TEST(Simulation, EstimatesTheVarianceAndItsOwnError) {
  const PlacementCase asked{Board::cube(8), Piece::parse("queen"), 8, {}};
  const Simulation sample = sample_of(asked, 40000);
  EXPECT_NEAR(sample.variance / variance(asked.board, asked.piece, asked.p).convert_to<double>(), 1, 0.05);
  EXPECT_DOUBLE_EQ(sample.standard_error, std::sqrt(sample.variance / 40000));
}

TEST(Simulation, DependsOnTheSeedAndNotOnTheThreads) {
  const PlacementCase asked{Board::cube(30), Piece::parse("queen"), 30, {}};
  const Simulation alone = sample_of(asked, 5000, Context().with_threads(1));
  EXPECT_EQ(sample_of(asked, 5000), alone);
  EXPECT_NE(simulate(asked.board, asked.piece, asked.p, 5000, 8), alone);
}

TEST(Simulation, ChecksItsSize) {
  const Piece queen = Piece::parse("queen");
  EXPECT_THROW(simulate(Board::cube(8), queen, 8, 1), InputError);
  EXPECT_THROW(simulate(Board::cube(8), queen, 65), InputError);
  EXPECT_THROW(simulate(Board::cube(8), queen, 8, ~std::uint64_t{0}), TooLargeError);
  EXPECT_THROW(simulate(Board::cube(100'000'000), queen, 100'000'000), TooLargeError);
  EXPECT_THROW(simulate(Board::cube(power(10, 30)), queen, 1), TooLargeError);
}

}  // namespace
}  // namespace safesquares::testing
