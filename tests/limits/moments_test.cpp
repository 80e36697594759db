#include <algorithm>
#include <random>

#include "census/line_moments.hpp"
#include "expectation/mean_methods.hpp"
#include "limits/support.hpp"
#include "safesquares/census.hpp"

namespace safesquares::testing {
namespace {

std::optional<Real> by_moments(const Board& board, const Piece& piece, const Integer& p,
                               const Model& model = {}) {
  const auto plan =
      plan_moments_mean(MeanJob({board, piece, p, model}, {.digits = 50}, {}), /*seconds_to_beat=*/1e9, {});
  return plan ? std::optional(plan->run(Context())) : std::nullopt;
}

void expect_tight_enclosures(const Real& real, const Rational& exact) {
  // At a low precision the truncation bounds, not the guard bits, must keep the enclosure true.
  for (const Precision precision : {2, 20, 150}) {
    const Interval found = real.enclose(precision);
    EXPECT_TRUE(found.contains(exact)) << precision;
    if (exact == 0) continue;
    const Interval gap = abs(found / Interval(exact, ample_bits) - Interval(Integer(1), ample_bits));
    EXPECT_LT(mpfr_get_d(gap.upper(), MPFR_RNDU), std::ldexp(4, -static_cast<int>(precision)));
  }
}

TEST(Moments, MatchTheDefinition) {
  const Context context = Context().with_method("definition");
  const Interval tilt(fraction(7, 3), 200);
  for (int k = 2; k <= 4; ++k) {
    for (int n = 3; n <= 6; ++n) {
      const Board board = Board::cube(n, k);
      const Census counts = census(board, Piece::parse("line-queen"), {}, context);
      const CentreAttackers centre = centre_attackers({true, true}, k, n % 2 == 0);
      ASSERT_EQ(counts.back().attackers, centre.slope * n + centre.offset);
      const std::vector<Interval> moments = deficit_moments(n, k, tilt, 3, context);
      for (std::size_t j = 0; j <= 3; ++j) {
        Interval sum(200);
        for (const auto& [attackers, cells] : counts) {
          const Interval u(fraction(counts.back().attackers - attackers, corner_deficit(n, k)), 200);
          sum += (pow(u, j) * exp(tilt * u)) *= cells;
        }
        EXPECT_LT(relative_gap(moments[j], sum /= board.cell_count()), 1e-55) << k << " " << n << " " << j;
      }
    }
  }
}

TEST(Moments, EncloseTheExactMeanTightly) {
  std::mt19937 random(5);
  const std::array names{"line-rook", "line-bishop", "line-bishop", "line-queen", "hyper-rook"};
  int applied = 0;
  for (int trial = 0; trial < 150; ++trial) {
    const int k = 2 + static_cast<int>(random() % 4);
    const Integer n = 1 + random() % 40;
    const Piece piece = Piece::parse(names.at(random() % names.size()));
    const Model model = all_models().at(random() % 4);
    const Board board = trial % 7 == 0 ? Board::cube(n, k).as_torus() : Board::cube(n, k);
    // Under independent placement the fraction's length grows with p.
    const Integer most = model.placement() == Placement::distinct ? board.cell_count() : Integer(3000);
    const Integer p = std::min<Integer>(*piece.default_p(board) * (random() % 12) / 4, most);
    const std::optional<Real> real = by_moments(board, piece, p, model);
    if (!real) continue;
    ++applied;
    SCOPED_TRACE(piece.name() + " k=" + std::to_string(k) + " n=" + n.str() + " p=" + p.str());
    expect_tight_enclosures(*real, mean(board, piece, p, model));
  }
  EXPECT_GT(applied, 100);
}

TEST(Moments, EncloseTheExactMeanOfRidersOnBoxes) {
  std::mt19937 random(6);
  const std::array names{"bishop", "queen+knight", "nightrider", "rider:2+rider:3+king",
                         "rider:1:3+rider:2:2"};
  int applied = 0;
  for (int trial = 0; trial < 20; ++trial) {
    std::vector<Integer> sides(trial % 10 == 0 ? 3 : 2);
    for (Integer& side : sides) side = 20 + random() % 50;
    const Board board = Board::box(sides);
    const Piece piece =
        Piece::parse(sides.size() == 3 ? "amazon+unicorn" : names.at(random() % names.size()));
    const Model model = all_models().at(random() % 4);
    const Integer p = 1 + random() % (trial % 3 == 0 ? 3 : 300);
    const std::optional<Real> real =
        p < board.cell_count() ? by_moments(board, piece, p, model) : std::nullopt;
    if (!real) continue;
    ++applied;
    SCOPED_TRACE(piece.name() + " on " + board.str() + " p=" + p.str());
    expect_tight_enclosures(*real, mean(board, piece, p, model, Context().with_method("rays")));
  }
  EXPECT_GT(applied, 15);
}

TEST(Moments, OfRidersTendToTheLimit) {
  const Integer n = power(10, 45) + 7;
  for (const auto& [name, shape] : {std::pair<const char*, std::vector<Integer>>{"nightrider", {1, 1, 1}},
                                    {"queen+knight", {1, 2}},
                                    {"queen+unicorn", {1, 2, 3}}}) {
    const CubeFamily family = CubeFamily().with_shape(shape);
    const Piece piece = Piece::parse(name);
    EXPECT_EQ(mean_decimal(family.board(n), piece, family.piece_count(piece, n), 35),
              limit(family, piece, 35).decimal);
  }
}

// At so many digits the cones are chosen over the rings.
TEST(Moments, GiveManyDigits) {
  const Board board = Board::cube(20'001);
  const Piece queen = Piece::parse("queen");
  EXPECT_EQ(mean_decimal(board, queen, 20'001, 300, {}, Context().with_method("moments")),
            to_decimal(mean(board, queen, 20'001), 300));
}

TEST(Moments, ReachHugeBoards) {
  const Integer n = power(10, 18);
  EXPECT_EQ(mean_decimal(Board::cube(n, 3), Piece::parse("line-bishop"), n * n, 50).str(),
            "0.020929287028737792819322291089981756766066829651304");
}

TEST(Moments, AgreeWithTheExpansionOnHugeBoards) {
  const Integer n = power(10, 30) + 1;
  const CubeFamily family = CubeFamily(7).with_density(fraction(2, 3));
  const Piece piece = Piece::parse("line-queen");
  for (const Model& model : all_models()) {
    Interval sum(ample_bits);
    for (const auto& [order, n_class, coefficient] : expansion(family, piece, 8, model)) {
      if (n_class.contains(n)) sum += enclose(coefficient, ample_bits) /= power(n, order);
    }
    const Real real = by_moments(family.board(n), piece, family.piece_count(piece, n), model).value();
    EXPECT_LT(relative_gap(real.enclose(ample_bits), sum), 1e-255);
  }
}

TEST(Moments, DeclineOtherQuestions) {
  EXPECT_FALSE(by_moments(Board::box({30, 40}).as_torus(), Piece::parse("bishop"), 5));
  EXPECT_FALSE(by_moments(Board::cube(30, 3), Piece::parse("hyper-bishop"), 5));
  EXPECT_FALSE(by_moments(Board::cube(30, 2), Piece::parse("bishop"), 850));
}

}  // namespace
}  // namespace safesquares::testing
