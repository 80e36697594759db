// The counts for flat pieces and planes, against the twin and against values from an independent computation.
#include <gtest/gtest.h>

#include <bitset>
#include <map>
#include <set>

#include "base/integers.hpp"
#include "board/flats.hpp"
#include "census/census_plan.hpp"
#include "census/pairs/methods.hpp"
#include "census/rooks.hpp"
#include "support/random_questions.hpp"

namespace safesquares {
namespace {

std::map<Integer, Integer> as_weights(const Histogram& histogram) {
  std::map<Integer, Integer> weights;
  for (std::size_t entry = 0; entry < histogram.size(); ++entry)
    weights[histogram.attackers[entry]] = histogram.weights[entry];
  return weights;
}

std::map<Integer, Integer> twin_census(const Board& board, const Piece& piece) {
  const testing::AttackTwin twin(board, piece);
  std::map<Integer, Integer> cells;
  for (const std::int64_t cell : twin.cells()) ++cells[twin.attackers_of(cell).size()];
  return cells;
}

Board small_board(testing::RandomQuestions& random, int k, int max_cells) {
  while (true) {
    std::vector<Integer> sides(static_cast<std::size_t>(k), random.number(1, 7));
    for (int changes = random.number(0, k); changes > 0; --changes)
      sides[static_cast<std::size_t>(random.number(0, k - 1))] = random.number(1, 7);
    if (Board::box(sides).cell_count() <= max_cells) return Board::box(sides);
  }
}

Board wrapped_at_random(testing::RandomQuestions& random, const Board& box) {
  std::vector<bool> wraps(box.sides().size());
  for (auto&& flag : wraps) flag = random.number(0, 1) == 0;
  return box.with_wrapping(wraps);
}

TEST(FlatPieces, RooksMatchTheTwinForCellsAndPairs) {
  testing::RandomQuestions random(11);
  for (int trial = 0; trial < 80; ++trial) {
    const int k = random.number(3, 7);
    const Board board = wrapped_at_random(random, small_board(random, k, 72));
    const Piece piece = Piece::parse("flat-rook:" + std::to_string(random.number(1, k - 1)));
    SCOPED_TRACE(piece.name() + " on " + testing::describe(board));
    const Model model = random.model();
    const CensusJob job({board, piece, model}, {});
    EXPECT_EQ(plan_closed_count(job)->run({}), twin_census(board, piece).begin()->first);

    const testing::AttackTwin twin(board, piece, model.own_cell());
    std::vector<std::bitset<72>> attackers;
    for (const std::int64_t cell : twin.cells()) {
      attackers.emplace_back();
      for (const std::int64_t other : twin.attackers_of(cell)) attackers.back().set(other);
    }
    std::map<std::size_t, int> unions;
    for (const auto& first : attackers) {
      for (const auto& second : attackers) ++unions[(first | second).count()];
    }
    const pairs::PairPlan plan = *pairs::plan_differing_axes(job);
    EXPECT_EQ(as_weights(plan.run({})), (std::map<Integer, Integer>(unions.begin(), unions.end())));
    EXPECT_GE(plan.entries, unions.size());
  }
}

TEST(FlatPieces, HalfOfALargeBinaryCubeIsWithinHalfItsDimension) {
  const CensusJob job({Board::cube(2, 9999), Piece::parse("flat-rook:4999"), {}}, {});
  EXPECT_EQ(plan_closed_count(job)->run({}), Integer(1) << 9998);
}

TEST(FlatPieces, BoundsHoldOnEveryBoard) {
  testing::RandomQuestions random(12);
  for (int trial = 0; trial < 150; ++trial) {
    const int k = random.number(3, 4);
    const Board board = wrapped_at_random(random, small_board(random, k, 130));
    const Piece piece = trial % 3 == 0 ? random.any_piece(k) : random.flat_piece(k);
    SCOPED_TRACE(piece.name() + " on " + testing::describe(board));
    const auto cells = twin_census(board, piece);
    const HistogramBounds bounds = census_bounds({board, piece, {}}, {});
    EXPECT_LE(bounds.least, cells.begin()->first);
    EXPECT_GE(bounds.most, cells.rbegin()->first);
    EXPECT_GE(bounds.entries + 0.5, static_cast<double>(cells.size()));
  }
}

TEST(FlatPieces, CosetsMatchTheTwinOnTori) {
  testing::RandomQuestions random(13);
  for (int trial = 0; trial < 60; ++trial) {
    const int k = random.number(3, 4);
    const Board torus = small_board(random, k, 400).as_torus();
    const Piece piece = random.flat_piece(k);
    const UniformPlan plan = plan_torus_cosets(CensusJob({torus, piece, {}}, {}));
    if (plan->cost.seconds > 1) continue;
    EXPECT_EQ(plan->run({}), testing::AttackTwin(torus, piece).attackers_of(0).size())
        << piece.name() << " on " << testing::describe(torus);
  }
}

}  // namespace
}  // namespace safesquares
