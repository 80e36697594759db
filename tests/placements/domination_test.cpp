#include "placements/distribution/domination.hpp"

#include <gtest/gtest.h>

#include "placements/bits.hpp"
#include "placements/distribution/distribution_plan.hpp"
#include "placements/distribution/line_sweep.hpp"
#include "placements/support.hpp"
#include "safesquares/errors.hpp"
#include "support/attack_twin.hpp"
#include "support/random_questions.hpp"
#include "support/refusal.hpp"

namespace safesquares::testing {
namespace {

Problem to_cover(const Board& board, const std::string& piece, const Model& model = {}) {
  return {board, Piece::parse(piece), model};
}

SignedSetCounts signed_sets_by(const std::string& method, const Problem& problem) {
  return plan_signed_sets(problem, using_method(method)).run(using_method(method));
}

Integer dominating_sets(const Problem& problem) {
  const SignedSetCounts counts = signed_sets_by("auto", problem);
  Integer sets = 0;
  for (std::size_t free = 0; free < counts.size(); ++free) sets += counts[free] * binomial(free, problem.p);
  return sets;
}

CoverTime cover_time_of(const Problem& problem) {
  return execute(plan_cover_time(problem, {}), {}, "the cover time");
}

/// The union of the lists for each set of cells, as bits: of the attackers, or else of the attacked cells.
std::vector<std::uint32_t> unions_of_twin(const Problem& problem, bool attackers) {
  const AttackTwin twin(problem.board, problem.kinds.front().piece, problem.model.own_cell());
  std::vector<std::uint32_t> unions{0};
  for (const std::int64_t cell : twin.cells()) {
    std::uint32_t bits = 0;
    for (const std::int64_t other : twin.cells())
      bits = 2 * bits + ((attackers ? twin.attacks(other, cell) : twin.attacks(cell, other)) ? 1 : 0);
    for (std::size_t set = 0, sets = unions.size(); set < sets; ++set) unions.push_back(unions[set] | bits);
  }
  return unions;
}

SignedSetCounts signed_sets_of_twin(const Problem& problem) {
  const auto cells = static_cast<std::size_t>(problem.board.cell_count());
  const std::vector<std::uint32_t> unions = unions_of_twin(problem, true);
  std::vector<std::int64_t> counts(cells + 1);
  for (std::size_t set = 0; set < unions.size(); ++set)
    counts[cells - count_bits(unions[set])] += count_bits(set) % 2 == 0 ? 1 : -1;
  return {counts.begin(), counts.end()};
}

/// Follows the process itself, from the full board back to the empty one. An independent piece may land on an
/// occupied cell. Returns nothing if even the full board leaves a cell safe.
std::optional<CoverTime> cover_time_of_twin(const Problem& problem) {
  const auto cells = static_cast<std::size_t>(problem.board.cell_count());
  const std::vector<std::uint32_t> attacked = unions_of_twin(problem, false);
  if (count_bits(attacked.back()) < cells) return std::nullopt;
  std::vector<Rational> first(attacked.size());
  std::vector<Rational> second(attacked.size());
  for (std::size_t set = attacked.size(); set-- > 0;) {
    if (count_bits(attacked[set]) == cells) continue;
    const std::size_t empty = cells - count_bits(set);
    const std::size_t repeats = problem.independent() ? cells - empty : 0;
    for (std::size_t bit = 1; bit < attacked.size(); bit *= 2) {
      if ((set & bit) != 0) continue;
      first[set] += 1 + first[set | bit];
      second[set] += 1 + 2 * first[set | bit] + second[set | bit];
    }
    first[set] = (first[set] + repeats) / empty;
    second[set] = (second[set] + repeats * (1 + 2 * first[set])) / empty;
  }
  return CoverTime{first[0], second[0] - first[0] * first[0]};
}

bool method_applies(const std::function<void()>& compare) {
  try {
    compare();
    return true;
  } catch (const InputError& error) {
    EXPECT_NE(std::string(error.what()).find("does not apply"), std::string::npos) << error.what();
    return false;
  }
}

TEST(SignedSets, EveryMethodEqualsTheTwinForRandomPieces) {
  RandomQuestions random(261);
  std::map<std::string_view, int> compared;
  for (int round = 0; round < 300; ++round) {
    const Board board = random.any_board(round % 10 == 0 ? 14 : 10);
    const Piece piece = round % 4 == 0 ? Piece::parse("hyper-rook") : random.any_piece(board.dimension());
    const Problem problem(board, piece, random.model());
    const SignedSetCounts twin = signed_sets_of_twin(problem);
    for (const std::string_view method : domination_methods()) {
      compared[method] += static_cast<int>(method_applies([&] {
        EXPECT_EQ(signed_sets_by(std::string(method), problem), twin)
            << method << ": " << piece.name() << " on " << describe(board);
      }));
    }
  }
  for (const auto& [method, count] : compared) EXPECT_GT(count, 10) << method;
}

TEST(SignedSets, TheWalkEqualsTheTwinOnBoardsWithLargeOrbits) {
  for (const Board& board :
       {Board::cube(4), Board::cube(4).as_torus(), Board::cube(2, 4), Board::box({2, 3, 3})}) {
    for (const Piece& piece : varied_pieces()) {
      for (const Model& model : distinct_models()) {
        const Problem problem(board, piece, model);
        EXPECT_EQ(signed_sets_by("subsets", problem), signed_sets_of_twin(problem))
            << piece.name() << " on " << describe(board);
      }
    }
  }
}

TEST(SignedSets, MethodsAgreeBeyondTheTwin) {
  for (const OwnCell own_cell : {OwnCell::unsafe, OwnCell::ignored}) {
    const Model model = Model().with_own_cell(own_cell);
    const auto expect_as_walk = [&](const std::string& method, const Board& board, const std::string& piece) {
      const Problem problem = to_cover(board, piece, model);
      EXPECT_EQ(signed_sets_by(method, problem), signed_sets_by("subsets", problem)) << piece;
    };
    expect_as_walk("planes", Board::box({5, 6}), "rook");
    expect_as_walk("planes", Board::box({3, 4, 4}), "hyper-rook");
    expect_as_walk("frontier", Board::cube(5).as_torus(), "king");
    expect_as_walk("frontier", Board::box({4, 6}), "knight");
  }
  const Problem bishops = to_cover(Board::cube(8), "bishop");
  EXPECT_EQ(signed_sets_by("occupied-lines", bishops), signed_sets_by("subsets", bishops));
  const Problem rooks = to_cover(Board::box({40, 47}), "rook");
  EXPECT_EQ(signed_sets_by("occupied-lines", rooks), signed_sets_by("planes", rooks));
}

TEST(SignedSets, CountTheDominatingRooksOfOeisA248744) {
  EXPECT_EQ(dominating_sets(to_cover(Board::cube(30), "rook").with_p(30)), 2 * power(30, 30) - factorial(30));
}

TEST(SignedSets, CountTheDominatingSetsOfTheDistributionOnTheChessboard) {
  for (const auto& [piece, p] : {std::pair("queen", 5), {"queen", 6}, {"bishop", 8}, {"king", 9}}) {
    const Problem problem = to_cover(Board::cube(8), piece).with_p(p);
    const DistributionRow first =
        plan_distribution(problem, using_method(p == 9 ? "frontier" : "subsets")).run({}).front();
    ASSERT_EQ(first.safe, 0) << piece;
    EXPECT_EQ(dominating_sets(problem), first.placements) << piece;
  }
}

TEST(OccupiedLines, EqualTheTwinOrDecline) {
  RandomQuestions random(262);
  int compared = 0;
  for (int round = 0; round < 400; ++round) {
    const Board board = random.any_board(14);
    const std::string piece = std::array{"bishop",
                                         "rook",
                                         "rider:2",
                                         "line:1:1",
                                         "line:0:2",
                                         "line:1:0+line:1:1",
                                         "line:1:2+line:2:1",
                                         "line:1:0+ray:0:1"}
                                  .at(static_cast<std::size_t>(round % 8));
    if (board.dimension() > 2) continue;
    const Problem problem = to_cover(board, piece, random.model().with_own_cell(OwnCell::unsafe));
    compared += static_cast<int>(method_applies([&] {
      const std::string asked = piece + " on " + describe(board);
      EXPECT_EQ(signed_sets_by("occupied-lines", problem), signed_sets_of_twin(problem)) << asked;
      const Problem placed = problem.with_p(random.number(0, static_cast<int>(board.cell_count())));
      EXPECT_TRUE(plan_distribution(placed, using_method("occupied-lines")).run({}) ==
                  plan_distribution(placed, using_method("subsets")).run({}))
          << asked;
    }));
  }
  EXPECT_GT(compared, 80);
}

// Planning must not scan all the lines at each step, which would take minutes here.
TEST(OccupiedLines, AreOrderedOnANarrowBoard) {
  const auto sweeps = line_sweeps(to_cover(Board::box({2, 50'000}), "bishop"), Symmetry::identity(2), {});
  ASSERT_TRUE(sweeps);
  ASSERT_EQ(sweeps->size(), 2);
  for (const LineSweep& colour : *sweeps) {
    EXPECT_EQ(colour.size(), 50'001);
    EXPECT_EQ(colour.back().edges, 50'000);
    EXPECT_LE(std::ranges::max(colour, {}, &LineStep::groups_after).groups_after, 2);
  }
}

TEST(OccupiedLines, GiveTheDistributionsOfOtherMethodsOnLargerBoards) {
  const auto expect_same = [](const std::string& method, const Problem& problem) {
    EXPECT_TRUE(plan_distribution(problem, using_method("occupied-lines")).run({}) ==
                plan_distribution(problem, using_method(method)).run({}))
        << describe(problem.board);
  };
  const Model independent = Model().with_placement(Placement::independent);
  expect_same("planes", to_cover(Board::box({9, 12}), "rook").with_p(20));
  expect_same("planes", to_cover(Board::cube(7), "rook", independent).with_p(70));
  expect_same("subsets", to_cover(Board::cube(7), "bishop").with_p(9));
  expect_same("subsets", to_cover(Board::box({6, 7}), "bishop").with_p(8));
  // These lines are not nested, so the sweep has several groups.
  expect_same("subsets", to_cover(Board::box({4, 11}), "bishop").with_p(7));
  expect_same("subsets", to_cover(Board::cube(6).without({{1, 1}, {2, 2}, {3, 5}}), "rook").with_p(6));
  expect_same("subsets", to_cover(Board::cube(6).with_wrapping({true, false}), "bishop").with_p(6));
  expect_same("subsets", to_cover(Board::cube(7).where("x+y<=n+1"), "rook").with_p(7));
  expect_same("subsets", to_cover(Board::cube(6).as_torus(), "bishop", independent).with_p(5));
}

TEST(CoverTime, EqualsTheProcessItselfOrNamesACell) {
  RandomQuestions random(263);
  int refused = 0;
  for (int round = 0; round < 200; ++round) {
    const Board board = random.any_board(9);
    const Problem problem(board, random.any_piece(board.dimension()), random.model());
    const std::string asked = problem.kinds.front().piece.name() + " on " + describe(board);
    if (const std::optional<CoverTime> twin = cover_time_of_twin(problem)) {
      const CoverTime time = cover_time_of(problem);
      EXPECT_EQ(time.mean, twin->mean) << asked;
      EXPECT_EQ(time.variance, twin->variance) << asked;
    } else {
      EXPECT_TRUE(refuses<InputError>([&] { cover_time_of(problem); }, "has no attacker")) << asked;
      ++refused;
    }
  }
  EXPECT_GT(refused, 10);
  EXPECT_LT(refused, 100);
}

// These values are from an independent computation.
TEST(CoverTime, HasTheReferenceValues) {
  EXPECT_EQ(cover_time_of(to_cover(Board::cube(4), "rook")).mean, fraction(26788, 5005));
  EXPECT_EQ(cover_time_of(to_cover(Board::cube(4), "bishop")).mean, fraction(19963, 2574));
  const CoverTime queens = cover_time_of(to_cover(Board::cube(4), "queen"));
  EXPECT_EQ(queens.mean, fraction(34511, 10010));
  EXPECT_EQ(queens.variance, fraction(72583209, 100200100));
  EXPECT_EQ(cover_time_of(to_cover(Board::cube(3, 3), "line-rook")).mean, fraction(224315703, 21246940));
  EXPECT_EQ(cover_time_of(to_cover(Board::cube(3, 3), "hyper-bishop")).mean, fraction(175034, 32175));
}

TEST(CoverTime, NamesACellWithoutAttackersOnAnyBoard) {
  const Model ignored = Model().with_own_cell(OwnCell::ignored);
  const auto names = [&](const Board& board, const std::string& piece, std::string_view words) {
    return refuses<InputError>([&] { check_coverable(to_cover(board, piece, ignored), {}); }, words);
  };
  const Board huge = Board::cube(1'000'000'000);
  EXPECT_TRUE(names(Board::cube(3), "knight", "the cell 2 2 "));
  EXPECT_TRUE(names(huge, "ray:0:-1", "the cell 500000000 1000000000 "));
  EXPECT_TRUE(names(huge, "leaper:600000000", "the cell 500000000 500000000 "));
  EXPECT_TRUE(
      names(huge.without({{776, 500}, {778, 500}, {777, 499}, {777, 501}}), "wazir", "the cell 777 500 "));
  for (const std::string piece : {"knight", "queen", "bishop", "nightrider"})
    EXPECT_NO_THROW(check_coverable(to_cover(huge, piece, ignored), {})) << piece;
}

TEST(CoverTime, RefusesWhatIsOutOfReach) {
  for (const auto& [piece, n] : {std::pair("queen", 30), {"knight", 40}, {"rook", 1'000'000}})
    EXPECT_FALSE(affordable(plan_cover_time(to_cover(Board::cube(n), piece), {}).cost, {})) << piece;
  EXPECT_TRUE(refuses<TooLargeError>([] { plan_cover_time(to_cover(Board::cube(600), "bishop"), {}); },
                                     "at most 250000 cells"));
  EXPECT_TRUE(
      refuses<TooLargeError>([] { plan_distribution(to_cover(Board::cube(101), "bishop").with_p(101), {}); },
                             "at most 10000 cells"));
}

}  // namespace
}  // namespace safesquares::testing
