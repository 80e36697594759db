#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <numeric>

#include "base/integers.hpp"
#include "board/board.hpp"
#include "board/grid.hpp"
#include "census/census_plan.hpp"
#include "safesquares/census.hpp"
#include "safesquares/errors.hpp"
#include "support/random_questions.hpp"

namespace safesquares {
namespace {

Context by(std::string_view method) { return Context().with_method(std::string(method)); }

bool applies(std::string_view method, const std::function<void(const Context&)>& plan) {
  try {
    plan(by(method));
    return true;
  } catch (const InputError&) {
    return false;
  }
}

/// The work of these methods grows with the piece and with k, however small the board.
bool is_too_large_for(std::string_view method, const Board& board, const Piece& piece) {
  const int k = board.dimension();
  if (method == "flats" || method == "intersections" || method == "convolution") return k > 5;
  if (method != "cones") return false;
  const Moves moves = moves_of(piece, k);
  Integer period = 1;
  for (const Step& step : moves.riders()) {
    for (const Integer& length : step) period = lcm(period, length);
  }
  const PartCounts parts = count_parts(moves, k);
  return (k > 2 && (board.cell_count() % 16 != 0 || parts.leaps > 30)) ||
         std::pow(approximate(period), k) * std::pow(1 + parts.lines, k - 1) > 400;
}

/// How often each method was compared with the twin, on a whole census and on one cell.
struct Comparisons {
  std::map<std::string_view, int> censuses;
  std::map<std::string_view, int> cells;
};

/// Compares every method that applies with the twin.
void compare_methods(const Board& board, const Piece& piece, const Model& model, const Cell& cell,
                     Comparisons& compared) {
  SCOPED_TRACE(piece.name() + " on " + testing::describe(board) + " " + model_name(model, {}));
  const testing::AttackTwin twin(board, piece, model.own_cell());
  std::map<std::size_t, int> cells;
  for (const std::int64_t each : twin.cells()) ++cells[twin.attackers_of(each).size()];
  Census expected;
  expected.reserve(cells.size());
  for (const auto& [count, with_count] : cells) expected.push_back({count, with_count});
  const std::size_t at_cell = twin.attackers_of(Grid(board).index_of(cell)).size();

  const Problem problem(board, piece, model);
  const HistogramBounds bounds = plan_census(problem, {}).bounds;
  EXPECT_LE(bounds.least, expected.front().attackers);
  EXPECT_GE(bounds.most, expected.back().attackers);
  EXPECT_GE(bounds.entries + 0.5, static_cast<double>(expected.size()));
  for (const std::string_view method : census_methods()) {
    if (is_too_large_for(method, board, piece)) continue;
    if (applies(method, [&](const Context& context) { plan_census(problem, context); })) {
      EXPECT_EQ(census(board, piece, model, by(method)), expected) << method;
      ++compared.censuses[method];
    }
    if (applies(method, [&](const Context& context) { plan_attackers(problem, cell, context); })) {
      EXPECT_EQ(attackers(board, piece, cell, model, by(method)), at_cell) << method;
      ++compared.cells[method];
    }
  }
}

TEST(Census, EveryMethodMatchesTheTwinOnSmallCubes) {
  Comparisons compared;
  for (const Piece& piece : paper_pieces()) {
    for (int k = 2; k <= 7; ++k) {
      for (int n = 1; n <= 14 && power(n, static_cast<std::uint64_t>(k)) <= 1300; ++n) {
        const Board cube = Board::cube(n, k);
        compare_methods(cube, piece, {}, cube.centre(), compared);
        if (cube.cell_count() < 700) compare_methods(cube.as_torus(), piece, {}, cube.centre(), compared);
      }
    }
  }
  for (const std::string_view method : census_methods()) {
    // The paper has no piece or board for these methods.
    if (method == "faces" || method == "corrected") continue;
    // "flats" counts for single cells only, and two others for whole boards only.
    EXPECT_EQ(compared.censuses[method] > 40, method != "flats") << method;
    EXPECT_EQ(compared.cells[method] > 40, method != "series" && method != "cones") << method;
  }
}

TEST(Census, EveryMethodMatchesTheTwinForRandomPieces) {
  testing::RandomQuestions random(1);
  Comparisons compared;
  for (int trial = 0; trial < 1200 && !HasFailure(); ++trial) {
    const Board board = random.board(400);
    Cell cell;
    for (const Integer& side : board.sides()) cell.emplace_back(random.number(1, static_cast<int>(side)));
    const Piece piece = random.piece(board.dimension());
    compare_methods(board, piece, random.model(), cell, compared);
  }
  for (const auto* method : {"rays", "cones", "prefix", "subgroups", "planes"})
    EXPECT_GT(compared.censuses[method], 10) << method;
  for (const auto* method : {"rays", "flats", "prefix", "subgroups", "planes", "intersections"})
    EXPECT_GT(compared.cells[method], 10) << method;
}

TEST(Census, EveryMethodMatchesTheTwinOrDeclinesOnAnyBoardForAnyPiece) {
  testing::RandomQuestions random(5);
  constexpr int trials = 600;
  Comparisons compared;
  for (int trial = 0; trial < trials && !HasFailure(); ++trial) {
    const Board board = random.any_board(80);
    const Grid grid(board);
    const Cell cell =
        grid.cell_at(grid.cells().at(random.number(1, static_cast<int>(board.cell_count())) - 1));
    const Piece piece = random.any_piece(board.dimension());
    compare_methods(board, piece, random.model(), cell, compared);
  }
  EXPECT_EQ(compared.censuses["definition"], trials);
  EXPECT_EQ(compared.cells["definition"], trials);
  for (const auto* method : {"subgroups", "residues", "intersections", "prefix", "convolution", "corrected"})
    EXPECT_GT(compared.censuses[method], 5) << method;
}

TEST(Census, ConvolutionAndCorrectionAgreeOnLargerBoardsWithHoles) {
  const Board flat = Board::box({61, 48}).where("(xy) mod 97 != 1");
  const Board solid = Board::cube(12, 3).where("x+y+z>5");
  for (const auto& [board, piece] : std::vector<std::pair<Board, std::string>>{
           {flat, "amazon"},
           {flat.as_torus(), "nightrider+pawn"},
           {flat.with_wrapping({false, true}), "semi-queen"},
           {solid, "hyper-queen"},
           {solid.with_wrapping({true, false, false}), "plane:1:2+ray:1:1:1"}}) {
    EXPECT_EQ(census(board, Piece::parse(piece), {}, by("convolution")),
              census(board, Piece::parse(piece), {}, by("corrected")))
        << piece;
  }
}

TEST(Census, CountsTheRooksOfATriangleAndTheKingsOfAVastBoardWithAHole) {
  // The cell (x, y) has n + 1 - x cells in one line and n + 1 - y in the other, so s - 1 cells have x + y =
  // s.
  Census triangle;
  for (int s = 201; s >= 2; --s) triangle.push_back({401 - s, s - 1});
  EXPECT_EQ(census(Board::cube(200).where("x+y<=n+1"), Piece::parse("rook")), triangle);
  const Integer n = 1'000'000'000;
  EXPECT_EQ(census(Board::cube(n).without({{1, 1}}), Piece::parse("king")),
            (Census{{4, 3}, {5, 2}, {6, 4 * (n - 2) - 2}, {8, 1}, {9, (n - 2) * (n - 2) - 1}}));
}

TEST(Census, CountsTheRooksOfAVastBoardWithHoles) {
  const Integer n = power(10, 30);
  EXPECT_EQ(census(Board::cube(n).without({{1, 1}, {5, n}}), Piece::parse("rook")),
            (Census{{2 * n - 3, 2}, {2 * n - 2, 4 * (n - 2)}, {2 * n - 1, (n - 2) * (n - 2)}}));
  EXPECT_EQ(attackers(Board::cube(n).without({{1, 1}, {5, n}}), Piece::parse("rook"), {5, 1}), 2 * n - 3);
  const Board solid = Board::box({9, 7, 8}).without({{1, 1, 1}, {1, 4, 1}, {9, 4, 3}});
  for (const Piece& rook : {Piece::parse("rook"), Piece::parse("hyper-rook")})
    EXPECT_EQ(census(solid, rook, {}, by("corrected")), census(solid, rook, {}, by("definition")));
}

TEST(Census, CountsAttackersAndNotAttackedCells) {
  const Piece pawn = Piece::parse("step:1:1+step:-1:1");
  EXPECT_EQ(attackers(Board::cube(8), pawn, {4, 1}), 1);
  EXPECT_EQ(attackers(Board::cube(8), pawn, {4, 8}), 3);
  EXPECT_THROW(census_by_ring(Board::cube(8), pawn), InputError);
}

TEST(Census, BoundsHoldForUnionsAlongTheAxes) {
  for (const char* name :
       {"rider:2+rider:3", "rider:4+rider:6+rider:9+knight", "rider:2+rider:999+nightrider"}) {
    for (int n = 300; n < 336; n += 5) {
      const CensusPlan plan = plan_census({Board::box({n, 7}), Piece::parse(name), {}}, by("rays"));
      const HistogramBounds found = bounds_of(plan.run({}));
      EXPECT_LE(plan.bounds.least, found.least);
      EXPECT_GE(plan.bounds.most, found.most);
    }
  }
}

TEST(Census, RingsPartitionTheBoard) {
  testing::RandomQuestions random(2);
  for (int trial = 0; trial < 100; ++trial) {
    const Board board = Board::box(random.board(200).sides());
    const Piece piece = random.piece(board.dimension());
    const AttackerMap twin = plan_attacker_map({board, piece, {}}, by("definition")).run({});
    std::map<Ring, RingRow> expected;
    const Grid grid(board);
    for (std::int64_t index = 0; index < grid.size(); ++index) {
      const Cell cell = grid.cell_at(index);
      const Ring ring = board.ring_of(cell);
      RingRow& row = expected.try_emplace(ring, RingRow{ring, twin(cell), 0}).first->second;
      ASSERT_EQ(row.attackers, twin(cell));
      ASSERT_EQ(board.ring_of(cell_in_ring(board, ring)), ring);
      ++row.cells;
    }
    std::vector<RingRow> in_order;
    in_order.reserve(expected.size());
    for (const auto& [ring, row] : expected) in_order.push_back(row);
    ASSERT_EQ(census_by_ring(board, piece), in_order) << piece.name() << " on " << board.str();
    ASSERT_EQ(census_by_ring(board, piece, {}, by("prefix")), in_order);
    ASSERT_EQ(count_rings(board), in_order.size());
  }
}

void expect_agreement(const Board& board, const std::string& name, std::string_view first,
                      std::string_view second) {
  const Census counts = census(board, Piece::parse(name), {}, by(first));
  EXPECT_EQ(counts, census(board, Piece::parse(name), {}, by(second).with_threads(1)))
      << name << " on " << board.str();
  Integer cells;
  for (const CensusRow& row : counts) cells += row.cells;
  EXPECT_EQ(cells, board.cell_count());
}

TEST(Census, MethodsAgreeBeyondTheDefinitionsReach) {
  expect_agreement(Board::cube(121, 3), "hyper-queen", "planes", "prefix");
  expect_agreement(Board::cube(120, 3), "hyper-bishop", "planes", "prefix");
  expect_agreement(Board::cube(41, 5), "line-queen", "series", "lines");
  expect_agreement(Board::box({1300, 1000}), "queen+knight", "rays", "prefix");
  expect_agreement(Board::box({7, 5, 3000}), "nightrider+king+leaper:1:2000", "rays", "prefix");
}

TEST(Census, NothingWrapsAtAWord) {
  expect_agreement(Board::cube(6, 24), "line-bishop", "series",
                   "lines");  // Under 2^64 cells, but k N is over.
  expect_agreement(Board::cube(4, 32), "line-bishop", "series", "prefix");  // Exactly 2^64.
  expect_agreement(Board::cube(5, 30), "line-queen", "series", "lines");
  expect_agreement(Board::cube(8, 42), "line-bishop", "series", "lines");  // Just under 2^128.
  expect_agreement(Board::cube(3, 25), "hyper-rook+king", "rays", "prefix");
  expect_agreement(Board::cube(3, 45), "king+knight", "rays", "prefix");
  // On a side of 2, a signed sum vanishes when an even number of coordinates move.
  const Census half{{power(2, 69), power(2, 70)}};
  EXPECT_EQ(census(Board::cube(2, 70), Piece::parse("hyper-bishop")), half);
  EXPECT_EQ(census(Board::cube(2, 70).as_torus(), Piece::parse("hyper-bishop")), half);
}

// Each of the C(k,2) n^(k-2) planes holds 2n(n-1)(2n-1)/3 ordered pairs of cells on a diagonal.
TEST(Census, CountsEveryDiagonalPairPastTwoWords) {
  const Board board = Board::cube(999, 13);
  Integer cells;
  Integer pairs;
  for (const CensusRow& row : census(board, Piece::parse("line-bishop"))) {
    cells += row.cells;
    pairs += (row.attackers - 1) * row.cells;
  }
  EXPECT_EQ(cells, board.cell_count());
  EXPECT_EQ(pairs, 78 * power(999, 11) * (Integer(2) * 999 * 998 * 1997 / 3));
}

TEST(Census, CostFollowsThePiece) {
  const Integer n = power(10, 30);
  const Census king{{4, 4}, {6, 4 * (n - 2)}, {9, (n - 2) * (n - 2)}};
  EXPECT_EQ(census(Board::cube(n), Piece::parse("king")), king);
  EXPECT_EQ(census(Board::cube(n), Piece::parse("rook+knight")).back().attackers, 2 * n + 7);
  EXPECT_EQ(census(Board::box({2, n}), Piece::parse("bishop")), (Census{{2, 4}, {3, 2 * n - 4}}));
  // Modulo a prime, a nightrider's four lines meet only at its own cell.
  EXPECT_EQ(census(Board::cube(1'000'000'007).as_torus(), Piece::parse("nightrider")).front().attackers,
            4'000'000'025);
}

// UVa 11538 counts the ordered pairs of attacking queens.
TEST(Census, MatchesUva11538) {
  Integer pairs;
  for (const CensusRow& row :
       census(Board::box({100, 223}), Piece::parse("queen"), Model().with_own_cell(OwnCell::ignored))) {
    pairs += row.attackers * row.cells;
  }
  EXPECT_EQ(pairs, 10907100);
}

TEST(Census, PredicatesMatchTheNamedPieces) {
  const Piece knight = Piece::from_predicate(
      "jumper",
      [](std::span<const std::int64_t> sorted) {
        return sorted.back() == 2 && std::reduce(sorted.begin(), sorted.end()) == 3;
      },
      /*reach=*/2);
  for (const Board& board : {Board::cube(7, 3), Board::box({9, 4}), Board::box({3, 4, 5}).as_torus()}) {
    EXPECT_EQ(census(board, knight + Piece::parse("hyper-bishop")),
              census(board, Piece::parse("knight+hyper-bishop")));
  }
}

TEST(Census, RefusesWhatCannotBeDone) {
  const Piece piece = Piece::parse("hyper-queen");
  EXPECT_THROW(census(Board::cube(power(10, 400), 50), piece), TooLargeError);
  EXPECT_THROW(census(Board::cube(100, 4), piece, {}, Context().with_max_memory(1 << 20)), TooLargeError);
  EXPECT_THROW(census_by_ring(Board::cube(4).as_torus(), piece), InputError);
  EXPECT_THROW(attackers(Board::cube(4), piece, {5, 1}), InputError);
  EXPECT_THROW(attackers(Board::cube(4), piece, {1, 1, 1}), InputError);
}

}  // namespace
}  // namespace safesquares
