#include "census/pairs/methods.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <random>
#include <set>
#include <stop_token>

#include "base/integers.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::pairs {
namespace {

using Counts = std::map<Integer, Integer>;

Job job_of(std::vector<Integer> sides, bool torus, const Piece& piece, OwnCell own_cell = OwnCell::unsafe) {
  std::sort(sides.begin(), sides.end());
  const Board box = Board::box(std::move(sides));
  return {torus ? box.as_torus() : box, moves_of(piece, box.dimension()), own_cell,
          approximate(box.cell_count()), 2};
}

Counts counts_by(const std::optional<Method>& method, const Context& context = {}) {
  const Histogram histogram = method.value().run(context);
  Counts counts;
  for (std::size_t i = 0; i < histogram.size(); ++i) counts[histogram.attackers[i]] = histogram.weights[i];
  return counts;
}

/// Compares every method that applies with the definition, and notes their names.
void expect_methods_agree(const Job& job, const std::string& piece, std::set<std::string>& tried) {
  const Counts expected = counts_by(by_definition(job));
  for (const auto plan : all_methods) {
    const auto method = plan(job);
    if (!method || plan == by_definition) continue;
    // Their work grows with the piece, however small the board.
    if (plan == by_cosets && job.board.dimension() > 2 && method->cost.seconds > 0.05) continue;
    tried.insert(method->method);
    EXPECT_EQ(counts_by(method), expected)
        << method->method << ": " << piece << " on " << job.board.str() << " k=" << job.board.dimension()
        << " torus=" << job.board.is_torus() << " ignored=" << (job.own_cell == OwnCell::ignored);
    EXPECT_LE(static_cast<double>(expected.size()), method->entries.value_or(1e9));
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
  EXPECT_EQ(counts_by(by_definition(job_of({2, 2}, false, rook))), (Counts{{3, 4}, {4, 12}}));
  EXPECT_EQ(counts_by(by_definition(job_of({2, 2}, false, rook, OwnCell::ignored))),
            (Counts{{2, 8}, {4, 8}}));
}

TEST(PairMethods, EqualTheDefinitionForThePapersPiecesOnSmallCubes) {
  std::set<std::string> tried;
  for (const Piece& piece : paper_pieces()) {
    for (const auto& [k, largest] : {std::pair{2, 10}, {3, 6}, {4, 4}, {5, 3}}) {
      for (int n = 1; n <= largest; ++n) {
        for (const bool torus : {false, true}) {
          for (const OwnCell own_cell : {OwnCell::unsafe, OwnCell::ignored})
            expect_methods_agree(job_of(std::vector<Integer>(k, n), torus, piece, own_cell), piece.name(),
                                 tried);
        }
      }
    }
  }
  EXPECT_EQ(tried, (std::set<std::string>{"differing-axes", "crossings", "trapezoids", "cosets", "box-sums",
                                          "autocorrelation"}));
}

TEST(PairMethods, EqualTheDefinitionForRandomPiecesOnRandomBoxesAndTori) {
  std::mt19937 random(20240906);
  std::set<std::string> tried;
  for (int trial = 0; trial < 500; ++trial) {
    const std::size_t k = 2 + random() % 3;
    const std::size_t longest = std::array{14, 7, 4}[k - 2];
    std::vector<Integer> sides;
    while (sides.size() < k)
      sides.push_back(!sides.empty() && random() % 3 == 0 ? sides.back() : Integer(1 + random() % longest));
    const std::string piece = random_piece(random, k);
    const bool torus = random() % 3 == 0;
    const OwnCell own_cell = random() % 2 == 0 ? OwnCell::unsafe : OwnCell::ignored;
    expect_methods_agree(job_of(sides, torus, Piece::parse(piece), own_cell), piece, tried);
  }
  EXPECT_EQ(tried.size(), all_methods.size() - 1);
}

TEST(PairMethods, EqualTheDefinitionForRooksOnBoxesAndForAPredicate) {
  const Piece ball = Piece::from_predicate(
      "ball",
      [](std::span<const std::int64_t> lengths) {
        return std::inner_product(lengths.begin(), lengths.end(), lengths.begin(), std::int64_t{0}) <= 6;
      },
      /*reach=*/2);
  std::set<std::string> tried;
  for (const Piece& piece : {Piece::parse("line-rook"), Piece::parse("hyper-rook"), ball}) {
    for (const auto& sides :
         std::vector<std::vector<Integer>>{{1, 5, 6}, {2, 3, 7}, {2, 2, 3, 4}, {3, 4, 4}}) {
      for (const bool torus : {false, true}) {
        for (const OwnCell own_cell : {OwnCell::unsafe, OwnCell::ignored})
          expect_methods_agree(job_of(sides, torus, piece, own_cell), piece.name(), tried);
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
    const Job job = job_of(sides, false, Piece::parse(piece));
    const Counts expected = counts_by(by_box_sums(job));
    for (const int threads : {1, 2})
      EXPECT_EQ(counts_by(by_crossings(job), Context().with_threads(threads)), expected) << piece;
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
      const Job job = job_of({side, random() % 2 == 0 ? side : Integer(2 + random() % 60)}, false,
                             Piece::parse(piece), own_cell);
      const std::optional<Method> method = by_trapezoids(job);
      if (!method) continue;
      ++compared;
      EXPECT_EQ(counts_by(method), counts_by(by_crossings(job))) << piece << " on " << job.board.str();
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
    const Job job = job_of(sides, true, Piece::parse(piece), OwnCell::ignored);
    EXPECT_EQ(counts_by(by_cosets(job)), counts_by(by_autocorrelation(job))) << piece;
  }
}

TEST(PairMethods, CosetsCountTheQueensOfAVastTorus) {
  // With n prime to 6, cells off each other's lines share the 12 crossings. Cells on one line share all of
  // it, and the 6 crossings of their other lines.
  const Integer n = power(10, 30) + 1;
  const Integer a = 4 * n - 3;
  const Integer cells = n * n;
  EXPECT_EQ(counts_by(by_cosets(job_of({n, n}, true, Piece::parse("queen")))),
            (Counts{{a, cells}, {2 * a - n - 6, cells * (a - 1)}, {2 * a - 12, cells * (cells - a)}}));
}

TEST(PairMethods, NearPairsScaleWithTheLeap) {
  // Stretching the board and the leap by m gives m^2 copies that never attack one another.
  const Integer m = power(10, 20);
  const Job small = job_of({5, 7}, false, Piece::parse("knight"));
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
  for (const auto& [size, count] : counts_by(by_definition(small))) expected[size] += m * m * count;
  for (const auto& [a, with_a] : cells) {
    for (const auto& [b, with_b] : cells) expected[a + b] += m * m * (m * m - 1) * with_a * with_b;
  }
  const Piece stretched = Piece::parse("leaper:" + to_text(m) + ":" + to_text(2 * m));
  EXPECT_EQ(counts_by(by_near_pairs(job_of({5 * m, 7 * m}, false, stretched))), expected);
}

TEST(PairMethods, StopWhenAsked) {
  std::stop_source stop;
  stop.request_stop();
  const Context stopped = Context().with_stop_token(stop.get_token());
  const Piece knight = Piece::parse("knight");
  for (const auto plan : {by_definition, by_near_pairs, by_crossings, by_trapezoids, by_box_sums})
    EXPECT_THROW(plan(job_of({9, 9}, false, knight))->run(stopped), Interrupted);
  for (const auto plan : {by_autocorrelation, by_cosets})
    EXPECT_THROW(plan(job_of({9, 9}, true, knight))->run(stopped), Interrupted);
}

}  // namespace
}  // namespace safesquares::pairs
