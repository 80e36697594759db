#include "limits/cubature/hyper_limit.hpp"
#include "limits/limit_plan.hpp"
#include "limits/support.hpp"
#include "support/reference.hpp"

namespace safesquares::testing {
namespace {

ClosedForm closed_limit(const CubeFamily& family, const std::string& piece) {
  return limit(family, Piece::parse(piece)).exact.value();
}

std::string refusal_of(const CubeFamily& family, const std::string& piece) {
  return message_of<InputError>([&] { limit(family, Piece::parse(piece)); });
}

TEST(Limit, MatchesTheReferenceTable) {
  for (const ReferenceRow& row : reference_rows("limits.csv")) {
    SCOPED_TRACE(row.at("piece") + " " + row.at("value"));
    const CubeFamily family = CubeFamily(std::stoi(row.at("k"))).with_density(value_of(row.at("d")));
    const Expression claim = Expression::parse(row.at("value"));
    if (const auto literal = claim.literal()) {
      const auto digits = static_cast<int>(literal->digits.str().size());
      const Decimal found = limit(family, Piece::parse(row.at("piece")), digits + 2).decimal;
      EXPECT_LT(abs(value_of(found.str()) - claim.rational()), claim.rational() / literal->digits);
    } else {
      EXPECT_EQ(closed_limit(family, row.at("piece")), form(row.at("value")));
    }
  }
}

TEST(Limit, ClosedFormsAgreeWithExtrapolatedMeans) {
  for (int k = 2; k <= 6; ++k) {
    for (const char* name : {"line-rook", "line-bishop", "line-queen", "hyper-rook"}) {
      SCOPED_TRACE(name + std::to_string(k));
      const CubeFamily family = CubeFamily(k).with_density(k % 2 == 0 ? Rational(1) : fraction(1, 2));
      const Interval estimate = extrapolate_means(family, Piece::parse(name), 40, 2, 22);
      EXPECT_LT(relative_gap(estimate, enclose(closed_limit(family, name), ample_bits)), 1e-12);
    }
  }
}

TEST(Limit, TorusFormsAgreeWithExtrapolatedMeans) {
  struct Case {
    const char* piece;
    int k;
    int period;
  };
  for (const auto& [name, k, period] : {Case{"queen", 2, 2},
                                        {"line-bishop", 3, 2},
                                        {"nightrider", 2, 60},
                                        {"line-queen+unicorn", 3, 2},
                                        {"hyper-bishop", 3, 4},
                                        {"hyper-queen", 3, 4},
                                        {"rider:1+rider:2", 2, 1}}) {
    SCOPED_TRACE(name);
    const CubeFamily family = CubeFamily(k).as_torus();
    const Interval estimate = extrapolate_means(family, Piece::parse(name), 41, period, period > 4 ? 6 : 12);
    EXPECT_LT(relative_gap(estimate, enclose(closed_limit(family, name), ample_bits)), 1e-5);
  }
}

TEST(Limit, TheIntegralAgreesWithExtrapolatedMeans) {
  const CubeFamily family = CubeFamily(3).with_density(fraction(1, 2));
  for (const char* name : {"hyper-bishop", "hyper-queen"}) {
    const Limit found = limit(family, Piece::parse(name));
    EXPECT_FALSE(found.exact);
    EXPECT_LT(relative_gap(found.decimal, extrapolate_means(family, Piece::parse(name), 12, 12, 9)), 1e-10);
  }
}

TEST(Limit, WeakerPartsOfAUnionLeaveItAlone) {
  EXPECT_EQ(closed_limit(CubeFamily(2), "queen+knight"), form("2/e^4"));
  EXPECT_LT(relative_gap(extrapolate_means(CubeFamily(2), Piece::parse("rook+knight"), 20, 2, 12),
                         enclose(closed_limit(CubeFamily(2), "rook+knight"), ample_bits)),
            1e-8);
  EXPECT_LT(relative_gap(extrapolate_means(CubeFamily(3), Piece::parse("hyper-rook+unicorn"), 12, 4, 10),
                         enclose(closed_limit(CubeFamily(3), "hyper-rook+unicorn"), ample_bits)),
            1e-5);
}

TEST(Limit, SurvivesCancellationAtLowDensity) {
  // To first order in d, the limit is 1 - d x the mean of a/n, which is 2/3 of k(k-1) for a line-bishop.
  const Limit found = limit(CubeFamily(6).with_density(value_of("1e-30")), Piece::parse("line-bishop"), 40);
  EXPECT_EQ(value_of(found.decimal.str()), 1 - value_of("20e-30"));
  EXPECT_EQ(closed_limit(CubeFamily(9).with_density(0), "hyper-queen"), form("1"));
}

TEST(Limit, TheIntegralDecidesANearTie) {
  // The mean of g is 11/5, so the limit is 1 - 5.5e-20 and then a positive term in d^2.
  const CubeFamily family = CubeFamily(3).with_density(value_of("2.5e-20"));
  EXPECT_EQ(limit(family, Piece::parse("hyper-bishop")).decimal.str(), "0.99999999999999999995");
}

TEST(Limit, TheIntegralInThePlaneIsTheBishopsClosedForm) {
  const Interval integral =
      plan_slices_limit(cubature::Slices::of_hyper_bishop({1, 1}), 1, 40).run(Context());
  const Interval known = enclose(form("2/e^2"), ample_bits);
  EXPECT_TRUE(overlap(integral, known));
  EXPECT_EQ(round_interval(integral, 38), round_interval(known, 38));
}

TEST(Limit, SaysWhenThereIsNone) {
  EXPECT_TRUE(mentions(refusal_of(CubeFamily(2).as_torus(), "rider:2"), "odd and even n differ"));
  EXPECT_TRUE(mentions(refusal_of(CubeFamily(2).as_torus(), "rook+rider:3:6"), "multiples of 3"));
  // Sides that are 2 mod 6 behave as odd ones do.
  EXPECT_TRUE(mentions(refusal_of(CubeFamily(2).as_torus(), "rider:2+rider:3"), "multiples of 6"));
  const Piece predicate =
      Piece::parse("rook") + Piece::from_predicate("odd", [](auto step) { return step[0] == 1; });
  EXPECT_TRUE(mentions(message_of<InputError>([&] { limit(CubeFamily(2), predicate); }), "converge"));
  EXPECT_TRUE(mentions(refusal_of(CubeFamily(2), "knight"), "no default p"));
  EXPECT_THROW(CubeFamily().with_shape({1, 0}), InputError);
  EXPECT_THROW(CubeFamily().with_shape({2}), InputError);
  EXPECT_THROW(CubeFamily(2).with_density(-1), InputError);
  EXPECT_THROW(CubeFamily(1), InputError);
}

TEST(Limit, RefusesWhatIsOutOfReach) {
  const Piece piece = Piece::parse("hyper-bishop");
  EXPECT_TRUE(mentions(message_of<TooLargeError>([&] { limit(CubeFamily(9), piece); }), "ends at k = 7"));
  const std::string most =
      std::to_string(digit_limits({CubeFamily(5), piece}, LimitOf::mean).max_digits.value());
  EXPECT_TRUE(
      mentions(message_of<TooLargeError>([&] { limit(CubeFamily(5), piece, 5000); }), "at most " + most));
  EXPECT_THROW(limit(CubeFamily(2).with_density(value_of("1e30")), Piece::parse("bishop")), TooLargeError);
}

TEST(Limit, AnEnclosureShrinksOnRequest) {
  const Context context;
  const Value value =
      plan_limit({CubeFamily(3), Piece::parse("hyper-bishop")}, {}, {.digits = 5}, context).run(context);
  EXPECT_FALSE(round_interval(value.real().enclose(32), 25));
  EXPECT_EQ(round_real(value.real(), 25, context).str(), "0.1158404593508248843689963");
}

TEST(ResidueClass, ReadsWhatItWrites) {
  EXPECT_EQ(ResidueClass::parse(" 7 MOD 4").str(), "3 mod 4");
  EXPECT_EQ(ResidueClass::parse("All").str(), "all");
  EXPECT_TRUE(ResidueClass(-1, 3).contains(5));
  EXPECT_FALSE(ResidueClass(-1, 3).contains(4));
  for (const char* bad : {"", "odd", "1 mod", "1 mod 0", "1/2 mod 3"}) {
    EXPECT_THROW(ResidueClass::parse(bad), InputError) << bad;
  }
}

}  // namespace
}  // namespace safesquares::testing
