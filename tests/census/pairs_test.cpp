#include <gtest/gtest.h>

#include <algorithm>
#include <bitset>
#include <map>
#include <numeric>
#include <random>
#include <stop_token>
#include <tuple>

#include "base/integers.hpp"
#include "census/pairs/pair_plan.hpp"
#include "safesquares/errors.hpp"
#include "support/random_questions.hpp"

namespace safesquares {
namespace {

using Counts = std::map<Integer, Integer>;

Problem problem_of(std::vector<Integer> sides, bool torus, const Piece& piece,
                   OwnCell own_cell = OwnCell::unsafe) {
  const Board box = Board::box(std::move(sides));
  return {torus ? box.as_torus() : box, piece, Model().with_own_cell(own_cell)};
}

/// There is no plan if the method declines.
std::optional<CensusPlan> plan_by(std::string_view method, const Problem& problem) {
  try {
    return plan_pair_census(problem, Context().with_method(std::string(method)));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

Counts counts_by(std::string_view method, const Problem& problem, const Context& context = {}) {
  const Histogram histogram = plan_by(method, problem).value().run(context);
  Counts counts;
  for (std::size_t i = 0; i < histogram.size(); ++i) counts[histogram.attackers[i]] = histogram.weights[i];
  return counts;
}

Counts counts_by_twin(const Problem& problem) {
  const testing::AttackTwin twin(problem.board, problem.kinds.front().piece, problem.model.own_cell());
  std::vector<std::bitset<384>> attackers;
  for (const std::int64_t cell : twin.cells()) {
    auto& bits = attackers.emplace_back();
    for (const std::int64_t other : twin.attackers_of(cell)) bits.set(static_cast<std::size_t>(other));
  }
  std::map<std::size_t, int> counts;
  for (const auto& first : attackers) {
    for (const auto& second : attackers) ++counts[(first | second).count()];
  }
  return {counts.begin(), counts.end()};
}

using PairComparisons = std::map<std::string_view, int>;

/// Compares every method that applies with the twin, and counts the comparisons.
void expect_methods_agree(const Problem& problem, PairComparisons& compared) {
  SCOPED_TRACE(problem.kinds.front().piece.name() + " on " + testing::describe(problem.board) + " " +
               model_name(problem.model, {}));
  const Counts expected = counts_by_twin(problem);
  const int k = problem.board.dimension();
  const PartCounts parts = count_parts(problem.moves, k);
  for (const std::string_view method : pair_methods()) {
    // The work of the cosets grows with the piece, however small the board.
    if (method == "cosets" && k > 2 && parts.leaps + parts.lines + k * parts.planes > 24) continue;
    const std::optional<CensusPlan> plan = plan_by(method, problem);
    if (!plan) continue;
    ++compared[method];
    EXPECT_EQ(counts_by(method, problem), expected) << method;
    EXPECT_LE(static_cast<double>(expected.size()), plan->bounds.entries) << method;
    EXPECT_LE(plan->bounds.least, expected.begin()->first);
    EXPECT_GE(plan->bounds.most, expected.rbegin()->first);
  }
}

std::string random_piece(std::mt19937& random, std::size_t k) {
  const std::vector<std::string> named{"king", "line-rook", "line-queen", "hyper-rook", "hyper-bishop"};
  std::string text;
  for (auto parts = 1 + random() % 3; parts > 0; --parts) {
    if (!text.empty()) text += '+';
    if (random() % 5 == 0) {
      text += named[random() % named.size()];
      continue;
    }
    text += random() % 3 == 0 ? "rider" : "leaper";
    for (auto length = 1 + random() % k; length > 0; --length)
      text += ":" + std::to_string(1 + random() % (random() % 4 == 0 ? 9 : 3));
  }
  return text;
}

TEST(PairMethods, TheDefinitionCountsTheRooksOfATwoByTwoBoard) {
  const Piece rook = Piece::parse("rook");
  EXPECT_EQ(counts_by("definition", problem_of({2, 2}, false, rook)), (Counts{{3, 4}, {4, 12}}));
  EXPECT_EQ(counts_by("definition", problem_of({2, 2}, false, rook, OwnCell::ignored)),
            (Counts{{2, 8}, {4, 8}}));
}

TEST(PairMethods, EqualTheTwinForThePapersPiecesOnSmallCubes) {
  PairComparisons compared;
  for (const Piece& piece : paper_pieces()) {
    for (const auto& [k, largest] : {std::pair{2, 10}, {3, 6}, {4, 4}, {5, 3}}) {
      for (int n = 1; n <= largest; ++n) {
        for (const bool torus : {false, true}) {
          for (const OwnCell own_cell : {OwnCell::unsafe, OwnCell::ignored})
            expect_methods_agree(problem_of(std::vector<Integer>(k, n), torus, piece, own_cell), compared);
        }
      }
    }
  }
  for (const std::string_view method : pair_methods())
    EXPECT_EQ(compared[method] > 100, method != "near-pairs") << method;
}

TEST(PairMethods, EqualTheTwinForRandomPiecesOnRandomBoxesAndTori) {
  std::mt19937 random(20240906);
  PairComparisons compared;
  for (int trial = 0; trial < 500; ++trial) {
    const std::size_t k = 2 + random() % 3;
    const std::size_t longest = std::array{14, 7, 4}[k - 2];
    std::vector<Integer> sides;
    while (sides.size() < k)
      sides.push_back(!sides.empty() && random() % 3 == 0 ? sides.back() : Integer(1 + random() % longest));
    const std::string piece = random_piece(random, k);
    const bool torus = random() % 3 == 0;
    const OwnCell own_cell = random() % 2 == 0 ? OwnCell::unsafe : OwnCell::ignored;
    expect_methods_agree(problem_of(sides, torus, Piece::parse(piece), own_cell), compared);
  }
  EXPECT_EQ(compared.size(), pair_methods().size());
  for (const char* method :
       {"near-pairs", "crossings", "trapezoids", "cosets", "box-sums", "autocorrelation"})
    EXPECT_GT(compared[method], 50) << method;
}

TEST(PairMethods, EqualTheTwinOrDeclineOnAnyBoardForAnyPiece) {
  testing::RandomQuestions random(7);
  constexpr int trials = 400;
  PairComparisons compared;
  for (int trial = 0; trial < trials && !HasFailure(); ++trial) {
    const Board board = random.any_board(48);
    const Piece piece = random.any_piece(board.dimension());
    expect_methods_agree({board, piece, random.model()}, compared);
  }
  EXPECT_EQ(compared["definition"], trials);
  EXPECT_GT(compared["cosets"], 20);
  expect_methods_agree(
      {Board::box({4, 3, 4}).with_wrapping({true, false, false}), Piece::parse("hyper-rook"), {}}, compared);
}

TEST(PairMethods, EqualTheTwinForOrientedPiecesOnBoxesAndCylinders) {
  testing::RandomQuestions random(25);
  const std::array named{"pawn",
                         "semi-queen",
                         "ray:1:1",
                         "ray:2+ray:-3+ray:0:1",
                         "line:1:2+line:2:1",
                         "pawn+knight",
                         "step:1:2+step:2:1",
                         "ray:2:2+ray:-1:-1+step:3:3",
                         "ray:1+ray:0:1+bishop",
                         "amazon"};
  PairComparisons compared;
  for (int trial = 0; trial < 300 && !HasFailure(); ++trial) {
    const int k = std::max(2, random.number(1, 4));
    const int longest = std::array{11, 4, 3}[k - 2];
    std::vector<Integer> sides(k, random.number(2, longest));
    if (trial % 3 == 0) sides[random.number(0, k - 1)] = random.number(1, longest);
    std::vector<bool> wraps(k);
    for (int more = random.number(-1, k - 1); more > 0; --more) wraps[random.number(0, k - 1)] = true;
    const Piece piece = trial % 2 == 0 ? random.any_piece(k) : Piece::parse(named[random.number(0, 9)]);
    expect_methods_agree({Board::box(sides).with_wrapping(wraps), piece, random.model()}, compared);
  }
  for (const char* method : {"near-pairs", "crossings", "trapezoids", "box-sums", "layers", "two-moves"})
    EXPECT_GT(compared[method], 25) << method;
}

TEST(PairMethods, EqualTwoMovesOnLargerBoardsWithoutSymmetry) {
  const Board cylinder = Board::box({30, 41}).with_wrapping({true, false});
  const std::vector<std::tuple<std::string, Board, std::string>> cases{
      {"semi-queen", Board::cube(40), "trapezoids"},
      {"ray:1:2+ray:-2:-4+ray:3+pawn", Board::box({37, 45}), "trapezoids"},
      {"semi-queen+ray:1:-1:1", Board::cube(11, 3), "crossings"},
      {"queen+nightrider", cylinder, "layers"},
      {"pawn+knight", cylinder, "near-pairs"},
      {"plane:1:2+ray:1:1:1", Board::cube(9, 3).with_wrapping({false, true, false}), "layers"}};
  for (const auto& [piece, board, method] : cases) {
    const Problem problem(board, Piece::parse(piece), {});
    EXPECT_EQ(counts_by(method, problem, Context().with_threads(2)), counts_by("two-moves", problem))
        << piece;
  }
}

TEST(PairMethods, EqualTheTwinForRooksOnBoxesAndForAPredicate) {
  const Piece ball = Piece::from_predicate(
      "ball",
      [](std::span<const std::int64_t> lengths) {
        return std::inner_product(lengths.begin(), lengths.end(), lengths.begin(), std::int64_t{0}) <= 6;
      },
      /*reach=*/2);
  PairComparisons compared;
  for (const Piece& piece : {Piece::parse("line-rook"), Piece::parse("hyper-rook"), ball}) {
    for (const auto& sides :
         std::vector<std::vector<Integer>>{{1, 5, 6}, {2, 3, 7}, {2, 2, 3, 4}, {3, 4, 4}}) {
      for (const bool torus : {false, true}) {
        for (const OwnCell own_cell : {OwnCell::unsafe, OwnCell::ignored})
          expect_methods_agree(problem_of(sides, torus, piece, own_cell), compared);
      }
    }
  }
}

TEST(PairMethods, CrossingsEqualBoxSumsOnLargerBoardsForAnyNumberOfThreads) {
  // The last piece's attackers jump by more than the steepest slope of a run.
  const std::vector<std::pair<std::string, std::vector<Integer>>> cases{
      {"queen", {61, 61}},
      {"bishop", {37, 50}},
      {"nightrider", {40, 40}},
      {"line-queen", {14, 14, 14}},
      {"bishop", {7, 7, 7, 7}},
      {"queen+unicorn", {9, 12, 12}},
      {"rider:1:2:3+king+leaper:1:1:2+leaper:2:2:1", {11, 11, 11}}};
  for (const auto& [piece, sides] : cases) {
    const Problem problem = problem_of(sides, false, Piece::parse(piece));
    const Counts expected = counts_by("box-sums", problem);
    for (const int threads : {1, 2})
      EXPECT_EQ(counts_by("crossings", problem, Context().with_threads(threads)), expected) << piece;
  }
}

TEST(PairMethods, TrapezoidsEqualCrossingsOnLargerBoards) {
  std::mt19937 random(11);
  std::vector<std::string> pieces{"queen",
                                  "bishop",
                                  "nightrider",
                                  "queen+nightrider",
                                  "amazon",
                                  "rider:2+rider:3",
                                  "rider:2:2+rider:3:3+king",
                                  "rider:2:3",
                                  "rider:2:4+leaper:1:2+leaper:30:7"};
  while (pieces.size() < 40) pieces.push_back(random_piece(random, 2));
  int compared = 0;
  for (const std::string& piece : pieces) {
    for (const OwnCell own_cell : {OwnCell::unsafe, OwnCell::ignored}) {
      const Integer side = 15 + random() % 35;
      const Problem problem = problem_of({side, random() % 2 == 0 ? side : Integer(2 + random() % 60)}, false,
                                         Piece::parse(piece), own_cell);
      if (!plan_by("trapezoids", problem)) continue;
      ++compared;
      EXPECT_EQ(counts_by("trapezoids", problem), counts_by("crossings", problem))
          << piece << " on " << problem.board.str();
    }
  }
  EXPECT_GT(compared, 50);
}

TEST(PairMethods, CosetsEqualAutocorrelationOnLargerTori) {
  const std::vector<std::pair<std::string, std::vector<Integer>>> cases{
      {"queen", {120, 120}},           {"queen", {84, 90}},
      {"nightrider", {60, 60}},        {"amazon", {36, 60}},
      {"rider:2+rider:3:3", {48, 72}}, {"line-queen", {12, 12, 12}},
      {"hyper-queen", {12, 18, 24}},   {"hyper-bishop+unicorn", {12, 12, 12}}};
  for (const auto& [piece, sides] : cases) {
    const Problem problem = problem_of(sides, true, Piece::parse(piece), OwnCell::ignored);
    EXPECT_EQ(counts_by("cosets", problem), counts_by("autocorrelation", problem)) << piece;
  }
}

TEST(PairMethods, CosetsCountTheQueensOfAVastTorus) {
  // With n prime to 6, cells off each other's lines share the 12 crossings. Cells on one line share all of
  // it, and the 6 crossings of their other lines.
  const Integer n = power(10, 30) + 1;
  const Integer a = 4 * n - 3;
  const Integer cells = n * n;
  EXPECT_EQ(counts_by("cosets", problem_of({n, n}, true, Piece::parse("queen"))),
            (Counts{{a, cells}, {2 * a - n - 6, cells * (a - 1)}, {2 * a - 12, cells * (cells - a)}}));
}

TEST(PairMethods, NearPairsScaleWithTheLeap) {
  // Stretching the board and the leap by m gives m^2 copies that never attack one another.
  const Integer m = power(10, 20);
  const Problem small = problem_of({5, 7}, false, Piece::parse("knight"));
  Counts expected;
  Counts cells;
  for (int x = 0; x < 5; ++x) {
    for (int y = 0; y < 7; ++y) {
      const auto ways = [](int at, int side, int leap) {
        return (at >= leap ? 1 : 0) + (at + leap < side ? 1 : 0);
      };
      ++cells[1 + ways(x, 5, 1) * ways(y, 7, 2) + ways(x, 5, 2) * ways(y, 7, 1)];
    }
  }
  for (const auto& [size, count] : counts_by("definition", small)) expected[size] += m * m * count;
  for (const auto& [a, with_a] : cells) {
    for (const auto& [b, with_b] : cells) expected[a + b] += m * m * (m * m - 1) * with_a * with_b;
  }
  const Piece stretched = Piece::parse("leaper:" + to_text(m) + ":" + to_text(2 * m));
  EXPECT_EQ(counts_by("near-pairs", problem_of({5 * m, 7 * m}, false, stretched)), expected);
}

TEST(PairMethods, StopWhenAsked) {
  std::stop_source stop;
  stop.request_stop();
  const Context stopped = Context().with_stop_token(stop.get_token());
  const Piece knight = Piece::parse("knight");
  for (const char* method : {"definition", "near-pairs", "crossings", "trapezoids", "box-sums"})
    EXPECT_THROW(plan_by(method, problem_of({9, 9}, false, knight))->run(stopped), Interrupted);
  for (const char* method : {"autocorrelation", "cosets"})
    EXPECT_THROW(plan_by(method, problem_of({9, 9}, true, knight))->run(stopped), Interrupted);
}

}  // namespace
}  // namespace safesquares
