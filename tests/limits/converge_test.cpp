#include "safesquares/converge.hpp"

#include "limits/convergence.hpp"
#include "limits/support.hpp"

namespace safesquares::testing {
namespace {

std::vector<Integer> sides_from(int first, int last, int step = 1) {
  std::vector<Integer> sides;
  for (int n = first; n <= last; n += step) sides.emplace_back(n);
  return sides;
}

Interval enclosed(const std::string& text) { return enclose(form(text), ample_bits); }

TEST(Converge, ErrorsAndRatesFollowTheirDefinitions) {
  const CubeFamily family(3);
  const Piece piece = Piece::parse("line-bishop");
  const ClosedForm limit_form = form("(-1 + 9e^2 - 2e^3)/(3e^6)");
  const auto rows = converge(family, piece, {2, 5, 5, 12, 9}, 30);
  ASSERT_EQ(rows.size(), 5);
  for (const ConvergenceRow& row : rows) {
    const Rational exact = mean_at(family, piece, row.n);
    EXPECT_EQ(row.p, row.n * row.n);
    EXPECT_EQ(row.decimal, to_decimal(exact, 30));
    EXPECT_EQ(row.limit, to_decimal(limit_form, 30));
    EXPECT_EQ(row.error, to_decimal(ClosedForm(exact) - limit_form, 30));
    EXPECT_EQ(row.scaled_error, to_decimal(Rational(row.n) * (ClosedForm(exact) - limit_form), 30));
  }
  EXPECT_FALSE(rows[0].rate);
  EXPECT_FALSE(rows[2].rate);
  const double slope = std::log(rows[4].error->to_double() / rows[3].error->to_double()) / std::log(9.0 / 12);
  EXPECT_NEAR(rows[4].rate->to_double(), -slope, 1e-12);
}

TEST(Converge, ErrorsSurviveCancellation) {
  const Integer n = power(10, 200);
  const auto rows = converge(CubeFamily(2), Piece::parse("bishop"), {n, n + 2});
  EXPECT_EQ(rows[1].scaled_error, to_decimal(form("7/e - 20/e^2")));
  EXPECT_EQ(rows[1].rate->str(), "1.0000000000000000000");
  EXPECT_EQ(rows[1].extrapolated, rows[1].limit);

  // With no pieces yet, the error is 1 - exp(-2d).
  const auto sparse =
      converge(CubeFamily(2).with_density(value_of("1e-300")), Piece::parse("rook"), {5, 6}, 3);
  EXPECT_EQ(sparse[1].error->str(), "2.00e-300");
  EXPECT_EQ(sparse[1].rate->str(), "0");
  const auto empty = converge(CubeFamily(2).with_density(0), Piece::parse("bishop"), {5, 7});
  EXPECT_EQ(empty[1].error->str(), "0");
  EXPECT_FALSE(empty[1].rate);
}

TEST(Converge, ExtrapolationRespectsThePeriod) {
  const auto rooks =
      converge(CubeFamily(2).with_density(fraction(1, 3)), Piece::parse("rook"), sides_from(20, 60));
  EXPECT_FALSE(rooks[2].extrapolated);
  EXPECT_TRUE(rooks[3].extrapolated);
  EXPECT_LT(relative_gap(*rooks.back().extrapolated, enclosed("exp(-2/3)")), 1e-18);

  const auto hyper = converge(CubeFamily(3), Piece::parse("hyper-bishop"), sides_from(4, 144, 4));
  EXPECT_LT(relative_gap(*hyper.back().extrapolated, enclosed("0.115840459350824884368996332939")), 1e-13);
  EXPECT_EQ(hyper.back().error->digits().size(), 20);

  const auto riders = converge(CubeFamily(2).as_torus(), Piece::parse("nightrider"), sides_from(20, 400, 20));
  EXPECT_LT(relative_gap(*riders.back().extrapolated, enclosed("e^-4")), 1e-8);
}

TEST(Converge, EstimatesWithoutALimit) {
  const auto rows = converge(CubeFamily(2).as_torus(), Piece::parse("rider:2"), sides_from(20, 41));
  EXPECT_FALSE(rows.back().limit || rows.back().error || rows.back().scaled_error || rows.back().rate);
  EXPECT_LT(relative_gap(*rows[20].extrapolated, enclosed("e^-1")), 1e-10);
  EXPECT_LT(relative_gap(*rows[21].extrapolated, enclosed("e^-2")), 1e-10);
}

TEST(Converge, GivesNoEstimateWhileTheMeansFallSteeply) {
  for (const auto& row : converge(CubeFamily(8), Piece::parse("hyper-bishop"), sides_from(2, 18, 2), 3)) {
    EXPECT_FALSE(row.limit || row.extrapolated) << row.n;
  }
}

TEST(Converge, EveryEstimateFromSmallBoardsIsNearTheLimit) {
  int estimates = 0;
  for (const char* name : {"line-rook", "line-bishop", "line-queen", "hyper-rook", "hyper-bishop"}) {
    for (const int k : {2, 3, 5}) {
      for (const char* d : {"1/3", "1", "2"}) {
        const CubeFamily family = CubeFamily(k).with_density(value_of(d));
        for (const ConvergenceRow& row : converge(family, Piece::parse(name), sides_from(2, 14), 2)) {
          if (!row.extrapolated) continue;
          ++estimates;
          EXPECT_NEAR(std::log2(row.extrapolated->to_double() / row.limit->to_double()), 0, 1)
              << name << " k=" << k << " d=" << d << " n=" << row.n;
        }
      }
    }
  }
  EXPECT_GT(estimates, 200);
}

TEST(Converge, GivesNoRateAcrossAChangeOfSign) {
  const auto rows =
      converge(CubeFamily(2).with_density(fraction(1, 2)), Piece::parse("rook"), {100, 101, 201});
  EXPECT_NE(rows[0].error->negative(), rows[1].error->negative());
  EXPECT_FALSE(rows[1].rate);
  EXPECT_NEAR(rows[2].rate.value().to_double(), 1, 0.1);
}

TEST(Converge, DefaultSidesFitThePiecesAndExtrapolateWell) {
  for (const char* d : {"1", "3/7", "50"}) {
    const CubeFamily family = CubeFamily(2).with_density(value_of(d));
    const auto rows = converge(family, Piece::parse("bishop"));
    for (const ConvergenceRow& row : rows) EXPECT_LE(row.p, row.n * row.n);
    EXPECT_LT(relative_gap(*rows.back().extrapolated, enclosed(rows.back().limit->str())), 1e-6) << d;
  }
  EXPECT_THROW(converge(CubeFamily(2).with_density(5), Piece::parse("rook"), {4}), InputError);
  EXPECT_THROW(converge(CubeFamily(2), Piece::parse("king")), InputError);
}

TEST(Converge, EstimatesArePositiveAndSurviveAWideRange) {
  for (const ConvergenceRow& row : converge(CubeFamily(30), Piece::parse("hyper-bishop"), {2, 4})) {
    EXPECT_FALSE(row.extrapolated && row.extrapolated->negative());
  }
  // These means climb through a hundred powers of ten.
  const auto dense = converge(CubeFamily(2).with_density(1000), Piece::parse("bishop"));
  EXPECT_LT(relative_gap(*dense.back().extrapolated, enclosed("2(1 + 999e^1000)/(10^6 e^2000)")), 1e-12);
  EXPECT_FALSE(converge(CubeFamily(2), Piece::parse("rook"), {1, 2}).back().extrapolated);
}

TEST(Converge, GivesTheRateWhereTheErrorsAgreeInHundredsOfDigits) {
  // The first mean is 0 and the second tiny, so the rate is (mean / limit) / log 2.
  const auto rows = converge(CubeFamily(2).with_density(500), Piece::parse("rook"), {500, 1000});
  const Interval expected = enclosed(rows[1].decimal.str()) * enclosed("e^1000") / log(enclosed("2"));
  EXPECT_LT(relative_gap(rows[1].rate.value(), expected), 1e-18);
}

TEST(Converge, DefaultSidesHoldALongStep) {
  const ConvergencePlan plan(growing_value({CubeFamily(2), Piece::parse("rider:1:1000")}, {}, Context()), {},
                             20, Context());
  EXPECT_GT(plan.sides().front(), 1000);
  for (const Integer& n : plan.sides()) EXPECT_EQ(n % 1000, 0);
}

TEST(Converge, PrintsOnlyProvenDigits) {
  const auto between = [](const char* low, const char* high) {
    const auto found = proven_digits(hull(enclosed(low), enclosed(high)), 20);
    return found ? found->str() : "none";
  };
  EXPECT_EQ(between("0.123451", "0.123454"), "0.12345");
  EXPECT_EQ(between("0.123449", "0.123456"), "0.123");
  EXPECT_EQ(between("-0.1", "0.1"), "none");
}

}  // namespace
}  // namespace safesquares::testing
