#include <gtest/gtest.h>

#include <bit>
#include <random>

#include "base/integers.hpp"
#include "census/pairs/pair_plan.hpp"
#include "expectation/variance.hpp"
#include "safesquares/errors.hpp"
#include "safesquares/variance.hpp"
#include "support/attack_twin.hpp"
#include "support/reference.hpp"

namespace safesquares {
namespace {

/// The variance over every placement, with no census.
class VarianceOverPlacements {
 public:
  VarianceOverPlacements(const Board& board, const Piece& piece, const Model& model)
      : distinct_(model.placement() == Placement::distinct) {
    const testing::AttackTwin twin(board, piece, model.own_cell());
    for (std::int64_t cell = 0; cell < twin.size(); ++cell) {
      std::uint64_t& mask = attacked_.emplace_back();
      for (const std::int64_t other : twin.attacked_from(cell)) mask |= 1ULL << other;
    }
  }

  Rational of(int p) {
    count_ = sum_ = squares_ = 0;
    place(p, 0, 0);
    const Integer scale = count_ * std::ssize(attacked_);
    return fraction(Integer(squares_) * count_ - Integer(sum_) * sum_, scale * scale);
  }

 private:
  void place(int left, std::size_t first, std::uint64_t covered) {
    if (left == 0) {
      const std::int64_t safe = std::ssize(attacked_) - std::popcount(covered);
      ++count_;
      sum_ += safe;
      squares_ += safe * safe;
      return;
    }
    for (std::size_t cell = first; cell < attacked_.size(); ++cell)
      place(left - 1, distinct_ ? cell + 1 : 0, covered | attacked_[cell]);
  }

  bool distinct_;
  std::vector<std::uint64_t> attacked_;
  std::int64_t count_ = 0;
  std::int64_t sum_ = 0;
  std::int64_t squares_ = 0;
};

TEST(Variance, MatchesTheReferenceTable) {
  for (const auto& row : testing::reference_rows("variances.csv")) {
    SCOPED_TRACE(row.at("piece") + " k=" + row.at("k") + " n=" + row.at("n"));
    const Board board = Board::cube(Integer(row.at("n")), std::stoi(row.at("k")));
    const Piece piece = Piece::parse(row.at("piece"));
    const Integer p(row.at("p"));
    const Rational expected(row.at("exact"));
    EXPECT_EQ(variance(board, piece, p), expected);
    EXPECT_EQ(variance(board, piece, p, {}, Context().with_method("definition")), expected);
    EXPECT_EQ(variance_decimal(board, piece, p, 40), to_decimal(expected, 40));
  }
}

TEST(Variance, EqualsTheVarianceOverAllPlacementsAndKeepsItsBoundUnderEveryModel) {
  std::mt19937 random(4423);
  const std::vector<std::string> pieces{"line-rook",  "line-bishop",  "line-queen",  "hyper-rook",
                                        "king",       "hyper-bishop", "hyper-queen", "knight",
                                        "nightrider", "leaper:7",     "rook+knight", "rider:2"};
  for (int trial = 0; trial < 400; ++trial) {
    std::vector<Integer> sides(2 + random() % 2);
    for (Integer& side : sides) side = 1 + random() % (sides.size() == 2 ? 5 : 3);
    const Board board = random() % 3 == 0 ? Board::box(sides).as_torus() : Board::box(sides);
    const Piece piece = Piece::parse(pieces[random() % pieces.size()]);
    const Model model = Model()
                            .with_placement(random() % 2 == 0 ? Placement::distinct : Placement::independent)
                            .with_own_cell(random() % 2 == 0 ? OwnCell::unsafe : OwnCell::ignored);
    const auto cells = static_cast<int>(board.cell_count());
    int p = static_cast<int>(random() % 4);
    if (model.placement() == Placement::distinct) p = cells <= 12 ? trial % (cells + 1) : p;
    SCOPED_TRACE("trial " + std::to_string(trial) + ": " + piece.name() + " on " + board.str());

    const Rational expected = VarianceOverPlacements(board, piece, model).of(p);
    EXPECT_EQ(variance(board, piece, p, model), expected);
    const int digits = 1 + trial % 25;
    EXPECT_EQ(variance_decimal(board, piece, p, digits, model), to_decimal(expected, digits));
    // The martingale argument proves half the bound.
    EXPECT_LE(2 * expected, plan_variance_bound({board, piece, p, model}, {}).run({}));
  }
}

TEST(Variance, TheBoundUsesTheStrongestCell) {
  // A queen in the middle of a chessboard sees 27 cells besides her own.
  EXPECT_EQ(plan_variance_bound({Board::cube(8), Piece::parse("queen"), 8, {}}, {}).run({}),
            fraction(8 * 28 * 28, 2 * 64 * 64));
}

TEST(Variance, DecimalsSurviveCancellation) {
  // One piece leaves N - a cells safe. A king's a is a product of two independent counts, each 2 at the ends
  // of its axis and else 3.
  const Integer n = power(10, 30);
  const Rational first = fraction(3 * n - 2, n);
  const Rational second = fraction(9 * n - 10, n);
  const Rational expected = (second * second - first * first * first * first) / Rational(power(n, 4));
  EXPECT_EQ(variance(Board::cube(n), Piece::parse("king"), 1), expected);
  EXPECT_EQ(variance_decimal(Board::cube(n), Piece::parse("king"), 1, 30), to_decimal(expected, 30));
}

TEST(Variance, AnExactZeroIsZeroOnHugeBoards) {
  const Board board = Board::cube(power(10, 9));
  const Integer half = board.cell_count() / 2;
  const Piece rook = Piece::parse("rook");
  const Piece stuck = Piece::parse("leaper:1000000000");
  for (const Integer& p : {Integer(0), Integer(1), board.cell_count()})
    EXPECT_EQ(variance_decimal(board, rook, p), Decimal());
  EXPECT_EQ(variance_decimal(board.as_torus(), Piece::parse("knight"), 1), Decimal());
  EXPECT_EQ(variance_decimal(board, stuck, half), Decimal());
  const Model loose = Model().with_placement(Placement::independent).with_own_cell(OwnCell::ignored);
  EXPECT_EQ(variance_decimal(board, stuck, half, 20, loose), Decimal());
}

TEST(Variance, ATieRoundsToEven) {
  // Two independent rooks on 2 x 2 leave one cell safe a quarter of the time: the variance is 3/256.
  const Model model = Model().with_placement(Placement::independent);
  EXPECT_EQ(variance_decimal(Board::cube(2), Piece::parse("rook"), 2, 6, model).str(), "0.0117188");
}

TEST(Variance, ThePlansShapeHoldsItsHistogram) {
  for (const char* name : {"queen", "rook", "hyper-rook", "hyper-bishop", "knight", "nightrider+king"}) {
    for (const Board& board : {Board::cube(1), Board::box({7, 2, 5}), Board::cube(6, 3).as_torus()}) {
      const CensusPlan plan = plan_pair_census({board, Piece::parse(name), {}}, {});
      const HistogramBounds bounds = bounds_of(plan.run({}));
      EXPECT_LE(plan.bounds.least, bounds.least) << name;
      EXPECT_GE(plan.bounds.most, bounds.most) << name;
      EXPECT_GE(plan.bounds.entries, bounds.entries) << name;
    }
  }
}

TEST(Variance, LeapsAndOtherUnitStepsKeepALinePiecesMethodAndReach) {
  for (const char* name : {"queen", "queen+knight", "rook+king"}) {
    const CensusPlan plan = plan_pair_census({Board::cube(10'000), Piece::parse(name), {}}, {});
    EXPECT_EQ(plan.method, "trapezoids") << name;
    EXPECT_TRUE(affordable(plan.cost, Context().with_threads(1))) << name;
  }
  const Piece unicorns = Piece::parse("queen+unicorn");
  EXPECT_EQ(plan_pair_census({Board::cube(100, 3), unicorns, {}}, {}).method, "crossings");
}

TEST(Variance, RefusesWhatItCannotAnswer) {
  const Piece queen = Piece::parse("queen");
  EXPECT_THROW(variance(Board::cube(3), queen, 10), InputError);
  EXPECT_THROW(variance_decimal(Board::cube(3), queen, 1, 0), InputError);
  EXPECT_THROW(variance(Board::cube(3), queen, 1, {}, Context().with_method("near-pairs")), InputError);
  EXPECT_THROW(variance_decimal(Board::cube(power(10, 9)), queen, 1000), TooLargeError);
  EXPECT_THROW(variance(Board::cube(power(10, 400), 3), Piece::parse("hyper-bishop"), 1), TooLargeError);
  EXPECT_THROW(variance(Board::cube(power(10, 12)), Piece::parse("rook"), power(10, 12)), TooLargeError);
}

}  // namespace
}  // namespace safesquares
