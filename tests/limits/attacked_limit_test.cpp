// The limits, bounds and expansions of the proportion of cells that exactly j pieces attack.
#include <gtest/gtest.h>

#include "expectation/mean.hpp"
#include "limits/convergence.hpp"
#include "limits/cubature/hyper_limit.hpp"
#include "limits/expansion/expansion.hpp"
#include "limits/limit_bounds.hpp"
#include "limits/support.hpp"
#include "support/refusal.hpp"
#include "support/verdicts.hpp"

namespace safesquares::testing {
namespace {

Value attacked_limit(const Family& family, const Integer& j, int digits = 20) {
  return plan_limit(family, {.n_class = {0, 60}, .attacked = j}, {.exact = true, .digits = digits}, {})
      .run({});
}

Interval attacked_share(const Problem& problem, int j, int digits = 30) {
  return {value_of(plan_mean(problem, {.digits = digits}, {}, j).run({}).decimal(digits, {}).str()),
          ample_bits};
}

Interval attacked_share(const Family& family, const Integer& n, int j, int digits = 30) {
  return attacked_share(family.problem(n, family.piece_count(n)), j, digits);
}

double distance_to(const Value& limit, const Interval& other) {
  return std::abs((limit.real().enclose(200) - other).midpoint());
}

Family family_to_thin(Chooser& choose, const Piece& piece, const std::vector<std::string>& densities) {
  const CubeFamily boards = choose.family(2, 2, densities);
  return {boards.with_wrapping(
              choose.among<std::vector<bool>>({{false, false}, {false, false}, {true, false}, {true, true}})),
          piece, choose.model()};
}

// The bishop's values come from an independent computation.
TEST(AttackedLimit, HasTheReferenceValues) {
  const Family bishops(CubeFamily(), Piece::parse("bishop"));
  EXPECT_EQ(attacked_limit(bishops, 1).closed_form(), form("8/e^2 - 2/e"));
  EXPECT_EQ(attacked_limit(bishops, 2).closed_form(), form("18/e^2 - 6/e"));
  EXPECT_EQ(attacked_limit(bishops.with_density(0), 1).closed_form(), form("0"));
  EXPECT_EQ(attacked_limit({CubeFamily(3), Piece::parse("hyper-rook+knight")}, 40).closed_form(),
            form("3^40/40!/e^3"));
}

TEST(AttackedLimit, RidersAndLeapersAgreeWithHugeBoards) {
  Chooser choose(26);
  for (int trial = 0; trial < 40; ++trial) {
    const Piece piece =
        trial % 2 == 0
            ? choose.piece({{"bishop", "rook", "ray:0:1", "ray:1:-2", "rider:2"}, {"", "ray:1:1", "knight"}})
            : choose.piece({{"wazir", "pawn", "king"}, {"", "step:2:1"}});
    const Family family = family_to_thin(choose, piece, {"1", "1/3", "3/4"});
    const int j = choose.among<int>({1, 2, 3, 5, 9});
    const Value limit = attacked_limit(family, j);
    EXPECT_LT(distance_to(limit, attacked_share(family, 60 * power(10, 15), j)), 1e-14)
        << describe(family.boards, piece) << ", j = " << j;
    EXPECT_EQ(plan_limit_in_d(family, {.n_class = {0, 60}, .attacked = j}, {})->run({}).at(family.density()),
              limit.closed_form());
  }
}

TEST(AttackedLimit, FlatsAgreeWithExtrapolatedBoards) {
  for (const auto& [boards, name] :
       std::vector<std::pair<CubeFamily, std::string>>{{CubeFamily(3), "hyper-queen"},
                                                       {CubeFamily(3).as_torus(), "hyper-bishop"},
                                                       {CubeFamily(3), "plane:1:1"}}) {
    const Family family(boards, Piece::parse(name));
    const auto share = [&](int n) {
      return value_of(plan_mean(family.problem(n, n), {}, {}, 2).run({}).decimal(30, {}).str());
    };
    EXPECT_LT(relative_gap(attacked_limit(family, 2, 8).decimal(8, {}), extrapolate(share, 12, 2, 6)), 2e-3)
        << name;
  }
}

TEST(AttackedLimit, ArmiesAndCoinsAgreeWithExtrapolatedBoards) {
  Chooser choose(27);
  for (int trial = 0; trial < 8; ++trial) {
    const Family riders = family_to_thin(choose, choose.piece({{"bishop", "ray:0:1+wazir", "rook"}}), {"1"});
    const Family first(riders.boards, Piece::parse("ferz"), riders.model);
    const Family second(riders.boards, Piece::parse("pawn+step:0:1"), riders.model);
    const int j = 1 + trial % 3;
    const auto share = [&](int n) {
      const Problem army(riders.board(n),
                         {{riders.piece, n / 2}, {first.piece, n * n / 4}, {second.piece, n / 2 * n / 2}},
                         riders.model);
      return value_of(plan_mean(army, {}, {}, j).run({}).decimal(30, {}).str());
    };
    const Value limit = plan_army_limit({{riders, "n/2"}, {first, "n^2/4"}, {second, "n^2/4"}}, false,
                                        {.attacked = j}, {}, {})
                            .run({});
    EXPECT_LT(distance_to(limit, extrapolate(share, 8, 4, 5)), 2e-4) << describe(riders.boards, riders.piece);
  }
  const Family queens(CubeFamily(), Piece::parse("queen"));
  const auto coin = [&](const char* chance) {
    return plan_coin_limit(queens, chance, {.attacked = 2}, {}, {}).run({});
  };
  const Integer n = power(10, 12);
  EXPECT_LT(distance_to(coin("2/n"), attacked_share(queens.problem(n).with_coin(fraction(2, n)), 2)), 1e-11);
  EXPECT_EQ(coin("1/2").closed_form(), form("0"));
  EXPECT_EQ(coin("1/n^2").closed_form(), form("0"));
}

TEST(AttackedLimit, TheCubatureEnclosesTheClosedForms) {
  const auto expect_enclosed = [](const Family& family, const cubature::Slices& slices, int j,
                                  const Rational& uniform) {
    const Rational& d = family.density();
    const Interval integral = plan_slices_limit(slices, d, 15, {j, uniform}).run({});
    const Interval closed = enclose(*attacked_limit(family, j).form() * ClosedForm::exp(d * uniform), 6000);
    EXPECT_NE(mpfi_is_inside(closed.get(), integral.get()), 0) << d << " " << j;
    EXPECT_LT(std::abs(((integral - closed) / closed).midpoint()), 1e-17) << d << " " << j;
  };
  for (const char* d : {"1/10^30", "2/3", "25"}) {
    for (const int j : {1, 2, 7, 40}) {
      expect_enclosed({boxes({1, 1}, d), Piece::parse("bishop")}, cubature::Slices::of_hyper_bishop({1, 1}),
                      j, 0);
      expect_enclosed({boxes({1, 1}, d), Piece::parse("queen")}, cubature::Slices::of_hyper_bishop({1, 1}), j,
                      2);
    }
  }
  expect_enclosed({boxes({3, 1, 2}, "1/2"), Piece::parse("plane:1:1+plane:2:1+hyper-rook")},
                  {{3, 1, 2}, {{1, 1}, {1, 2}}}, 3, fraction(11, 6));
}

// The second piece's exponent is so large that it is scaled.
TEST(AttackedLimit, IntegralsAddUpToTheLimitOfFewerPiecesAndLieWithinTheirBounds) {
  for (const Family& family : {Family(boxes({1, 1, 1}, "1/20"), Piece::parse("hyper-queen")),
                               Family(boxes({90, 90, 90, 90}, "1/10^6"), Piece::parse("flat-bishop:2"))}) {
    Interval sum(200);
    for (int j = 0; j < 10; ++j) {
      const Interval limit = attacked_limit(family, j, 9).real().enclose(64);
      sum += Interval(limit) /= Integer(1) << j;
      EXPECT_NE(
          mpfi_is_inside(log(limit).get(), plan_limit_logarithm(family, {.attacked = j})->run({}).get()), 0)
          << j;
    }
    EXPECT_LT(distance_to(attacked_limit(family.with_density(family.density() / 2), 0, 10), sum), 1e-10);
  }
}

TEST(AttackedLimit, BoundsForManyAttacksHoldAndStayBelowOne) {
  for (const char* d : {"1/2", "4"}) {
    const Family family(boxes({1, 1, 1}, d), Piece::parse("hyper-queen"));
    for (const int j : {2, 19, 22, 40}) {
      const Interval bounds = plan_limit_logarithm(family, {.attacked = j})->run({});
      EXPECT_NE(mpfi_is_inside(log(attacked_limit(family, j, 6).real().enclose(64)).get(), bounds.get()), 0)
          << d << " " << j;
    }
  }
  EXPECT_EQ(verdicts("quantity;piece;k;attacked;value\nlimit;hyper-bishop;8;50..60;< 0.06\n"), "h");
}

TEST(AttackedLimit, ExpansionsLeaveAnErrorOfTheNextOrder) {
  Chooser choose(28);
  std::vector<Family> families{{CubeFamily(3), Piece::parse("hyper-rook")},
                               {CubeFamily(3), Piece::parse("line-queen")}};
  while (families.size() < 20) {
    const Piece piece = choose.piece({{"bishop", "rook", "ray:0:1", "ray:1:-2"}, {"", "knight"}});
    families.push_back(family_to_thin(choose, piece, {"1", "2/3"}));
  }
  for (const Family& family : families) {
    const int j = choose.among<int>({1, 2, 3});
    const Integer n = power(10, 6) + choose.among<int>({0, 1, 2, 3});
    Interval error = attacked_share(family, n, j);
    for (const auto& [order, n_class, value] : plan_coefficients(family, 3, 25, {}, j).run({})) {
      if (n_class.contains(n)) error -= value.real().enclose(130) /= power(n, order);
    }
    EXPECT_LT(std::abs(error.midpoint()), 1e-21) << describe(family.boards, family.piece) << ", j = " << j;
  }
}

TEST(AttackedLimit, TheHyperBishopsExpansionLeavesAnErrorOfTheNextOrder) {
  const Family family(CubeFamily(3), Piece::parse("hyper-bishop"));
  const std::vector<Coefficient> terms = plan_coefficients(family, 1, 6, {}, 3).run({});
  const Interval series =
      terms.at(0).value.real().enclose(64) + (terms.at(1).value.real().enclose(64) /= Integer(300));
  EXPECT_LT(std::abs((attacked_share(family, 300, 3, 10) - series).midpoint()), 1e-5);
}

TEST(AttackedLimit, ATableComparesLikeWithLike) {
  const Family bishops(CubeFamily(), Piece::parse("bishop"));
  const ConvergencePlan plan(growing_value(bishops, {.attacked = 1}, {}), {4}, 10, {});
  const Value value = plan.plan_row(4, true, {}).run({});
  EXPECT_EQ(*value.fraction(), fraction(6, 13));
  EXPECT_EQ(ConvergenceRows(plan, plan.plan_limit().run({}), {}).add(4, value).error,
            to_decimal(form("6/13 - 8/e^2 + 2/e"), 10));
}

TEST(AttackedLimit, RefusesWhatIsUnknownOrOutOfReach) {
  const Family bishops(CubeFamily(), Piece::parse("bishop"));
  const Family hyper(CubeFamily(3), Piece::parse("hyper-bishop"));
  for (const Family& family : {bishops, hyper}) {
    EXPECT_FALSE(affordable(plan_limit(family, {.attacked = 100'000'000}, {}, {}).cost, {}));
    EXPECT_TRUE(refuses<TooLargeError>([&] { attacked_limit(family, power(10, 30)); }, "out of reach"));
    EXPECT_TRUE(refuses<InputError>(
        [&] { plan_limit(family, {.of = LimitOf::variance, .attacked = 1}, {}, {}); }, "safe cells"));
  }
  EXPECT_TRUE(refuses<InputError>(
      [&] {
        plan_army_limit({{bishops, "n"}}, true, {.attacked = 1}, {}, {});
      },
      "blocking"));
  EXPECT_TRUE(refuses<InputError>(
      [] { verdicts("quantity,piece,attacked,from,remainder\nlimit,bishop,1,2,1\n"); }, "safe cells"));
}

TEST(AttackedLimit, ClaimsAreNotJudgedAsThoseOfTheSafeCells) {
  EXPECT_EQ(verdicts("quantity;piece;attacked;formula\n"
                     "limit;rook;3;(2d)^3 exp(-2d)/3!\n"
                     "limit;rook;3;exp(-2d)\n"
                     "limit;knight;2;C(9,2) d^2 (1-d)^7\n"
                     "limit;rook;1;< 0.37\n"
                     "limit;rook;1;< 0.36\n"),
            "hfhhf");
  EXPECT_EQ(verdicts("quantity;piece;k;attacked;value\n"
                     "limit;hyper-bishop;20;0;< 1e-34980\n"
                     "limit;hyper-bishop;20;3;< 1e-34980\n"),
            "hf");
}

}  // namespace
}  // namespace safesquares::testing
