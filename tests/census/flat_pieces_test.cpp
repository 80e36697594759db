// The counts for flat pieces and planes, against the twin and against values from an independent computation.
#include <gtest/gtest.h>

#include <bitset>
#include <map>
#include <utility>

#include "base/integers.hpp"
#include "board/flats.hpp"
#include "board/grid.hpp"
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

Cell random_cell(testing::RandomQuestions& random, const Board& board) {
  Cell cell;
  for (const Integer& side : board.sides()) cell.emplace_back(random.number(1, side.convert_to<int>()));
  return cell;
}

void expect_twin_counts(const Board& board, const Piece& piece, const Cell& cell,
                        HistogramPlan (*plan_whole)(const CensusJob&),
                        MapPlan (*plan_map)(const CensusJob&, const MapUse&)) {
  SCOPED_TRACE(piece.name() + " on " + testing::describe(board));
  const CensusJob job({board, piece, {}}, {});
  EXPECT_EQ(as_weights(plan_whole(job).value().run({})), twin_census(board, piece));
  EXPECT_EQ(plan_map(job, {cell}).value().run({})(cell),
            testing::AttackTwin(board, piece).attackers_of(Grid(board).index_of(cell)).size());
}

TEST(FlatPieces, FacesMatchTheTwin) {
  testing::RandomQuestions random(14);
  for (int trial = 0; trial < 50; ++trial) {
    const int k = random.number(4, 6);
    const Board box = small_board(random, k, 260);
    const int m = random.number(2, k - 2);
    const int rook = random.number(0, m);
    const Piece piece = Piece::parse("flat-bishop:" + std::to_string(m) +
                                     (rook > 0 ? "+flat-rook:" + std::to_string(rook) : ""));
    expect_twin_counts(box, piece, random_cell(random, box), plan_faces_census, plan_faces_map);
  }
}

TEST(FlatPieces, PrefixSumsMatchTheTwinOnBoxes) {
  testing::RandomQuestions random(15);
  for (int trial = 0; trial < 100; ++trial) {
    const int k = random.number(3, 5);
    const Board box = small_board(random, k, k == 5 ? 100 : 220);
    const Piece piece = random.flat_piece(k);
    if (moves_of(piece, k).features().has(Feature::oriented_moves)) continue;
    expect_twin_counts(box, piece, random_cell(random, box), plan_prefix_census, plan_prefix_map);
  }
}

TEST(FlatPieces, PrefixSumsMatchTheTwinForHyperPiecesOnCylinders) {
  testing::RandomQuestions random(16);
  for (int trial = 0; trial < 100; ++trial) {
    const Board board = wrapped_at_random(random, small_board(random, random.number(3, 4), 260));
    const Piece piece = Piece::parse(trial % 2 == 0 ? "hyper-bishop" : "hyper-queen");
    expect_twin_counts(board, piece, random_cell(random, board), plan_prefix_census, plan_prefix_map);
  }
}

TEST(FlatPieces, EachFlatIsListedOnceAndTheyHoldTheMoves) {
  const std::vector<FlatOrbit> orbits{{{1}, 2},    {{1}, 3},       {{1, 1, 1}, 2},   {{1, 1}, 3},
                                      {{1, 2}, 3}, {{1, 1, 2}, 3}, {{1, 1, 1, 1}, 3}};
  for (const FlatOrbit& orbit : orbits) {
    std::vector<SingleFlat> flats;
    for_each_flat(orbit, 4, [&](const SingleFlat& flat) { flats.push_back(flat); });
    EXPECT_EQ(count_flats(orbit, 4), flats.size());
    const Grid grid(Board::cube(5, 4));
    Point move(4);
    while (grid.advance(move)) {
      const auto holds = [&](const SingleFlat& flat) {
        Point rest = move;
        Integer sum;
        for (std::size_t index = 0; index < flat.axes.size(); ++index)
          sum += flat.normal[index] * std::exchange(rest[flat.axes[index]], 0);
        return sum == 0 && rest == Point(4);
      };
      Point sorted = move;
      std::ranges::sort(sorted);
      EXPECT_EQ(lies_in_flat(orbit, sorted), std::ranges::any_of(flats, holds));
      EXPECT_EQ(wraps_into_flat(orbit, move, Point(4)), std::ranges::any_of(flats, holds));
    }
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
