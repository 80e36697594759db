// The limits of pieces without symmetry, and on cylinders.
#include "expectation/mean.hpp"
#include "limits/limit_plan.hpp"
#include "limits/support.hpp"
#include "safesquares/converge.hpp"

namespace safesquares::testing {
namespace {

ClosedForm exact_limit(const CubeFamily& family, const std::string& piece, const Context& context = {}) {
  return limit(family, Piece::parse(piece), {}, {}, context).exact.value();
}

CubeFamily any_wrapping(Chooser& choose, const CubeFamily& family) {
  std::vector<bool> wraps(family.shape().size());
  for (auto&& flag : wraps) flag = choose.among<int>({0, 0, 1}) == 1;
  return family.with_wrapping(wraps);
}

// The values come from an independent integration.
TEST(AnyRiderLimit, HasTheReferenceValues) {
  EXPECT_EQ(exact_limit(CubeFamily(), "semi-queen"), form("2/e^2 - 4/e^3"));
  EXPECT_EQ(exact_limit(CubeFamily(), "ray:0:1"), form("1 - 1/e"));
  EXPECT_EQ(exact_limit(CubeFamily().with_wrapping({true, false}), "bishop"), form("e^-2"));
}

TEST(AnyRiderLimit, RandomPiecesAgreeWithExtrapolatedMeans) {
  Chooser choose(1);
  for (int trial = 0; trial < 24; ++trial) {
    const CubeFamily family = any_wrapping(choose, choose.family(2, 2, {"1", "1/2"}));
    const Piece piece =
        choose.piece({{"ray:1:-2", "line:2:1", "ray:-1", "ray:0:1", "ray:-2:-2", "nightrider"},
                      {"", "ray:1:1", "ray:1:-1", "bishop", "rook", "pawn"}});
    const Model model = choose.model();
    const Value value = plan_limit({family, piece, model}, {.n_class = {0, 60}}, {}, {}).run({});
    EXPECT_LT(relative_gap(value.decimal(10, {}), extrapolate_means(family, piece, 120, 120, 3, model)), 1e-4)
        << describe(family, piece);
  }
  const CubeFamily tube = CubeFamily(3).with_wrapping({false, true, false});
  for (const Piece& piece : {Piece::parse("unicorn+ray:1:0:-1"), Piece::parse("queen")})
    EXPECT_LT(relative_gap(limit(tube, piece).decimal, extrapolate_means(tube, piece, 6, 2, 6)), 2e-3)
        << piece.name();
}

TEST(AnyRiderLimit, OneSimplexAgreesWithTheCutChamberOnCylinders) {
  Chooser choose(2);
  for (int trial = 0; trial < 12; ++trial) {
    const CubeFamily family = any_wrapping(choose, CubeFamily(choose.among<int>({3, 4, 5})));
    const std::string piece = choose.piece({{"bishop", "unicorn"}, {"", "rook", "rider:1:1:1"}}).name();
    EXPECT_EQ(exact_limit(family, piece), exact_limit(family, piece, Context().with_method("definition")))
        << describe(family, Piece::parse(piece));
  }
}

TEST(AnyRiderLimit, RandomPiecesAgreeWithExtrapolatedVariances) {
  Chooser choose(3);
  for (int trial = 0; trial < 16; ++trial) {
    const CubeFamily family = any_wrapping(choose, CubeFamily());
    const Piece piece =
        choose.piece({{"ray:1:-1", "line:1:1", "ray:-1", "ray:0:2", "ray:2:2+ray:-1:-1", "bishop"},
                      {"", "ray:-1:1", "ray:2", "rook"}});
    const Model model = choose.model();
    const Value value =
        plan_limit({family, piece, model}, {.of = LimitOf::variance, .n_class = {0, 4}}, {}, {}).run({});
    EXPECT_LT(relative_gap(value.decimal(10, {}), extrapolate_variances(family, piece, 8, 4, 5, model)), 2e-3)
        << describe(family, piece);
  }
}

TEST(AnyRiderLimit, LeapersAgreeWithExtrapolatedValues) {
  const CubeFamily family = boxes({1, 1}, "1/4");
  for (const char* name : {"pawn", "step:2:-1+wazir", "step:1+step:2+step:3"}) {
    for (const Model& model : all_models()) {
      const Piece piece = Piece::parse(name);
      const CubeFamily tube = family.with_wrapping({false, true});
      EXPECT_LT(
          relative_gap(limit(tube, piece, {}, model).decimal, extrapolate_means(tube, piece, 8, 2, 8, model)),
          1e-5)
          << name;
      EXPECT_LT(relative_gap(limit_scaled_variance(tube, piece, {}, model).decimal,
                             extrapolate_variances(family.as_torus(), piece, 8, 2, 8, model)),
                1e-3)
          << name;
    }
  }
}

TEST(AnyRiderLimit, ArmiesAgreeWithExtrapolatedMeans) {
  for (const std::vector<bool>& wraps : {std::vector{false, false}, {true, false}, {false, true}}) {
    const CubeFamily family = CubeFamily().with_wrapping(wraps);
    const Piece first = Piece::parse("semi-queen");
    const Piece second = Piece::parse("ray:1:-1+ray:1");
    const auto mean_at_side = [&](int n) {
      const Problem problem(family.board(n), {{first, n}, {second, n / 2}}, {});
      return value_of(plan_mean(problem, {}, {}).run({}).decimal(30, {}).str());
    };
    const Value value =
        plan_army_limit({{{family, first}, "n"}, {{family, second}, "n/2"}}, false, {}, {}, {}).run({});
    EXPECT_LT(relative_gap(value.decimal(10, {}), extrapolate(mean_at_side, 6, 2, 5)), 1e-3);
  }
  // At the height u, the nearest piece below is harmless with the chance (1 + exp(-u))/2, and likewise above.
  const Family up(CubeFamily(), Piece::parse("ray:0:1"));
  const Family down(CubeFamily(), Piece::parse("ray:0:-1"));
  EXPECT_EQ(plan_army_limit({{up, "n/2"}, {down, "n/2"}}, true, {}, {}, {}).run({}).closed_form(),
            form("(3 - 1/e)/4"));
  // The cell itself and one diagonal neighbour must be free of both kinds, and the other four cells of one.
  const Family pawns(CubeFamily(), Piece::parse("step:1:1+step:0:1"));
  const Family ferzes(CubeFamily(), Piece::parse("ferz"));
  EXPECT_EQ(plan_army_limit({{pawns, "n^2/2"}, {ferzes, "n^2/4"}}, false, {}, {}, {}).run({}).closed_form(),
            form("(1/4)^2 * (1/2) * (3/4)^3"));
}

TEST(AnyRiderLimit, ALineThatClosesMayHaveNone) {
  const CubeFamily tube = CubeFamily().with_wrapping({true, false});
  EXPECT_TRUE(
      mentions(message_of<InputError>([&] { exact_limit(tube, "ray:2"); }), "no limit on a cylinder"));
  EXPECT_EQ(exact_limit(tube, "ray:0:2"), form("2 - 2*exp(-1/2)"));
}

// A cell at the height t has tn attackers, so the limit is the integral of exp(-t) from 0 to 1.
TEST(AnyRiderLimit, IgnoresTheAxesAlongWhichNoRayMoves) {
  EXPECT_EQ(limit(CubeFamily(400), Piece::parse("ray:0:0:1"), 10).decimal.str(), "0.6321205588");
}

}  // namespace
}  // namespace safesquares::testing
