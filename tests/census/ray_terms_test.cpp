// One-sided pieces and cylinders, by the methods "rays" and "cones"; and the period of a census.
#include "census/ray_terms.hpp"

#include <gtest/gtest.h>

#include <limits>

#include "base/integers.hpp"
#include "census/census_period.hpp"
#include "census/census_plan.hpp"
#include "census/torus.hpp"
#include "support/random_questions.hpp"
#include "support/random_rays.hpp"

namespace safesquares {
namespace {

using CellsByAttackers = std::map<Integer, Integer>;

CellsByAttackers rows_of(const HistogramPlan& plan) {
  const Histogram histogram = plan.value().run({});
  CellsByAttackers rows;
  for (std::size_t i = 0; i < histogram.size(); ++i) rows[histogram.attackers[i]] = histogram.weights[i];
  return rows;
}

CensusJob job_for(const Board& board, const Piece& piece) { return {{board, piece, {}}, {}}; }

CellsByAttackers rows_by_cones(CensusJob job) {
  job.bounds = narrowed_on_cylinder(job.bounds, job.board, job.moves);
  return rows_of(plan_cones_census(job, std::numeric_limits<double>::infinity()));
}

Board random_box_or_cylinder(testing::RandomQuestions& random, int k, int longest) {
  std::vector<Integer> sides(static_cast<std::size_t>(k), random.number(1, longest));
  for (Integer& side : sides) side = random.number(0, 2) == 0 ? random.number(1, longest) : side;
  return Board::box(sides).with_wrapping(testing::random_wraps(random, k));
}

TEST(RayTerms, GiveEachCellTheAttackersOfTheDefinition) {
  testing::RandomQuestions random(25);
  for (int trial = 0; trial < 400 && !HasFailure(); ++trial) {
    const int k = std::array{2, 2, 3, 3, 4}.at(static_cast<std::size_t>(trial % 5));
    const Board board =
        random_box_or_cylinder(random, k, std::array{16, 7, 4}.at(static_cast<std::size_t>(k - 2)));
    Piece piece = testing::random_rays(random, k, 3);
    if (trial % 6 == 0) piece = piece + Piece::parse("hyper-rook");
    SCOPED_TRACE(piece.name() + " on " + testing::describe(board));
    const CensusJob job = job_for(board, piece);
    const Context slow = Context().with_method("definition");
    const AttackerMap expected = plan_attacker_map(job, slow).run(slow);
    const AttackerMap found = plan_rays_map(job, {}).value().run({});
    CellsByAttackers rows;
    for (Integer index = 0; index < board.cell_count(); ++index) {
      Cell cell;
      for (Integer rest = index; const Integer& side : board.sides())
        cell.push_back(std::exchange(rest, rest / side) % side + 1);
      ASSERT_EQ(found(cell), expected(cell));
      ++rows[expected(cell)];
    }
    EXPECT_EQ(rows_of(plan_rays_census(job)), rows);
    const HistogramBounds bounds = narrowed_on_cylinder(job.bounds, board, job.moves);
    EXPECT_LE(bounds.least, rows.begin()->first);
    EXPECT_GE(bounds.most, rows.rbegin()->first);
  }
}

TEST(RayTerms, ConesMatchTheRaysOnLargerBoards) {
  testing::RandomQuestions random(26);
  for (int trial = 0; trial < 120 && !HasFailure(); ++trial) {
    const int k = trial % 6 == 0 ? 3 : 2;
    const CensusJob job =
        job_for(random_box_or_cylinder(random, k, k == 2 ? 240 : 36), testing::random_rays(random, k, 5 - k));
    EXPECT_EQ(rows_by_cones(job), rows_of(plan_rays_census(job)))
        << job.kinds.front().piece.name() << " on " << testing::describe(job.board);
  }
}

TEST(RayTerms, KeepOnlyTheAxesAndSymmetriesThatMatter) {
  const RayTerms semi = ray_terms(Board::cube(9, 5), moves_of(Piece::parse("semi-queen"), 5)).value();
  ASSERT_EQ(semi.groups.size(), 1);
  EXPECT_EQ(semi.groups[0].count, 2);
  EXPECT_FALSE(semi.groups[0].folds);
  EXPECT_EQ(semi.copies, 729);
  const RayTerms pawn = ray_terms(Board::cube(9), moves_of(Piece::parse("pawn"), 2)).value();
  ASSERT_EQ(pawn.groups.size(), 2);
  EXPECT_TRUE(pawn.groups[0].folds);
  EXPECT_FALSE(pawn.groups[1].folds);
}

// A bishop has two attackers in each other row, but one in the row that is n/2 away.
TEST(RayTerms, GiveAShortCensusOnAHugeCylinder) {
  const Integer n = power(10, 100);
  const Board board = Board::cube(n).with_wrapping({true, false});
  EXPECT_EQ(rows_of(plan_rays_census(job_for(board, Piece::parse("bishop")))),
            (CellsByAttackers{{2 * n - 2, n * n}}));
  Integer cells;
  for (const auto& [attackers, count] : rows_by_cones(job_for(board, Piece::parse("nightrider"))))
    cells += count;
  EXPECT_EQ(cells, n * n);
  // Every row has two attackers, but for those a multiple of n/2 away, which have one.
  const Board tall = Board::box({n, n * n}).with_wrapping({true, false});
  EXPECT_EQ(rows_of(plan_rays_census(job_for(tall, Piece::parse("bishop")))),
            (CellsByAttackers{{2 * n * n - 2 * n, n * n * n}}));
}

TEST(RayTerms, LinePiecesOnACylinderHaveTheDeficitsOfItsOtherAxes) {
  testing::RandomQuestions random(28);
  for (int trial = 0; trial < 60; ++trial) {
    const int k = random.number(2, 6);
    const Board board = Board::cube(random.number(1, 9), k).with_wrapping(testing::random_wraps(random, k));
    const CensusJob job = job_for(board, Piece::parse(trial % 2 == 0 ? "bishop" : "queen"));
    SCOPED_TRACE(testing::describe(board));
    const CellsByAttackers expected = rows_of(plan_rays_census(job));
    EXPECT_EQ(rows_of(plan_series_census(job)), expected);
    if (const HistogramPlan lines = plan_lines_census(job)) {
      EXPECT_EQ(rows_of(lines), expected);
    }
    Cell cell;
    for (const Integer& side : board.sides()) cell.emplace_back(random.number(1, side.convert_to<int>()));
    EXPECT_EQ(plan_lines_map(job, {}).value().run({})(cell), plan_rays_map(job, {}).value().run({})(cell));
  }
}

TEST(RayTerms, HyperPiecesOnSomeCylindersHaveTheAttackersOfTheTorus) {
  testing::RandomQuestions random(27);
  int compared = 0;
  for (int trial = 0; trial < 60; ++trial) {
    const CensusJob job = job_for(random_box_or_cylinder(random, 3, 6),
                                  Piece::parse(trial % 2 == 0 ? "hyper-bishop" : "hyper-queen"));
    const UniformPlan plan =
        features_of(job.board).has(Feature::box) ? std::nullopt : plan_cylinder_planes(job);
    if (!plan) continue;
    EXPECT_EQ(rows_of(plan_census(job, Context().with_method("definition"))),
              (CellsByAttackers{{plan->run({}), job.board.cell_count()}}));
    ++compared;
  }
  EXPECT_GE(compared, 15);
}

Integer period_of(const char* piece, const std::vector<Integer>& shape) {
  return plan_census_period({CubeFamily().with_shape(shape), Piece::parse(piece)}, {}).value().run({});
}

/// It vanishes if the m-th moment is a polynomial, of degree k + 2m at most, on these sides.
Integer moment_difference(const char* piece, const std::vector<Integer>& shape, int m, int first,
                          const Integer& step) {
  const int order = static_cast<int>(shape.size()) + 2 * m + 1;
  Integer difference;
  for (int j = 0; j <= order; ++j) {
    std::vector<Integer> sides = shape;
    for (Integer& side : sides) side *= first + j * step;
    for (const auto& row : census(Board::box(sides), Piece::parse(piece)))
      difference += (j % 2 == 0 ? 1 : -1) * binomial(order, j) * row.cells * power(row.attackers, m);
  }
  return difference;
}

TEST(CensusPeriod, MakesTheMomentsPolynomials) {
  struct Case {
    const char* piece;
    std::vector<Integer> shape;
    int first;
  };
  for (const auto& [piece, shape, first] : {Case{"rook", {1, 2}, 1},
                                            {"queen", {1, 1}, 1},
                                            {"bishop", {3, 2}, 1},
                                            {"rider:2:2+rider:3:3", {1, 1}, 1},
                                            {"rider:3", {1, 2}, 2},
                                            {"nightrider", {1, 1}, 7},
                                            {"bishop+knight", {1, 2}, 9},
                                            {"unicorn+hyper-rook", {1, 1, 2}, 1},
                                            {"king", {1, 1, 1}, 3}}) {
    EXPECT_EQ(moment_difference(piece, shape, 4, first, period_of(piece, shape)), 0) << piece;
  }
}

TEST(CensusPeriod, IsNotMuchTooLong) {
  EXPECT_EQ(period_of("rook", {1, 1, 5}), 1);
  EXPECT_EQ(period_of("queen", std::vector<Integer>(500, 1)), 2);
  EXPECT_EQ(period_of("nightrider", {1, 1}), 120);
  for (const int divisor : {24, 40}) EXPECT_NE(moment_difference("nightrider", {1, 1}, 4, 7, divisor), 0);
  EXPECT_FALSE(plan_census_period({CubeFamily(3), Piece::parse("hyper-bishop")}, {}));
}

/// It vanishes if the sum of the squares of the attackers is a polynomial on these sides.
Integer difference_of_squares(const Family& family, const Integer& first, const Integer& step) {
  const int order = family.k + 2 * attack_dimension(family.moves, family.k) + 1;
  Integer difference;
  for (int j = 0; j <= order; ++j) {
    const CensusJob job = job_for(family.board(first + j * step), family.piece);
    for (const auto& [attackers, cells] : rows_of(plan_rays_census(job)))
      difference += (j % 2 == 0 ? 1 : -1) * binomial(order, j) * cells * attackers * attackers;
  }
  return difference;
}

TEST(CensusPeriod, HoldsForOneSidedPiecesAndCylinders) {
  const std::vector<std::pair<CubeFamily, std::string>> cases{
      {CubeFamily(2), "semi-queen"},
      {CubeFamily().with_shape({2, 1}), "ray:1:2+ray:-2:0"},
      {CubeFamily(2).with_wrapping({true, false}), "nightrider"},
      {CubeFamily().with_shape({3, 2}).with_wrapping({false, true}), "bishop+rider:2+ray:1:3"},
      {CubeFamily(3).with_wrapping({true, false, false}), "queen"},
      {CubeFamily(3).with_wrapping({true, false, false}), "unicorn+bishop"},
      {CubeFamily(3).with_wrapping({true, true, false}), "hyper-rook+ray:1:2:1+ray:1:-1:1"}};
  for (const auto& [boards, name] : cases) {
    const Family family(boards, Piece::parse(name));
    const Integer period = plan_census_period(family, {}).value().run({});
    for (int first = 1; first <= 12; ++first)
      EXPECT_EQ(difference_of_squares(family, first, period), 0) << name;
  }
  const Family wrapped(CubeFamily(2).with_wrapping({true, false}), Piece::parse("bishop"));
  EXPECT_EQ(plan_census_period(wrapped, {}).value().run({}), 2);
  EXPECT_NE(difference_of_squares(wrapped, 1, 1), 0);
  EXPECT_FALSE(plan_census_period({CubeFamily(2).as_torus(), Piece::parse("bishop")}, {}));
  EXPECT_FALSE(plan_census_period({CubeFamily(3), Piece::parse("plane:1:2")}, {}));
}

}  // namespace
}  // namespace safesquares
