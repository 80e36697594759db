#include <gtest/gtest.h>

#include <future>

#include "base/integers.hpp"
#include "board/grid.hpp"
#include "expectation/mean.hpp"
#include "safesquares/errors.hpp"
#include "safesquares/mean.hpp"
#include "safesquares/variance.hpp"
#include "support/random_questions.hpp"
#include "support/reference.hpp"

namespace safesquares {
namespace {

/// Places the pieces in every way, and counts how often each cell stays safe.
class PlacementAverage {
 public:
  PlacementAverage(const Board& board, const Piece& piece, int p, const Model& model)
      : grid_(board),
        twin_(board, piece, model.own_cell()),
        distinct_(model.placement() == Placement::distinct),
        safe_(static_cast<std::size_t>(grid_.size())) {
    place(p, 0, std::vector<bool>(safe_.size()));
  }

  const Grid& grid() const { return grid_; }
  Rational of_cell(std::int64_t cell) const {
    return fraction(safe_[static_cast<std::size_t>(cell)], placements_);
  }

 private:
  void place(int left, std::int64_t first, const std::vector<bool>& unsafe) {
    if (left == 0) {
      ++placements_;
      for (std::size_t cell = 0; cell < safe_.size(); ++cell) safe_[cell] += unsafe[cell] ? 0 : 1;
      return;
    }
    for (std::int64_t cell = first; cell < grid().size(); ++cell) {
      std::vector<bool> marked = unsafe;
      for (const std::int64_t target : twin_.attacked_from(cell))
        marked[static_cast<std::size_t>(target)] = true;
      place(left - 1, distinct_ ? cell + 1 : 0, marked);
    }
  }

  Grid grid_;
  testing::AttackTwin twin_;
  bool distinct_;
  std::vector<std::int64_t> safe_;
  std::int64_t placements_ = 0;
};

TEST(Mean, MatchesTheReference) {
  for (const auto& row : testing::reference_rows("means.csv")) {
    const Board board = Board::cube(Integer(row.at("n")), std::stoi(row.at("k")));
    const Piece piece = Piece::parse(row.at("piece"));
    const Integer p(row.at("p"));
    const Rational exact = mean(board, piece, p);
    EXPECT_EQ(to_text(exact, {}), row.at("exact")) << piece.name() << " on " << board.str();
    EXPECT_EQ(mean_decimal(board, piece, p, 40), to_decimal(exact, 40));
  }
  EXPECT_EQ(mean(Board::cube(8), Piece::parse("queen"), 8), fraction(2409211, 122949038));
}

TEST(Mean, IsTheAverageOverEveryPlacement) {
  testing::RandomQuestions random(3);
  for (int trial = 0; trial < 150 && !HasFailure(); ++trial) {
    const Board board = random.board(18);
    const Piece piece = random.piece(board.dimension());
    const Model model = random.model();
    const int p = random.number(0, std::min(3, static_cast<int>(board.cell_count())));
    SCOPED_TRACE(std::to_string(p) + " of " + piece.name() + " on " + board.str());
    const PlacementAverage average(board, piece, p, model);
    Rational total;
    for (std::int64_t cell = 0; cell < average.grid().size(); ++cell) {
      EXPECT_EQ(safe_probability(board, piece, average.grid().cell_at(cell), p, model),
                average.of_cell(cell));
      total += average.of_cell(cell);
    }
    EXPECT_EQ(mean(board, piece, p, model), total / board.cell_count());
  }
}

TEST(Mean, EveryRouteGivesTheDefinitionsDigits) {
  testing::RandomQuestions random(4);
  for (int trial = 0; trial < 400 && !HasFailure(); ++trial) {
    const Board board = random.board(500);
    const Piece piece = random.piece(board.dimension());
    const Model model = random.model();
    const int p = random.number(0, static_cast<int>(board.cell_count())) / random.number(1, 30);
    const int digits = random.number(1, 60);
    SCOPED_TRACE(std::to_string(p) + " of " + piece.name() + " on " + board.str());
    const Rational expected = mean(board, piece, p, model, Context().with_method("definition"));
    EXPECT_EQ(mean(board, piece, p, model), expected);
    EXPECT_EQ(mean_decimal(board, piece, p, digits, model), to_decimal(expected, digits));
  }
}

TEST(Mean, SettlesTiesAndZerosExactly) {
  const Piece rook = Piece::parse("rook");
  // (19/20)^2 = 0.9025, and (3/4)^2 = 0.5625.
  EXPECT_EQ(mean_decimal(Board::cube(20), rook, 1, 3).str(), "0.902");
  EXPECT_EQ(mean_decimal(Board::cube(20), rook, 1, 6).str(), "0.902500");
  EXPECT_EQ(mean_decimal(Board::cube(4), rook, 1, 3).str(), "0.562");
  // (1 - 10^-30)^2 ends at its sixtieth digit.
  EXPECT_EQ(mean_decimal(Board::cube(power(10, 30)), rook, 1, 60).str(),
            "0." + std::string(29, '9') + '8' + std::string(29, '0') + '1');
  const Integer n = power(10, 12);
  EXPECT_EQ(mean_decimal(Board::cube(n), rook, (n - 1) * (n - 1) + 1).str(), "0");
}

// From the examples of TopCoder's "TheKnights": cells covered by two leapers.
TEST(Mean, MatchesTheKnights) {
  const auto covered = [](int n, const char* piece) {
    return (1 - mean(Board::cube(n), Piece::parse(piece), 2)) * n * n;
  };
  EXPECT_EQ(covered(3, "leaper:2:1"), fraction(44, 9));
  EXPECT_EQ(covered(47, "leaper:7:74"), 2);
  EXPECT_EQ(to_decimal(covered(9999, "leaper:999:99"), 14).str(), "16.258851031913");
}

TEST(Mean, ThreadsAtDifferentPrecisionsDoNotDisturbEachOther) {
  const Board board = Board::cube(3000, 3);
  const Piece piece = Piece::parse("line-queen");
  const Integer p = *piece.default_p(board);
  const Rational exact = mean(board, piece, p, {}, Context().with_threads(1));
  EXPECT_EQ(mean(board, piece, p), exact);
  const auto agrees = [&](int digits) {
    const Decimal expected = to_decimal(exact, digits);
    return std::ranges::all_of(std::array{"auto", "series", "auto", "series"}, [&](const char* method) {
      return mean_decimal(board, piece, p, digits, {}, Context().with_method(method)) == expected;
    });
  };
  std::vector<std::future<bool>> runs;
  for (const int digits : {3, 17, 60, 200, 1000})
    runs.push_back(std::async(std::launch::async, agrees, digits));
  for (auto& run : runs) EXPECT_TRUE(run.get());
}

TEST(Mean, CostFollowsThePieceOnLongBoxes) {
  const Integer n = power(10, 15);
  const Board box = Board::box({3, n});
  EXPECT_EQ(mean(box, Piece::parse("rook"), 1), fraction(2 * (n - 1), 3 * n));
  EXPECT_EQ(mean(box.as_torus(), Piece::parse("rook"), 1), fraction(2 * (n - 1), 3 * n));
  // The diagonals hold 4 (n - 1) pairs one row apart, and 2 (n - 2) two rows apart.
  EXPECT_EQ(mean(box, Piece::parse("queen"), 1),
            fraction(2 * (n - 1), 3 * n) - fraction(2 * (6 * n - 8), 9 * n * n));
}

TEST(Mean, EmptyAndFullBoardsNeedNoCensus) {
  const Board board = Board::cube(power(10, 18), 5);
  const Piece piece = Piece::parse("hyper-queen");
  EXPECT_EQ(mean(board, piece, 0), 1);
  EXPECT_EQ(mean(board, piece, board.cell_count()), 0);
  EXPECT_EQ(mean_decimal(board, piece, board.cell_count()).str(), "0");
  EXPECT_EQ(variance(board, piece, 0), 0);
}

TEST(Mean, RefusesAValueBelowEveryInterval) {
  for (const Integer& n : {power(10, 18), power(10, 19)})
    EXPECT_THROW(mean_decimal(Board::cube(n, 3), Piece::parse("bishop"), n * n * n / 2), TooLargeError);
}

TEST(Mean, ThrowsTypedErrors) {
  const Piece queen = Piece::parse("queen");
  EXPECT_THROW(mean(Board::cube(3), queen, 10), InputError);
  EXPECT_THROW(mean(Board::cube(3), queen, -1), InputError);
  EXPECT_THROW(mean_decimal(Board::cube(3), queen, 1, 0), InputError);
  EXPECT_THROW(mean(Board::cube(power(10, 15)), queen, power(10, 15)), TooLargeError);
  EXPECT_THROW(mean(Board::cube(3), queen, power(10, 30), Model().with_placement(Placement::independent)),
               TooLargeError);
  std::stop_source stop;
  stop.request_stop();
  EXPECT_THROW(mean(Board::cube(100'000), queen, 100'000, {}, Context().with_stop_token(stop.get_token())),
               Interrupted);
}

TEST(Mean, AForcedCensusStillLeavesDecimalsToTheIntervals) {
  const Problem queens(Board::cube(1'000'000), Piece::parse("queen"), 1'000'000, Model());
  const Context series = Context().with_method("series");
  EXPECT_LT(plan_mean(queens, {}, series).cost.seconds,
            plan_mean(queens, {.exact = true}, series).cost.seconds / 5);
}

}  // namespace
}  // namespace safesquares
