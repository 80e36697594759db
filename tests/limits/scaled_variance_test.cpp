#include "limits/support.hpp"
#include "safesquares/converge.hpp"

namespace safesquares::testing {
namespace {

double gap_to_variances(const CubeFamily& family, const Piece& piece, int step, int count,
                        const Model& model = {}, int digits = 12) {
  return relative_gap(limit_scaled_variance(family, piece, digits, model).decimal,
                      extrapolate_variances(family, piece, step, step, count, model));
}

TEST(VarianceLimit, RooksHaveOneFormulaInEveryDimension) {
  for (const int k : {2, 3, 50}) {
    const ClosedForm expected =
        form(std::to_string(k) + "/3 * exp(-" + std::to_string(2 * k) + "/3) * (exp(1/3) - 4/3)");
    for (const char* name : {"line-rook", "hyper-rook"}) {
      const CubeFamily family = CubeFamily(k).with_density(fraction(1, 3));
      EXPECT_EQ(limit_scaled_variance(family, Piece::parse(name)).exact, expected);
      if (k < 50) {
        EXPECT_LT(gap_to_variances(family, Piece::parse(name), 30, 8), 1e-10);
      }
    }
  }
  EXPECT_LT(gap_to_variances(boxes({1, 2, 3}), Piece::parse("line-rook"), 20, 10), 1e-8);
  EXPECT_LT(gap_to_variances(boxes({1, 2, 3}), Piece::parse("hyper-rook"), 20, 10), 1e-10);
  EXPECT_EQ(limit_scaled_variance(CubeFamily().with_density(0), Piece::parse("queen")).exact, ClosedForm());
}

// These two were derived apart from this program.
TEST(VarianceLimit, OfTheBishopAndTheQueen) {
  EXPECT_EQ(limit_scaled_variance(CubeFamily(), Piece::parse("bishop")).exact,
            form("4/e - 16/e^2 + 36/e^3 - 58/e^4"));
  EXPECT_EQ(limit_scaled_variance(CubeFamily(), Piece::parse("queen+knight")).exact,
            form("5/2*exp(-5) - 341/18*exp(-6) + 211/2*exp(-7) - 512/9*exp(-15/2) - 191/2*exp(-8)"));
}

TEST(VarianceLimit, RandomPiecesInThePlaneAgreeWithExtrapolatedVariances) {
  Chooser choose(5);
  for (int trial = 0; trial < 8; ++trial) {
    const CubeFamily family = choose.family(2, 2, {"1", "1/2"});
    const Piece piece =
        choose.piece({{"bishop", "rider:2:2", "rider:2", "rider:2+rider:3", "rider:2:2+rider:3:3"},
                      {"", "", "rook", "knight"}});
    EXPECT_LT(gap_to_variances(family, piece, 12, 4, all_models().at(trial % 4)), 3e-3)
        << describe(family, piece);
  }
  EXPECT_LT(gap_to_variances(CubeFamily(), Piece::parse("nightrider"), 12, 5), 3e-3);
}

TEST(VarianceLimit, LinePiecesInSpaceAgreeWithExtrapolatedVariances) {
  for (const char* name : {"line-bishop", "line-queen", "unicorn"}) {
    EXPECT_LT(gap_to_variances(boxes({1, 1, 1}, "1/2"), Piece::parse(name), 4, 7), 2e-3) << name;
  }
}

TEST(VarianceLimit, RandomToriAgreeWithExtrapolatedVariances) {
  Chooser choose(6);
  for (int trial = 0; trial < 8; ++trial) {
    const CubeFamily family = choose.family(2, 3, {"1/4", "1/6"}).as_torus();
    const Piece piece = choose.piece({{"bishop", "nightrider", "rook"}, {"", "rook", "king"}});
    EXPECT_LT(gap_to_variances(family, piece, 12 * (piece.name()[0] == 'n' ? 5 : 1), 4, choose.model()), 3e-3)
        << describe(family, piece);
  }
  EXPECT_LT(gap_to_variances(boxes({2, 4}, "1/2").as_torus(), Piece::parse("rider:2:2"), 8, 6), 1e-5);
  EXPECT_LT(gap_to_variances(boxes({1, 1, 1}, "1/4").as_torus(), Piece::parse("hyper-bishop"), 8, 6), 1e-3);
}

TEST(VarianceLimit, HyperBishopsAgreeWithExtrapolatedVariances) {
  EXPECT_LT(gap_to_variances(CubeFamily(3), Piece::parse("hyper-bishop"), 2, 9, {}, 5), 1e-3);
  EXPECT_LT(gap_to_variances(boxes({1, 1, 1}, "1/2"), Piece::parse("hyper-queen"), 4, 5, {}, 5), 1e-2);
  EXPECT_LT(gap_to_variances(boxes({1, 2, 1}, "1/2"), Piece::parse("hyper-queen"), 2, 7, {}, 4), 3e-3);
}

TEST(VarianceLimit, ConvergeFollowsIt) {
  const CubeFamily family = boxes({1, 2});
  const Piece bishop = Piece::parse("bishop");
  const ClosedForm limit_form = limit_scaled_variance(family, bishop).exact.value();
  for (const ConvergenceRow& row : converge_scaled_variance(family, bishop, {1, 4, 9})) {
    const Rational scaled = 2 * row.n * variance(Board::box({row.n, 2 * row.n}), bishop, 2 * row.n);
    EXPECT_EQ(row.p, 2 * row.n);
    EXPECT_EQ(row.decimal, to_decimal(scaled, 20));
    EXPECT_EQ(row.error, to_decimal(ClosedForm(scaled) - limit_form));
  }
}

TEST(VarianceLimit, RefusesWhatIsOutOfReach) {
  EXPECT_THROW(limit_scaled_variance(CubeFamily(20), Piece::parse("bishop")), TooLargeError);
  EXPECT_THROW(limit_scaled_variance(CubeFamily(5), Piece::parse("nightrider")), TooLargeError);
  EXPECT_THROW(limit_scaled_variance(CubeFamily(4), Piece::parse("hyper-bishop")), TooLargeError);
  EXPECT_THROW(limit_scaled_variance(boxes({1, 1, 1}, "1e6"), Piece::parse("hyper-bishop")), TooLargeError);
  EXPECT_THROW(limit_scaled_variance(CubeFamily(40).with_density(fraction(1, 2)), Piece::parse("king")),
               TooLargeError);
  EXPECT_THROW(limit_scaled_variance(CubeFamily().as_torus(), Piece::parse("rider:2")), InputError);
}

}  // namespace
}  // namespace safesquares::testing
