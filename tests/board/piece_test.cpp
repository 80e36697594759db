#include "safesquares/piece.hpp"

#include <gtest/gtest.h>

#include "base/integers.hpp"
#include "board/attack_table.hpp"
#include "safesquares/census.hpp"
#include "safesquares/errors.hpp"
#include "safesquares/mean.hpp"
#include "support/random_questions.hpp"

namespace safesquares {
namespace {

TEST(Piece, SpellingDoesNotMatter) {
  for (const auto* text : {"line-queen", "queen", "Queens", "LINE_QUEEN", " line queens "})
    EXPECT_EQ(Piece::parse(text).name(), "line-queen");
  EXPECT_EQ(Piece::parse("Queen + unicorns").name(), "line-queen+unicorn");
  EXPECT_EQ(Piece::parse("Leaper:01:2").name(), "leaper:1:2");
}

TEST(Piece, RefusesWhatIsNoPiece) {
  for (const auto* text : {"", "prawn", "queen+", "leaper", "leaper:", "leaper:0:0", "rider:1:x", "king:1"})
    EXPECT_THROW(Piece::parse(text), InputError) << text;
  EXPECT_THROW(census(Board::cube(5), Piece::parse("unicorn")), InputError);
  EXPECT_THROW(census(Board::cube(5), Piece::parse("queen+leaper:1:1:1")), InputError);
}

TEST(Piece, AStepHasNoSigns) {
  for (const auto* text :
       {"rider:1:-1", "leaper:-1:2", "leaper: -2", "rider:-0:1", "rider:1:+1", "king+rider:-1"})
    EXPECT_THROW(Piece::parse(text), InputError) << text;
  EXPECT_EQ(Piece::parse("line-rook+rider:1:1+hyper-rook").name(), "line-rook+rider:1:1+hyper-rook");
}

TEST(Piece, DefaultCountIsTheLeastThatAPartHas) {
  const Board board = Board::cube(5, 3);
  EXPECT_EQ(Piece::parse("nightrider").default_p(board), 25);
  EXPECT_EQ(Piece::parse("queen+knight").default_p(board), 25);
  EXPECT_EQ(Piece::parse("queen+hyper-rook").default_p(board), 5);
  EXPECT_EQ(Piece::parse("king").default_p(board), std::nullopt);
  EXPECT_EQ(Piece::parse("queen").default_p(Board::box({5, 6})), std::nullopt);
}

TEST(Piece, RidersMakeUpTheQueen) {
  const Context by_definition = Context().with_method("definition");
  for (int k = 2; k <= 4; ++k) {
    for (int n = 1; n <= 6; ++n) {
      EXPECT_EQ(census(Board::cube(n, k), Piece::parse("rider:1+rider:1:1")),
                census(Board::cube(n, k), Piece::parse("line-queen"), {}, by_definition));
    }
  }
}

TEST(Piece, APredicateWindsRoundAsThePieceThatItCopies) {
  testing::RandomQuestions random(5);
  for (int trial = 0; trial < 60 && !HasFailure(); ++trial) {
    const bool flat = trial % 4 > 0;
    const Board box = flat ? Board::box({random.number(1, 5), random.number(1, 5)})
                           : Board::box({random.number(1, 2), 2, 2 * random.number(1, 2)});
    std::vector<bool> wraps(box.sides().size(), true);
    wraps.front() = trial % 3 > 0;
    const Board board = box.with_wrapping(wraps);
    const Piece piece = random.piece(board.dimension());
    const Moves moves = moves_of(piece, board.dimension());
    // No leg is over 9, and a ride closes within the sides' least common multiple, half of it each way.
    const Piece predicate = Piece::from_predicate(
        "copy", [&](auto sorted) { return contains_displacement(moves, sorted); }, flat ? 90 : 18);
    EXPECT_EQ(
        AttackTable(board, moves_of(predicate, board.dimension()), OwnCell::unsafe, {}).attacked_from(0),
        testing::AttackTwin(board, piece).attacked_from(0))
        << piece.name() << " on " << testing::describe(board);
  }
}

bool is_diagonal(std::span<const std::int64_t> sorted) { return sorted.front() == sorted.back(); }

TEST(Piece, APredicateNeedsAReachOnATorus) {
  const Board torus = Board::box({3, 5}).as_torus();
  const Piece endless = Piece::from_predicate("diagonal", is_diagonal);
  EXPECT_THROW(mean(torus, endless, 2), InputError);
  EXPECT_THROW(mean(torus, endless + Piece::from_predicate("near", is_diagonal, 1), 2), InputError);
  EXPECT_THROW(Piece::from_predicate("diagonal", is_diagonal, 0), InputError);
  EXPECT_THROW(mean(torus, Piece::from_predicate("diagonal", is_diagonal, power(10, 30)), 2), TooLargeError);
  // A diagonal passes through all 15 cells, 7 each way.
  EXPECT_EQ(mean(torus, Piece::from_predicate("diagonal", is_diagonal, 7), 2), 0);
}

TEST(Piece, AReachHoldsOnEveryBoard) {
  const Piece two_steps = Piece::from_predicate("diagonal", is_diagonal, 2);
  for (const Board& board : {Board::cube(9), Board::cube(9).as_torus(), Board::box({2, 7}).as_torus()})
    EXPECT_EQ(census(board, two_steps), census(board, Piece::parse("ferz+alfil"))) << board.str();
}

TEST(Board, ChecksItsShape) {
  EXPECT_THROW(Board::cube(0), InputError);
  EXPECT_THROW(Board::cube(3, 1), InputError);
  EXPECT_THROW(Board::box({3, -1}), InputError);
  EXPECT_THROW(Board::cube(power(10, 1000), 1000), TooLargeError);
  EXPECT_EQ(Board::cube(2, 64).cell_count(), power(2, 64));
  EXPECT_EQ(Board::box({4, 4}), Board::cube(4));
  EXPECT_NE(Board::cube(4).as_torus(), Board::cube(4));
}

TEST(Board, SortsRingsAmongEqualSidesAlone) {
  EXPECT_EQ(Board::cube(5, 3).ring_of({5, 3, 2}), (Ring{0, 1, 2}));
  EXPECT_EQ(Board::box({6, 9, 6}).ring_of({1, 5, 4}), (Ring{0, 0, 2}));
  EXPECT_EQ(Board::box({9, 6}).ring_of({1, 3}), (Ring{4, 0}));
  EXPECT_EQ(Board::box({6, 9}).centre(), (Cell{3, 5}));
}

}  // namespace
}  // namespace safesquares
