#include "safesquares/simulate.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "placements/sample/random_cells.hpp"
#include "placements/sample/simulation_plan.hpp"
#include "placements/support.hpp"
#include "safesquares/distribution.hpp"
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

/// Keeps the pieces that a trial draws.
struct DrawnPieces {
  void place(std::size_t kind, CellSpan cells, const Context& /*context*/) {
    for (const std::int64_t cell : cells) pieces.emplace_back(kind, cell);
  }
  std::vector<std::pair<std::size_t, std::int64_t>> pieces;
};

/// Maps a cell of `with_ascending_sides(board)` back to the board.
std::int64_t turned_back(const Board& board, const Grid& turned, std::int64_t cell) {
  const Point point = turned.point_at(cell);
  Point back(point.size());
  auto coordinate = point.begin();
  for (const AxisGroup& group : axis_groups(board)) {
    for (const std::size_t axis : group.axes) back[axis] = *coordinate++;
  }
  return Grid(board).index_of(back);
}

/// Finds the safe cells of the first trials with `AttackTwin`. Nothing is blocked.
std::vector<std::int64_t> twin_samples(const Problem& problem, std::uint64_t trials) {
  Problem turned = problem;
  if (!problem.has_several_kinds()) turned.board = with_ascending_sides(problem.board);
  std::vector<AttackTwin> twins;
  twins.reserve(problem.kinds.size());
  for (const Kind& kind : problem.kinds)
    twins.emplace_back(problem.board, kind.piece, problem.model.own_cell());
  const std::vector<std::int64_t>& cells = twins.front().cells();
  RandomCells draws(turned);
  std::vector<std::int64_t> samples(trials);
  for (std::uint64_t trial = 0; trial < trials; ++trial) {
    RandomStream random(7, trial);
    DrawnPieces drawn;
    draws.place_trial(random, drawn, Context());
    for (auto& [kind, cell] : drawn.pieces) {
      if (!problem.has_several_kinds()) cell = turned_back(problem.board, Grid(turned.board), cell);
      EXPECT_TRUE(std::ranges::binary_search(cells, cell));
    }
    samples[trial] = std::ranges::count_if(cells, [&](std::int64_t cell) {
      return std::ranges::none_of(
          drawn.pieces, [&](const auto& piece) { return twins[piece.first].attacks(piece.second, cell); });
    });
  }
  return samples;
}

/// Forces each method, and counts in `answered` those that do not decline.
void expect_twin_or_refusal(const Problem& problem, std::map<std::string_view, int>& answered) {
  const std::vector<std::int64_t> expected = twin_samples(problem, 3);
  for (const std::string_view method : simulation_methods()) {
    const Context context = using_method(std::string(method)).with_threads(1);
    std::vector<std::int64_t> samples;
    const auto keep = [&](std::span<const std::int64_t> safe) { samples.assign(safe.begin(), safe.end()); };
    try {
      plan_simulation(problem, {3, 7, keep}, context).run(context);
    } catch (const InputError&) {
      continue;
    }
    EXPECT_EQ(samples, expected) << method;
    ++answered[method];
  }
}

void expect_sample_of_twin(const PlacementCase& asked) {
  const auto samples_by = [&](const std::string& method) {
    return simulate_samples(asked.board, asked.piece, asked.p, 6, 7, asked.model, using_method(method));
  };
  const std::vector<std::int64_t> twin = samples_by("definition");
  const Moves moves = moves_of(asked.piece, asked.board.dimension());
  std::vector<std::string> methods{"auto", "portable", "stencil"};
  if (!moves.has(PartKind::predicate)) methods.emplace_back("lines");
  if (has_only_rays(moves)) methods.emplace_back("steps");
  if (asked.board.cell_count() <= 300) methods.emplace_back("masks");
  for (const std::string& method : methods)
    EXPECT_EQ(samples_by(method), twin) << method << ": " << asked.str();
}

TEST(Simulation, EveryMarkerIsRightOrDeclinesOnAnyBoard) {
  constexpr int rounds = 200;
  RandomQuestions random(46);
  std::map<std::string_view, int> answered;
  for (int round = 0; round < rounds; ++round) {
    const Board board = random.any_board(120);
    const Piece piece = round % 10 == 0 ? Piece::parse("hyper-rook") : random.any_piece(board.dimension());
    SCOPED_TRACE(piece.name() + " on " + describe(board));
    const Problem problem(board, piece, std::min<Integer>(random.number(1, 4), board.cell_count()),
                          random.model());
    const bool tosses = round % 3 == 0 && !problem.independent();
    expect_twin_or_refusal(tosses ? problem.with_coin(Rational(1, 20)) : problem, answered);
  }
  for (const char* method : {"definition", "masks", "lines", "portable"})
    EXPECT_EQ(answered[method], rounds) << method;
  EXPECT_GE(answered["steps"], rounds / 2);
  for (const char* method : {"planes", "stencil"}) EXPECT_GE(answered[method], 3) << method;
}

TEST(Simulation, LinesServeAnyPieceOnLargerBoards) {
  constexpr int rounds = 250;
  RandomQuestions random(48);
  std::map<std::string_view, int> answered;
  for (int round = 0; round < rounds && !HasFailure(); ++round) {
    const Board board = varied_board(random, 400);
    const int k = board.dimension();
    const Piece piece = k > 2 && round % 3 == 0 ? random.flat_piece(k) : random.any_piece(k);
    SCOPED_TRACE(piece.name() + " on " + describe(board));
    expect_twin_or_refusal(
        {board, piece, std::min<Integer>(random.number(1, 4), board.cell_count()), random.model()}, answered);
  }
  EXPECT_EQ(answered["lines"], rounds);
}

TEST(Simulation, RaysCastTheirShadowsOverRowsOfSeveralWords) {
  std::map<std::string_view, int> answered;
  for (const int side : {64, 131, 270}) {
    for (const char* name :
         {"ray:0:1+ray:1:-1", "ray:0:-1+pawn", "ray:0:-3+ray:-2:70", "ray:1:1+line:1:-2"}) {
      for (const std::vector<bool>& wraps : {std::vector{false, false}, {true, false}, {false, true}}) {
        const Board board = Board::box({5, side}).with_wrapping(wraps).without({{2, 64}, {3, 1}});
        SCOPED_TRACE(name + (" on " + describe(board)));
        for (const Model& model : distinct_models())
          expect_twin_or_refusal({board, Piece::parse(name), 3, model}, answered);
      }
    }
  }
  EXPECT_EQ(answered["lines"], 72);
}

TEST(Simulation, LinesServeArmiesOnATorus) {
  std::map<std::string_view, int> answered;
  for (const Board& box :
       {Board::box({12, 18}), Board::box({70, 3}), Board::box({3, 131}), Board::box({4, 6, 8})}) {
    for (const char* rider : {"rook", "bishop", "rider:2+rider:3:3", "nightrider+wazir", "hyper-bishop"}) {
      const std::vector<Kind> kinds{
          {Piece::parse("knight"), 2}, {Piece::parse(rider), 2}, {Piece::parse("rider:2:4"), 1}};
      SCOPED_TRACE(rider + (" on " + describe(box)));
      for (const Model& model : distinct_models())
        expect_twin_or_refusal({box.as_torus(), kinds, model}, answered);
    }
  }
  EXPECT_EQ(answered["lines"], 20 * std::ssize(distinct_models()));
}

TEST(Simulation, EveryMarkerIsRightOrDeclinesForArmies) {
  constexpr int rounds = 200;
  RandomQuestions random(47);
  std::map<std::string_view, int> answered;
  for (int round = 0; round < rounds; ++round) {
    const bool plain = round % 4 != 0;
    const Board board = plain ? random.board(150) : random.any_board(150);
    std::vector<Kind> kinds;
    std::string name;
    Integer room = board.cell_count();
    for (int left = random.number(2, 3); left > 0; --left) {
      const Piece piece = plain ? random.piece(board.dimension()) : random.any_piece(board.dimension());
      kinds.push_back({piece, std::min<Integer>(random.number(0, 3), room)});
      room -= kinds.back().count;
      name += piece.name() + ", ";
    }
    SCOPED_TRACE(name + describe(board));
    expect_twin_or_refusal({board, kinds, random.model()}, answered);
  }
  EXPECT_EQ(answered["definition"], rounds);
  for (const char* method : {"lines", "steps"}) EXPECT_GE(answered[method], rounds / 4) << method;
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
  for (const int side : {63, 64, 65, 128, 129, 256, 257, 1024, 1350}) {
    for (const char* name : {"queen", "nightrider+king", "rider:3", "rider:64+leaper:2:70"}) {
      expect_sample_of_twin({Board::box({7, side}), Piece::parse(name), 3, {}});
      expect_sample_of_twin({Board::box({7, side}).as_torus(), Piece::parse(name), 3, {}});
    }
  }
}

TEST(Simulation, EveryMarkerEqualsTheTwinForSeveralPiecesInEveryModel) {
  for (const Board& box :
       {Board::box({12, 18}), Board::cube(10), Board::box({4, 6, 8}), Board::box({5, 4, 3, 3})}) {
    for (const char* name : {"queen", "rider:2+rider:3:3", "nightrider+rider:2:4", "rook+knight",
                             "hyper-rook", "hyper-bishop+king", "hyper-queen+rider:1:3", "leaper:40"}) {
      for (const Model& model : every_model()) {
        for (const Board& board : {box, box.as_torus()})
          expect_sample_of_twin({board, Piece::parse(name), 4, model});
      }
    }
  }
}

TEST(Simulation, EveryMarkerEqualsTheTwinForMorePiecesThanAPortion) {
  for (const Model& model : every_model())
    expect_sample_of_twin({Board::box({3, 1500}), Piece::parse("bishop+leaper:9"), 1100, model});
}

TEST(Simulation, PlanesEqualTheTwin) {
  for (const Board& board : {Board::box({9, 4}), Board::box({2, 9000}), Board::box({6, 4, 5}).as_torus()}) {
    const PlacementCase asked{board, Piece::parse("hyper-rook"), 3, {}};
    EXPECT_EQ(sample_of(asked, 20, using_method("planes")), sample_of(asked, 20, using_method("definition")));
  }
}

/// Tests how often each set of cells is drawn, in 50 trials for each set.
void expect_uniform_sets(const Board& board, int p) {
  RandomCells cells(Problem(board, Piece::parse("rook"), p, {}));
  const auto sets = static_cast<std::size_t>(binomial(board.cell_count(), p));
  std::map<std::set<std::pair<std::size_t, std::int64_t>>, int> seen;
  for (std::size_t trial = 0; trial < 50 * sets; ++trial) {
    RandomStream random(3, trial);
    DrawnPieces drawn;
    cells.place_trial(random, drawn, Context());
    ++seen[{drawn.pieces.begin(), drawn.pieces.end()}];
  }
  ASSERT_EQ(seen.size(), sets);
  double chi_squared = 0;
  for (const auto& [set, times] : seen) chi_squared += (times - 50) * (times - 50) / 50.0;
  const auto freedom = static_cast<double>(sets - 1);
  EXPECT_NEAR(chi_squared, freedom, 4 * std::sqrt(2 * freedom));
}

TEST(Simulation, DrawsEverySetOfCellsEquallyOften) {
  expect_uniform_sets(Board::cube(3), 4);
  expect_uniform_sets(Board::box({2, 9}), 16);
  expect_uniform_sets(Board::cube(8), 63);
  expect_uniform_sets(Board::box({5, 13}), 2);
  expect_uniform_sets(Board::cube(3).without({{1, 1}, {2, 2}, {2, 3}}), 3);
}

TEST(Simulation, HeadsFollowTheBinomialLaw) {
  constexpr int trials = 20000;
  for (const int coins : {5, 64, 200}) {
    for (const Rational& chance :
         {Rational(0), Rational(1), Rational(3, 8), Rational(1, 3), Rational(99, 100)}) {
      const CoinTosses tosses(coins, chance);
      std::vector<int> seen(static_cast<std::size_t>(coins) + 1);
      for (std::uint64_t trial = 0; trial < trials; ++trial) {
        RandomStream random(5, trial);
        ++seen.at(static_cast<std::size_t>(tosses.heads(random, Context())));
      }
      const auto q = chance.convert_to<double>();
      for (int heads = 0; heads <= coins; ++heads) {
        const double expected = trials * approximate(binomial(coins, heads)) * std::pow(q, heads) *
                                std::pow(1 - q, coins - heads);
        EXPECT_NEAR(seen[static_cast<std::size_t>(heads)], expected, 5 * std::sqrt(expected) + 2)
            << heads << " of " << coins << " at " << chance;
      }
    }
  }
}

TEST(Simulation, ShapeIsThatOfTheSamples) {
  const Board board = Board::cube(200);
  const Piece queen = Piece::parse("queen");
  const std::vector<std::int64_t> samples = simulate_samples(board, queen, 20, 3000);
  const double mean = std::reduce(samples.begin(), samples.end(), 0.0) / 3000;
  std::array<double, 5> moments{};
  for (std::size_t order = 2; order < moments.size(); ++order) {
    for (const std::int64_t safe : samples)
      moments[order] += std::pow(static_cast<double>(safe) - mean, order) / 3000;
  }
  EXPECT_DOUBLE_EQ(simulate(board, queen, 20, 3000).mean, mean / 40000);
  const SampleShape shape = simulate_shape(board, queen, 20, 3000).value_or(SampleShape());
  EXPECT_NEAR(shape.skewness, moments[3] / std::pow(moments[2], 1.5), 1e-9);
  EXPECT_NEAR(shape.kurtosis, moments[4] / std::pow(moments[2], 2), 1e-9);
  EXPECT_FALSE(simulate_shape(board, Piece::parse("rook"), 1));
}

TEST(Simulation, ErrorsOfTheShapeMatchTheSpreadOverSeeds) {
  const Board board = Board::cube(6);
  const Piece queen = Piece::parse("queen");
  const Distribution law = distribution(board, queen, 5);
  double mean = 0;
  for (const DistributionRow& row : law) mean += Rational(row.probability * row.safe).convert_to<double>();
  std::array<double, 5> moments{};
  for (std::size_t order = 2; order < moments.size(); ++order) {
    for (const DistributionRow& row : law)
      moments[order] += row.probability.convert_to<double>() * std::pow(approximate(row.safe) - mean, order);
  }
  double skewness_scores = 0;
  double kurtosis_scores = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const SampleShape shape = simulate_shape(board, queen, 5, 20000, seed).value_or(SampleShape());
    skewness_scores +=
        std::pow((shape.skewness - moments[3] / std::pow(moments[2], 1.5)) / shape.skewness_error, 2);
    kurtosis_scores +=
        std::pow((shape.kurtosis - moments[4] / std::pow(moments[2], 2)) / shape.kurtosis_error, 2);
  }
  EXPECT_NEAR(skewness_scores / 200, 1, 0.35);
  EXPECT_NEAR(kurtosis_scores / 200, 1, 0.35);
}

TEST(Simulation, SamplesComeInOrderForAnyThreads) {
  const Board board = Board::cube(8);
  const Piece queen = Piece::parse("queen");
  const std::vector<std::int64_t> alone =
      simulate_samples(board, queen, 3, 600'000, 1, {}, Context().with_threads(1));
  EXPECT_TRUE(simulate_samples(board, queen, 3, 600'000) == alone);
  EXPECT_EQ(simulate_samples(board, queen, 3, 10), std::vector(alone.begin(), alone.begin() + 10));
  EXPECT_THROW(simulate_samples(board, queen, 3, 1'000'000, 1, {}, Context().with_max_memory(4'000'000)),
               TooLargeError);
}

TEST(Simulation, FollowsARayOfMillionsOfCells) {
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
