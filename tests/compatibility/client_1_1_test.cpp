// A program written against release 1.1.0, which uses the public names that it added. It must compile and
// pass unchanged with every later release.
#include <gtest/gtest.h>

#include <cstdint>
#include <span>
#include <vector>

#include "safesquares/safesquares.hpp"

namespace release_1_1 {
namespace {

using safesquares::Board;
using safesquares::Cell;
using safesquares::Piece;
namespace ss = safesquares;

TEST(Release11Client, Searches) {
  const Piece queen = Piece::parse("queen");
  const ss::SearchOptions fewest{.goal = ss::SearchGoal::dominating,
                                 .pieces = ss::PieceCount::optimum,
                                 .wants = {.placements = true, .classes = false, .witness = true},
                                 .time_limit = 600};
  const ss::SearchOutcome found = ss::search_placements(Board::cube(5), queen, fewest);
  EXPECT_TRUE(found.proven && found.p == 3 && found.lower == 3 && found.upper == 3 && found.safe == 0);
  EXPECT_TRUE(found.placements == 186 && !found.classes);
  EXPECT_EQ(ss::judge_placement(Board::cube(5), queen, found.witness.value_or(std::vector<Cell>())).safe, 0);
  EXPECT_TRUE(ss::SearchInterrupted::with_outcome(found).outcome().upper == 3);
  EXPECT_TRUE(ss::search_placements(Board::cube(2), queen, {.pieces = ss::PieceCount::any}).placements == 5);

  std::vector<std::vector<Cell>> listed;
  ss::list_placements(Board::cube(4), queen, {.p = 4}, ss::Listing::classes,
                      [&](const std::vector<Cell>& cells) { listed.push_back(cells); });
  ASSERT_EQ(listed.size(), 1U);
  EXPECT_TRUE(ss::judge_placement(Board::cube(4), queen, listed[0]) == (ss::PlacementVerdict{0, true}));
}

TEST(Release11Client, Samples) {
  const Piece rook = Piece::parse("rook");
  EXPECT_EQ(ss::simulate_samples(Board::cube(4), rook, 1, 3, 7), (std::vector<std::int64_t>{9, 9, 9}));
  EXPECT_FALSE(ss::simulate_shape(Board::cube(4), rook, 1));
  const ss::SampleShape shape = ss::simulate_shape(Board::cube(4), rook, 3).value_or(ss::SampleShape());
  EXPECT_GE(shape.kurtosis, 1 + shape.skewness * shape.skewness);
  EXPECT_TRUE(shape.skewness_error > 0 && shape.kurtosis_error > 0);
}

TEST(Release11Client, Puzzles) {
  const Piece knight = Piece::parse("knight");
  EXPECT_TRUE(ss::count_tours(Board::cube(5), knight, {.open = true}) == (ss::TourCount{864, 1728}));
  EXPECT_EQ(ss::count_tours(Board::cube(5), knight, {.from = Cell{3, 3}}).tours, 64);
  EXPECT_TRUE(ss::find_tour(Board::cube(6), knight, {.without = {{1, 1}}}).empty());

  const ss::Tiles dominoes = ss::Tiles::parse("domino");
  EXPECT_TRUE(dominoes == (ss::Tiles{.cells = 2, .repeat = true}) && dominoes.name() == "domino");
  EXPECT_EQ(ss::free_polyominoes(5).size(), 12U);
  EXPECT_EQ(ss::count_tilings(Board::cube(8), dominoes), 12988816);
  EXPECT_EQ(ss::count_tiling_classes(Board::cube(2), dominoes), 1);
  EXPECT_FALSE(ss::find_tiling(Board::cube(8), dominoes, {{1, 1}, {8, 8}}));
  EXPECT_TRUE(ss::count_rectangles(Board::cube(8)) == (ss::RectangleCount{204, 1296}));
}

TEST(Release11Client, LimitsAndFormulas) {
  const Piece bishop = Piece::parse("bishop");
  const Piece rook = Piece::parse("rook");
  const ss::CubeFamily oblongs = ss::CubeFamily().with_shape({1, 2});
  EXPECT_TRUE(oblongs.shape().size() == 2 && oblongs.board(3) == Board::box({3, 6}));
  EXPECT_EQ(ss::limit(oblongs, bishop, 4).decimal.str(), "0.1987");
  EXPECT_EQ(ss::limit_scaled_variance(ss::CubeFamily(), bishop, 3).decimal.str(), "0.0362");
  EXPECT_EQ(ss::converge_scaled_variance(ss::CubeFamily(), rook, {3}, 3).at(0).decimal.str(), "0.00907");

  const std::vector<ss::FormulaRow> rows = ss::formula("peaceful", Piece::parse("queen"), {.k = 2, .p = 2});
  ASSERT_EQ(rows.size(), 1U);
  EXPECT_TRUE(rows[0].at(8) == 1288 && rows[0].from == 1 && rows[0].n_class == ss::ResidueClass());
  EXPECT_TRUE(rows[0].numerator.size() == 5 && rows[0].denominator.size() == 1);
  EXPECT_EQ(ss::formula("attackers", rook, {.torus = true, .cell = {1, 1}}).at(0).text, "2*n - 1");
  EXPECT_EQ(ss::formula_in_d("limit", ss::CubeFamily(), rook), "exp(-2*d)");
}

TEST(Release11Client, TablesAndClaims) {
  const Piece own = Piece::from_predicate("own", [](std::span<const std::int64_t> to) { return to[0] == 0; });
  const ss::Table table = ss::tabulate(ss::Request("mean").add_piece(own).set("n", "3").set("p", "3"));
  EXPECT_TRUE(table.at(0, "exact").rational() == ss::Rational(1) / 21);
  EXPECT_NE(table.at(0, "decimal").rounded(), nullptr);
  EXPECT_TRUE(ss::Field::formula("2*n").is_formula());

  const ss::CheckOptions options{.tolerance = ss::Rational(1) / 100, .set = {{"piece", "rook"}}};
  const auto [line, claim, verdict, computed] = ss::check_with("n,value\n3,0.04790\n", options).at(0);
  EXPECT_TRUE(line == 2 && verdict == ss::ClaimVerdict::holds && !claim.empty() && !computed.empty());
  const ss::CheckOptions queens{.set = {{"quantity", "peaceful"}, {"piece", "queen"}}};
  EXPECT_EQ(ss::check_file_with("tests/compatibility/1.1.0/files/queens.bfile", queens).size(), 8U);
}

}  // namespace
}  // namespace release_1_1
