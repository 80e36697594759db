// The sampled cover time, against a twin that adds one piece at a time.
#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <set>

#include "placements/distribution/domination.hpp"
#include "placements/sample/cover_trial.hpp"
#include "placements/support.hpp"
#include "safesquares/errors.hpp"
#include "safesquares/simulate.hpp"

namespace safesquares::testing::cover_sample {

struct Arrivals {
  void place(std::size_t /*kind*/, CellSpan more, const Context& /*context*/) {
    cells.insert(cells.end(), more.begin(), more.end());
  }
  std::vector<std::int64_t> cells;
};

/// The board's sides ascend. The list is empty if some cell has no attacker.
std::vector<std::int64_t> twin_times(const Board& board, const Piece& piece, const Model& model,
                                     std::uint64_t trials) {
  const AttackTwin twin(board, piece, model.own_cell());
  RandomCells draws({board, piece, CoverDraws::portion, Model().with_placement(Placement::independent)});
  std::vector<std::int64_t> times;
  for (std::uint64_t trial = 0; trial < trials; ++trial) {
    RandomStream random(7, trial);
    Arrivals drawn;
    std::set<std::int64_t> occupied;
    std::vector<std::int64_t> safe = twin.cells();
    std::size_t used = 0;
    for (; !safe.empty(); ++used) {
      if (occupied.size() == twin.cells().size()) return {};
      if (used == drawn.cells.size()) draws.place_trial(random, drawn, Context());
      occupied.insert(drawn.cells[used]);
      std::erase_if(safe, [&](std::int64_t cell) { return twin.attacks(drawn.cells[used], cell); });
    }
    times.push_back(static_cast<std::int64_t>(shares_cells(model.placement()) ? used : occupied.size()));
  }
  return times;
}

TEST(CoverSample, EveryMarkerEqualsTheTwinOrDeclines) {
  RandomQuestions random(261);
  std::map<std::string, int> answered;
  int never_covered = 0;
  for (int round = 0; round < 200; ++round) {
    const Board board = with_ascending_sides(random.any_board(90));
    const Piece piece = round % 8 == 0 ? Piece::parse("hyper-rook") : random.any_piece(board.dimension());
    const Model model = random.model();
    SCOPED_TRACE(piece.name() + " on " + describe(board));
    const std::vector<std::int64_t> expected = twin_times(board, piece, model, 3);
    if (expected.empty()) {
      EXPECT_THROW(simulate_cover(board, piece, 3, 7, model), InputError);
      ++never_covered;
      continue;
    }
    for (const char* method :
         {"auto", "portable", "masks", "lines", "planes", "steps", "stencil", "definition"}) {
      try {
        EXPECT_EQ(simulate_cover_samples(board, piece, 3, 7, model, using_method(method)), expected)
            << method;
        ++answered[method];
      } catch (const InputError&) {
        continue;
      }
    }
  }
  EXPECT_GT(never_covered, 3);
  for (const char* method : {"auto", "portable", "masks", "lines", "definition"})
    EXPECT_EQ(answered[method], 200 - never_covered) << method;
  for (const char* method : {"planes", "steps", "stencil"}) EXPECT_GE(answered[method], 3) << method;
}

TEST(CoverSample, RoundsOfManyPortionsEqualTheTwin) {
  const Board board = Board::cube(40);
  for (const Model& model : every_model()) {
    EXPECT_EQ(simulate_cover_samples(board, Piece::parse("leaper:1"), 2, 7, model),
              twin_times(board, Piece::parse("leaper:1"), model, 2));
  }
}

TEST(CoverSample, LandsNearTheExactLaw) {
  // These two values are from an independent computation.
  const Simulation queens = simulate_cover(Board::cube(4), Piece::parse("queen"), 20000);
  EXPECT_NEAR(queens.mean, 34511.0 / 10010, 4 * queens.standard_error);
  EXPECT_NEAR(queens.variance, 72583209.0 / 100200100, 0.04);
  // The board is turned, and the ray must turn with it.
  const Board board = Board::box({5, 3}).without({{2, 1}}).with_wrapping({true, false});
  const Piece piece = Piece::parse("ray:1:0+step:1:1");
  for (const Model& model : every_model()) {
    const Simulation sample = simulate_cover(board, piece, 5000, 3, model);
    const CoverTime exact = plan_cover_time({board, piece, model}, {}).run({});
    EXPECT_NEAR(sample.mean, exact.mean.convert_to<double>(), 4 * sample.standard_error);
  }
}

TEST(CoverSample, IsTheSameOnAnyThreads) {
  const auto on = [](int threads) {
    return simulate_cover_samples(Board::cube(30), Piece::parse("queen"), 2000, 5, {},
                                  Context().with_threads(threads));
  };
  EXPECT_EQ(on(1), on(3));
  // The longest of many waits has a long right tail.
  EXPECT_GT(simulate_cover_shape(Board::cube(30), Piece::parse("queen"), 2000)->skewness, 0.3);
}

}  // namespace safesquares::testing::cover_sample
