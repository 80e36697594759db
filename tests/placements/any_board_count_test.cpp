// Counts by structure, witnesses and verdicts for one-sided pieces, flats, cylinders and holes, on boards too
// large to judge every placement.
#include <gtest/gtest.h>

#include <array>
#include <map>

#include "placements/count/schedule.hpp"
#include "placements/count_support.hpp"
#include "placements/judge.hpp"
#include "placements/search/search_plan.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::testing {
namespace {

SearchOutcome peaceful_on(const Board& board, const char* piece, PieceCount pieces, int p = 0,
                          const Context& context = {}) {
  return search_placements(board, Piece::parse(piece),
                           {SearchGoal::peaceful, pieces, p, {true, false, false}}, {}, context);
}

Board cylinder(const Integer& round, const Integer& along) {
  return Board::box({round, along}).with_wrapping({true, false});
}

Board staircase(int n) {
  std::vector<Cell> holes;
  for (int x = 1; x <= n; ++x) {
    for (int y = n + 2 - x; y <= n; ++y) holes.push_back({x, y});
  }
  return Board::cube(n).without(holes);
}

template <typename Term>
void expect_terms(int first, const std::vector<int>& terms, const Term& term) {
  for (const int expected : terms) {
    EXPECT_EQ(term(first), expected) << "n = " << first;
    ++first;
  }
}

bool is_peaceful_by_twin(const AttackTwin& twin, const CellList& cells) {
  return std::ranges::none_of(cells, [&](std::int64_t one) {
    return std::ranges::any_of(cells,
                               [&](std::int64_t other) { return one != other && twin.attacks(one, other); });
  });
}

TEST(AnyBoardCounts, SemiQueensAreAsInTheOeis) {
  // A099152 and A202654.
  expect_terms(1, {1, 1, 3, 7, 23, 83, 405, 2113, 12657, 82297}, [](int n) {
    return peaceful_on(Board::cube(n), "semi-queen", PieceCount::given, n).placements;
  });
  const auto three = [](int n) {
    return peaceful_on(Board::cube(n), "semi-queen", PieceCount::given, 3).placements;
  };
  expect_terms(1, {0, 0, 3, 52, 370, 1620, 5285}, three);
  const Integer n = 100;
  EXPECT_EQ(three(100), Integer(n * (n - 1) * (n - 2) * (n * n * n - 5 * n * n + 8 * n - 3) / 6));
}

TEST(AnyBoardCounts, CylindersAreAsInTheOeis) {
  // A172964.
  const auto knights = [](const Integer& n) {
    return peaceful_on(cylinder(n, n), "knight", PieceCount::given, 2).placements;
  };
  expect_terms(1, {0, 4, 18, 92, 230, 522, 1022}, knights);
  const Integer huge = power(10, 20);
  EXPECT_EQ(knights(huge), Integer(huge * (huge * huge * huge - 9 * huge + 12) / 2));
  // A195590, A287169 and A137432.
  expect_terms(1, {8, 32, 100, 276, 708, 1732}, [](int n) {
    return peaceful_on(cylinder(4, 2 * n), "king", PieceCount::given, 2 * n).placements;
  });
  expect_terms(1, {11, 67, 503, 3939, 31111},
               [](int n) { return peaceful_on(cylinder(2 * n, 3), "king", PieceCount::any).placements; });
  EXPECT_EQ(peaceful_on(cylinder(14, 14), "king", PieceCount::optimum).placements, 20984924);
}

TEST(AnyBoardCounts, TrianglesAndPawnsAreAsInTheOeis) {
  // A274616 and A035290.
  expect_terms(1, {1, 1, 2, 2, 3, 4, 5, 5, 6, 7},
               [](int n) { return peaceful_on(staircase(n), "queen", PieceCount::optimum).p; });
  expect_terms(3, {6, 50, 194, 522, 1142}, [](int n) {
    const Problem pawns(Board::box({n, n - 2}), {{Piece::parse("pawn"), 1}, {Piece::parse("black-pawn"), 1}},
                        Model());
    return plan_search(pawns, {SearchGoal::peaceful}, {}).run({}).placements;
  });
}

TEST(AnyBoardCounts, EveryMethodIsRightOrDeclines) {
  RandomQuestions random(211);
  std::map<std::string, int> answered;
  for (int round = 0; round < 300 && !HasFailure(); ++round) {
    const int p = random.number(1, 4);
    const Board board = varied_board(random, p > 2 ? 30 : 64);
    const int k = board.dimension();
    std::string piece = (k > 2 && round % 4 == 0 ? random.flat_piece(k) : random.any_piece(k)).name();
    if (round % 3 == 0)
      piece = std::array{"hyper-rook", "pawn", "knight+step:2", "semi-bishop", "ray:0:-1"}.at(round / 3 % 5);
    if (p > board.cell_count()) continue;
    SCOPED_TRACE(piece + " on " + describe(board) + ", p = " + std::to_string(p));
    const SearchTask task = task_of(SearchGoal::peaceful, board, piece, PieceCount::given, p);
    const ListedPlacements listed(task.problem);
    for (const CountingMethod& method : counting_methods()) {
      const auto plan = method.offer(task.problem.features(), task, Context());
      if (!plan) continue;
      SCOPED_TRACE(plan->method);
      listed.expect_right(task, plan->run(Context().with_threads(1)));
      ++answered[plan->method];
    }
  }
  for (const char* method : {"rook-numbers", "pairs", "clusters", "frontier"})
    EXPECT_GT(answered[method], 3) << method;
}

// The sides are just too short, and just long enough, for a cluster's ends to miss each other round the back.
TEST(AnyBoardCounts, ClustersEqualTheFrontierRoundACylinder) {
  for (const char* piece : {"king", "pawn+step:2:0"}) {
    for (const int side : {3, 5, 6, 10, 11}) {
      for (const Board& board : {cylinder(side, 4), Board::box({3, side}).as_torus()}) {
        const SearchTask task = task_of(SearchGoal::peaceful, board, piece, PieceCount::given, 5);
        const SearchOutcome expected = counted_by("frontier", task);
        const SearchOutcome outcome = counted_by("clusters", task);
        EXPECT_EQ(outcome.placements, expected.placements) << piece << " on " << describe(board);
        EXPECT_EQ(outcome.classes, expected.classes) << piece << " on " << describe(board);
      }
    }
  }
}

// A sweep along the side that wraps would hold two rows of 14 cells.
TEST(AnyBoardCounts, TheFrontierSweepsAcrossALongSideThatWraps) {
  const Problem kings(cylinder(20, 14), Piece::parse("king"), Model());
  EXPECT_LT(make_schedule(SearchGoal::peaceful, kings, Symmetry::identity(2), {}).value().width, 28);
}

TEST(AnyBoardCounts, TheFrontierTakesRaysAlongOneLine) {
  // Two of 9 cells share one of the diagonals, of 1, 2, 3, 2 and 1 cells, in 5 ways.
  for (const char* piece : {"semi-bishop", "ray:1:1"}) {
    EXPECT_EQ(peaceful_on(Board::cube(3), piece, PieceCount::given, 2, using_method("frontier")).placements,
              36 - 5);
  }
}

TEST(AnyBoardVerdicts, RaysEqualTheTwinRoundAnyBoard) {
  RandomQuestions random(212);
  std::map<bool, int> verdicts;
  for (int round = 0; round < 300 && !HasFailure(); ++round) {
    const Board board = varied_board(random, 200);
    const Problem problem(board, random.any_piece(board.dimension()), Model());
    SCOPED_TRACE(problem.kinds.front().piece.name() + " on " + describe(board));
    const AttackTwin twin(board, problem.kinds.front().piece);
    PeacefulPieces pieces(problem, {});
    CellList kept;
    for (int tries = 0; tries < 6; ++tries) {
      const std::int64_t cell = twin.cells()[random.number(0, static_cast<int>(twin.cells().size()) - 1)];
      if (std::ranges::count(kept, cell) > 0) continue;
      CellList cells = kept;
      cells.insert(std::ranges::lower_bound(cells, cell), cell);
      const bool peaceful = is_peaceful_by_twin(twin, cells);
      EXPECT_EQ(pieces.try_add(twin.point(cell)), peaceful);
      const PlacementVerdict verdict = plan_verdict(problem, cells, {}).run({});
      EXPECT_EQ(verdict.peaceful, peaceful);
      EXPECT_EQ(verdict, plan_verdict(problem, cells, using_method("definition")).run({}));
      ++verdicts[peaceful];
      if (peaceful) kept = cells;
    }
  }
  EXPECT_GT(std::min(verdicts[false], verdicts[true]), 300);
}

TEST(AnyBoardWitnesses, NeedNoGraph) {
  struct Case {
    const char* piece;
    Board board;
    int p;
  };
  for (const auto& [name, board, p] :
       {Case{"semi-queen", Board::cube(300), 300}, Case{"queen", cylinder(301, 301), 301},
        Case{"queen", Board::cube(301).as_torus(), 301},
        Case{"queen", Board::cube(300).without({{1, 1}, {2, 3}}), 300},
        Case{"rook", Board::cube(330).where("x<=300 and y<=300"), 300},
        Case{"ray:1:1+pawn+knight", cylinder(300, 300), 40}}) {
    const Piece piece = Piece::parse(name);
    const SearchOptions options{SearchGoal::peaceful, PieceCount::given, p, {false, false, true}};
    const std::vector<Cell> cells = search_placements(board, piece, options).witness.value();
    EXPECT_EQ(std::ssize(cells), p) << name;
    const Problem problem(board, piece, Model());
    EXPECT_TRUE(plan_verdict(problem, cell_numbers(board, cells), using_method("definition"), {.safe = false})
                    .run({})
                    .peaceful)
        << name;
  }
  const SearchOptions few{SearchGoal::peaceful, PieceCount::given, 2};
  EXPECT_TRUE(search_placements(Board::cube(power(10, 20)), Piece::parse("semi-queen"), few).witness);
}

}  // namespace
}  // namespace safesquares::testing
