// Each view of a piece on a board is compared with the twin, also for one-sided moves, cylinders and holes.
#include <gtest/gtest.h>

#include <set>

#include "board/methods.hpp"
#include "board/move_set.hpp"
#include "board/problem.hpp"
#include "support/attack_twin.hpp"
#include "support/random_questions.hpp"

namespace safesquares {
namespace {

using testing::AttackTwin;
using Numbers = std::vector<std::int64_t>;

template <typename Check>
void for_random_geometry(std::uint64_t seed, int trials, int max_cells, const Check& check) {
  testing::RandomQuestions random(seed);
  for (int trial = 0; trial < trials && !::testing::Test::HasFailure(); ++trial) {
    const Board board = random.any_board(max_cells);
    const Piece piece = random.any_piece(board.dimension());
    SCOPED_TRACE(piece.name() + " on " + testing::describe(board));
    check(Problem(board, piece, Model()), AttackTwin(board, piece, OwnCell::ignored));
  }
}

TEST(Geometry, TheTableAndTheMoveSetHaveTheTwinsAttacks) {
  for_random_geometry(1, 400, 100, [](const Problem& problem, const AttackTwin& twin) {
    const AttackTable table(problem.board, problem.moves, OwnCell::ignored, {});
    const MoveSet moves(problem.board, problem.moves, {});
    const AttackTable backwards(problem.board, reversed(problem.moves), OwnCell::ignored, {});
    ASSERT_EQ(table.grid().cells(), twin.cells());
    for (const std::int64_t cell : twin.cells()) {
      ASSERT_EQ(table.attacked_from(cell), twin.attacked_from(cell));
      ASSERT_EQ(table.attackers_of(cell), twin.attackers_of(cell));
      ASSERT_EQ(backwards.attacked_from(cell), twin.attackers_of(cell));
      std::set<std::int64_t> attacked;
      moves.for_each_attacked(cell, [&](std::int64_t other) { attacked.insert(other); });
      ASSERT_EQ(Numbers(attacked.begin(), attacked.end()), twin.attacked_from(cell));
      ASSERT_EQ(moves.related_once(cell, -1), twin.attackers_of(cell));
      if (!problem.features().has(Feature::one_sided_attack)) {
        ASSERT_EQ(moves.related_once(cell, 1), moves.related_once(cell, -1));
      }
    }
  });
}

TEST(Geometry, TheDifferencesAreThoseOfAttackingCells) {
  for_random_geometry(2, 150, 60, [](const Problem& problem, const AttackTwin& twin) {
    std::set<Numbers> expected;
    for (std::int64_t from = 0; from < twin.size(); ++from) {
      for (std::int64_t to = 0; to < twin.size(); ++to) {
        Numbers difference = twin.point(to);
        std::ranges::transform(difference, twin.point(from), difference.begin(), std::minus());
        if (twin.attacks(from, to)) expected.insert(difference);
      }
    }
    Numbers joined;
    for (const Numbers& difference : expected)
      joined.insert(joined.end(), difference.begin(), difference.end());
    const AttackTable table(problem.board, problem.moves, OwnCell::ignored, {});
    EXPECT_EQ(table.differences({}), joined);
    EXPECT_EQ(table.count_differences({}), static_cast<double>(expected.size()));
  });
}

/// Adds the ends of the part's moves from `at`, with each generator from `next` on taken up to 6 times either
/// way.
void add_ends(const Part& part, std::size_t next, const Displacement& at, std::set<Displacement>& ends) {
  if (next == part.generators.size()) {
    ends.insert(at);
    return;
  }
  for (int times = part.one_way ? 0 : -6; times <= 6; ++times) {
    Displacement further = at;
    for (std::size_t axis = 0; axis < at.size(); ++axis) further[axis] += times * part.generators[next][axis];
    add_ends(part, next + 1, further, ends);
  }
}

TEST(Geometry, APieceIsTheUnionOfItsParts) {
  testing::RandomQuestions random(3);
  for (int trial = 0; trial < 60; ++trial) {
    const int k = random.number(2, 3);
    const Piece piece = random.any_piece(k);
    const Moves moves = moves_of(piece, k);
    const std::vector<Part> parts = parts_of(moves, k, {});
    const PartCounts counts = count_parts(moves, k);
    EXPECT_EQ(counts.leaps + counts.lines + counts.planes, static_cast<double>(parts.size())) << piece.name();
    std::set<Displacement> ends;
    for (const Part& part : parts) add_ends(part, 0, part.offset, ends);

    const AttackTwin twin(Board::cube(13, k), piece);
    const std::int64_t centre = twin.size() / 2;
    for (const std::int64_t cell : twin.cells()) {
      Displacement move;
      for (const std::int64_t x : twin.point(cell)) move.emplace_back(x - 6);
      ASSERT_EQ(cell == centre || ends.contains(move), twin.attacks(centre, cell)) << piece.name();
    }
  }
}

TEST(Geometry, TheGroupKeepsTheAttacksAndTheOrbits) {
  for_random_geometry(4, 200, 40, [](const Problem& problem, const AttackTwin& twin) {
    const Grid grid(problem.board);
    std::map<std::int64_t, Numbers> orbit_of;
    for (const Numbers& orbit : problem.group().cell_orbits()) {
      for (const std::int64_t cell : orbit) {
        orbit_of[cell] = orbit;
        ASSERT_EQ(twin.attacked_from(cell).size(), twin.attacked_from(orbit.front()).size());
        ASSERT_EQ(twin.attackers_of(cell).size(), twin.attackers_of(orbit.front()).size());
      }
    }
    ASSERT_EQ(orbit_of.size(), twin.cells().size());
    Integer listed = 0;
    problem.group().for_each([&](const Symmetry& symmetry) {
      ++listed;
      const Numbers images = images_under(symmetry, grid);
      for (const std::int64_t from : twin.cells()) {
        ASSERT_EQ(std::ranges::count(orbit_of[from], images[from]), 1);
        for (const std::int64_t to : twin.cells())
          ASSERT_EQ(twin.attacks(from, to), twin.attacks(images[from], images[to]));
      }
    });
    EXPECT_EQ(listed, problem.group().order());
  });
}

TEST(Geometry, TheGroupIsWhatTheBoardAndThePieceShare) {
  const auto order = [](const Board& board, const char* piece) {
    return Problem(board, Piece::parse(piece), Model()).group().order();
  };
  const Board board = Board::cube(8);
  EXPECT_EQ(order(board, "step:1:1+step:-1:1"), 2);
  EXPECT_EQ(order(board, "step:1:2"), 1);
  EXPECT_EQ(order(board, "rook+ray:1:1+ray:-1:-1"), 4);
  EXPECT_EQ(order(board, "queen+step:2:2"), 8);
  EXPECT_EQ(order(board, "step:1+step:-1+step:0:1+step:0:-1"), 8);
  EXPECT_EQ(order(board.with_wrapping({true, false}), "king"), 4);
  EXPECT_EQ(order(board.without({{1, 1}, {8, 8}}), "king"), 4);
  EXPECT_EQ(order(board.without({{1, 2}}), "king"), 1);
}

TEST(Methods, ATableOffersOnlyWhatSupportsEveryFeature) {
  using Planner = std::optional<Plan<int>>(const double&);
  const std::array<Method<Planner>, 2> methods{{
      {"general", support::any_piece | support::box_or_torus,
       [](const double& seconds) {
         return std::optional(Plan<int>{"", {seconds, 0}, {}});
       }},
      {"quick", support::steps | Feature::box | Feature::holes,
       [](const double&) {
         return std::optional(Plan<int>{"", {}, {}});
       }},
  }};
  const auto chosen = [&](const Board& board, const char* piece, const Context& context = {}) {
    const Problem problem(board, Piece::parse(piece), Model());
    return choose_method(methods, problem.features(), "the job", context, 1.0).method;
  };
  const Board board = Board::cube(8);
  EXPECT_EQ(chosen(board, "queen"), "quick");
  EXPECT_EQ(chosen(board, "queen", Context().with_method("general")), "general");
  EXPECT_EQ(chosen(board, "step:1:1"), "general");
  EXPECT_EQ(chosen(board.as_torus(), "queen"), "general");
  EXPECT_THROW(chosen(board, "step:1:1", Context().with_method("quick")), InputError);
  EXPECT_THROW(chosen(board.with_wrapping({true, false}), "queen"), InputError);
  // Each of these two features has a method, but none has both.
  EXPECT_THROW(chosen(board.without({{1, 1}}), "step:1:1"), InputError);
}

}  // namespace
}  // namespace safesquares
