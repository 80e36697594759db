// Every method for limits answers as the twin's attacks predict.
#include "limits/limit_plan.hpp"
#include "limits/support.hpp"
#include "support/random_questions.hpp"

namespace safesquares::testing {
namespace {

/// The mean number of pieces that attack a cell of the square of side n, at density 1.
double mean_attacking_pieces(const Family& family, std::int64_t n) {
  const AttackTwin twin(family.board(n), family.piece, family.model.own_cell());
  // On a box, a move from the corner stands for its reflections, from each cell that has room for it.
  const auto starts = [&](std::int64_t length) {
    return family.is_torus() || length == 0 ? n : 2 * (n - length);
  };
  std::int64_t pairs = 0;
  for (const std::int64_t cell : twin.attacked_from(0)) pairs += starts(cell / n) * starts(cell % n);
  return static_cast<double>(pairs) * approximate(family.with_density(1).piece_count(n)) / std::pow(n, 4);
}

// To first order in d, a cell is unsafe with the mean number of pieces that attack it.
TEST(LimitMethods, FollowTheTwinsAttacksAtALowDensity) {
  RandomQuestions random(1);
  const Rational d = fraction(1, 1'000'000);
  for (int trial = 0; trial < 8; ++trial) {
    const CubeFamily squares = CubeFamily().with_density(d);
    const Family family(trial % 3 == 0 ? squares.as_torus() : squares, random.piece(2), random.model());
    const Value value = plan_limit(family, {.n_class = {0, 36}}, {}, {}).run({});
    const double slope = value.affine(-1 / d, 1 / d).decimal(6, {}).to_double();
    const double twin = 2 * mean_attacking_pieces(family, 144) - mean_attacking_pieces(family, 72);
    EXPECT_NEAR(slope / twin, 1, 0.02) << describe(family.boards, family.piece);
  }
}

}  // namespace
}  // namespace safesquares::testing
