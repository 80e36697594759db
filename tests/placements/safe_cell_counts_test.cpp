// The searches that the distribution and the signed counts answer, against a list of all placements.
#include <gtest/gtest.h>

#include "base/integers.hpp"
#include "placements/count/classes.hpp"
#include "placements/count_support.hpp"
#include "placements/search/fixed_counts.hpp"
#include "placements/search/search_plan.hpp"

namespace safesquares::testing::safe_cell_counts {

void expect_each_task_as_listed(const Problem& problem) {
  const auto cells = static_cast<int>(problem.board.cell_count());
  expect_as_listed_for_each_p("signed-sets", {SearchGoal::dominating, problem.with_p(1)}, cells);
  for (int p = 1; p <= cells; ++p) {
    for (const SearchGoal goal : {SearchGoal::safest, SearchGoal::dominating})
      expect_as_listed("distribution", {goal, problem.with_p(p)});
  }
}

TEST(SafeCellCounts, AreAsListedForAnyPieceAndBoard) {
  RandomQuestions random(262);
  for (int round = 0; round < 40 && !HasFailure(); ++round) {
    const Board board = random.any_board(11);
    const Piece piece = random.any_piece(board.dimension());
    SCOPED_TRACE(piece.name() + " on " + describe(board));
    expect_each_task_as_listed({board, piece, random.model().with_placement(Placement::distinct)});
  }
}

TEST(SafeCellCounts, AreAsListedForRooks) {
  for (const Board& board :
       {Board::cube(1), Board::cube(3), Board::box({1, 4}), Board::box({4, 3}), Board::cube(2, 3),
        Board::box({2, 3, 2}), Board::box({3, 1, 3}), Board::cube(3).with_wrapping({true, false})})
    expect_each_task_as_listed({board, Piece::parse("hyper-rook"), Model()});
}

// These boards have symmetries that turn three or four axes, with and without a middle plane.
TEST(SafeCellCounts, OfRooksEqualThoseOfTheTree) {
  for (const Board& board : {Board::cube(4), Board::cube(5), Board::cube(3, 3), Board::cube(2, 4)}) {
    const Problem rooks(board, Piece::parse("hyper-rook"), Model());
    for (int p = 1; p <= 9; ++p) {
      for (const SearchGoal goal : {SearchGoal::safest, SearchGoal::dominating}) {
        const auto by = [&](const std::string& method) {
          const Context context = using_method(method);
          return plan_search(rooks, {goal, PieceCount::given, p, {true, true, false}}, context).run(context);
        };
        EXPECT_EQ(by("distribution"), by("branch-and-bound")) << board.str() << ", p = " << p;
      }
    }
  }
}

// The boards have symmetries that keep the two directions of lines, and some that swap them.
TEST(SafeCellCounts, OfPiecesOnTwoLinesHaveTheClassesOfTheTree) {
  const auto cube = [](int n) { return Board::cube(n); };
  for (const Board& board :
       {cube(1), cube(2), cube(4), cube(5), Board::box({3, 6}), cube(4).as_torus(), cube(5).as_torus(),
        cube(4).with_wrapping({true, false}), cube(5).without({{3, 3}}), cube(6).where("x+y<=n+1")}) {
    for (const char* name : {"bishop", "rook", "semi-bishop", "rider:2", "line:1:2+line:2:1"}) {
      const Problem problem(board, Piece::parse(name), Model());
      for (const SymmetryClass& symmetry : symmetries_to_count({SearchGoal::dominating, problem}))
        EXPECT_TRUE(fixed_by_lines({SearchGoal::dominating, problem}, symmetry.member, {})) << name;
      for (const int p : {-1, 0, 5, 8, 12}) {
        const PieceCount pieces = p < 0 ? PieceCount::any : p == 0 ? PieceCount::optimum : PieceCount::given;
        const auto by = [&](const std::string& method) {
          const Context context = using_method(method);
          return plan_search(problem, {SearchGoal::dominating, pieces, std::max(p, 0), {true, true, false}},
                             context)
              .run(context);
        };
        EXPECT_EQ(by("signed-sets"), by("branch-and-bound"))
            << name << " on " << describe(board) << ", p = " << p;
      }
    }
  }
}

TEST(SafeCellCounts, TheFewestRooksAreAsInTheOeis) {
  // A248744.
  const SearchResult rooks = search_dominating(Board::cube(30), Piece::parse("rook"));
  EXPECT_EQ(rooks.p, 30);
  EXPECT_EQ(rooks.placements, 2 * power(30, 30) - factorial(30));
  EXPECT_EQ(rooks.witness.size(), 30);
}

}  // namespace safesquares::testing::safe_cell_counts
