// The bounds on the hyper-bishop's limit in every dimension, and the rounding that keeps a bound true.
#include "limits/cubature/corner_bounds.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "base/integers.hpp"
#include "limits/cubature/hyper_limit.hpp"
#include "limits/cubature_definition.hpp"
#include "limits/limit_bounds.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::testing::corner_bounds {

using Proportions = std::vector<Integer>;

Proportions cube(std::size_t k) { return CubeFamily(static_cast<int>(k)).shape(); }

constexpr auto bishop_on = cubature::Slices::of_hyper_bishop;

/// The density of a sum of centred uniforms, by inclusion and exclusion over the sets of axes.
Rational box_density(const Proportions& sides, const Rational& x) {
  Rational sum;
  for (std::size_t set = 0; set < std::size_t{1} << sides.size(); ++set) {
    Rational room = -x;
    int sign = 1;
    for (std::size_t axis = 0; axis < sides.size(); ++axis) {
      const bool inside = ((set >> axis) & 1U) != 0;
      room += fraction(inside ? -sides[axis] : sides[axis], 2);
      sign *= inside ? -1 : 1;
    }
    if (room > 0) sum += sign * fraction_power(room, sides.size() - 1);
  }
  for (const Integer& side : sides) sum /= side;
  return sum / factorial(sides.size() - 1);
}

Rational exponent_at(const Proportions& sides, const std::vector<Rational>& w) {
  std::vector<Rational> u;
  for (std::size_t axis = 0; axis < sides.size(); ++axis) u.emplace_back(w[axis] * sides[axis] / 2);
  Rational g;
  for (const Rational& x : signed_sums(u)) g += box_density(sides, x);
  return g;
}

/// Half of the coordinates are at the wall or close to it, where the bound (12) is sharpest.
std::vector<Rational> random_point(std::size_t k, std::mt19937& random) {
  std::vector<Rational> w(k);
  for (Rational& each : w) each = 1 - fraction(random() % 33, random() % 2 == 0 ? 32 : 2048);
  return w;
}

const std::vector<Proportions> shapes{cube(3),   cube(4),   cube(5),      cube(6),
                                      {1, 2, 3}, {1, 1, 9}, {2, 3, 3, 4}, {4, 4, 4, 5, 5, 5}};

TEST(CornerBounds, TheExponentFallsFromTheCentreToHalfAtACorner) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c, cert-msc51-cpp)
  for (const Proportions& sides : shapes) {
    const std::size_t k = sides.size();
    const Rational least = cubature::exponent_profile(bishop_on(sides), 1, {}).least;
    EXPECT_EQ(exponent_at(sides, std::vector<Rational>(k, 1)), least);
    EXPECT_EQ(exponent_at(sides, std::vector<Rational>(k, 0)), 2 * least);
    for (int trial = 0; trial < 8; ++trial) {
      std::vector<Rational> w = random_point(k, random);
      const Rational outer = exponent_at(sides, w);
      w[random() % k] *= fraction(random() % 16, 16);
      EXPECT_GE(exponent_at(sides, w), outer);
    }
  }
  const std::vector<Rational> w = random_point(4, random);
  EXPECT_EQ(exponent_at(cube(4), w), exponent_by_definition({w[0] / 2, w[1] / 2, w[2] / 2, w[3] / 2}));
}

TEST(CornerBounds, TheExponentRisesAtLeastByItsSlopes) {
  std::mt19937 random(2);  // NOLINT(cert-msc32-c, cert-msc51-cpp)
  std::vector<Proportions> boxes = shapes;
  boxes.push_back(cube(7));
  for (const Proportions& sides : boxes) {
    for (int trial = 0; trial < 4; ++trial) {
      const std::vector<Rational> w = random_point(sides.size(), random);
      const Rational g = exponent_at(sides, w);
      for (const int terms : {1, 5, 100}) {
        const auto profile = cubature::exponent_profile(bishop_on(sides), terms, {});
        Interval slack(Rational(g - profile.least), 200);
        auto coordinate = w.begin();
        for (std::size_t group = 0; group < profile.axes.size(); ++group) {
          for (int axis = 0; axis < profile.axes[group].count; ++axis, ++coordinate)
            slack -= profile.slopes[group] * Interval(Rational(1 - *coordinate * *coordinate), 200);
        }
        EXPECT_GE(mpfr_sgn(slack.lower()), 0) << sides.size() << ' ' << terms;
      }
    }
  }
  // The slope is nearly that of g along an edge, where 1 - w^2 is about 2 (1 - w).
  std::vector<Rational> near(7, 1);
  near[0] -= fraction(1, 1000);
  const auto profile = cubature::exponent_profile(bishop_on(cube(7)), 100, {});
  EXPECT_GT(profile.slopes[0].midpoint(), 0.75 * 500 * (exponent_at(cube(7), near) - profile.least));
}

TEST(CornerBounds, TheMeanOfTheExponentIsThatOfAnIndependentComputation) {
  const auto mean = [](std::size_t k) {
    return cubature::exponent_profile(bishop_on(cube(k)), 1, {}).mean.str();
  };
  EXPECT_EQ(mean(3), "11/5");
  EXPECT_EQ(mean(4), "1208/315");
  EXPECT_EQ(mean(5), "15619/2268");
  EXPECT_EQ(mean(8), "9323725364/212837625");
}

TEST(CornerBounds, TheIntegralAlongAnEdgeIsBoundedClosely) {
  for (const int a : {0, 1, 7, 100, 101, 400}) {
    // The integrand is convex, so the midpoint rule is below the integral.
    constexpr int steps = 100'000;
    double midpoints = 0;
    for (int i = 0; i < steps; ++i) midpoints += std::exp(-a * (1 - std::pow((i + 0.5) / steps, 2))) / steps;
    const double bound = cubature::edge_integral_bound(Interval(a, 128)).midpoint();
    EXPECT_GT(bound, midpoints * (1 - 1e-11)) << a;
    EXPECT_LT(bound, midpoints * 1.001) << a;
  }
}

TEST(CornerBounds, HoldTheCubaturesEnclosureHoweverFewTheTerms) {
  for (const Proportions& sides : {cube(3), cube(4), cube(5), Proportions{1, 2, 3}, Proportions{1, 1, 9}}) {
    for (const Rational& d : {fraction(1, 1'000'000), fraction(1, 5), Rational(2), Rational(30)}) {
      if (d > 2 && sides.size() > 4) continue;
      const int digits = d < fraction(1, 5) ? 16 : 3;
      const Interval truth = log(plan_slices_limit(bishop_on(sides), d, digits).run({}));
      for (const int terms : {1, 3, 10, 200}) {
        const Interval bounds = cubature::enclose_logarithm(bishop_on(sides), d, terms, {});
        EXPECT_TRUE(mpfi_is_inside(truth.get(), bounds.get()) > 0)
            << sides.size() << ' ' << d << ' ' << terms;
      }
    }
  }
}

TEST(CornerBounds, HoldTheKnownLimitsAndCloseInAsKGrows) {
  const auto logarithm = [](std::size_t k) { return plan_slices_logarithm(bishop_on(cube(k)), 1).run({}); };
  const auto width = [&](std::size_t k) {
    return mpfr_get_d((logarithm(k) - logarithm(k)).upper(), MPFR_RNDU);
  };
  EXPECT_TRUE(exp(logarithm(6)).contains(fraction(60462, power(10, 10))));
  EXPECT_TRUE(exp(logarithm(7)).contains(fraction(330618, power(10, 15))));
  // An independent computation sampled (5.59 +- 0.02)e-18.
  for (const int hundredths : {550, 570})
    EXPECT_TRUE(exp(logarithm(8)).contains(fraction(hundredths, power(10, 20))));
  EXPECT_LT(width(8), 2.5);
  EXPECT_LT(width(20), 0.02);
  EXPECT_LT(width(100), 1e-15);
  for (std::size_t k = 3; k <= 70; ++k) EXPECT_TRUE(logarithm(k).is_bounded()) << k;
}

std::string bounds_text(const LimitBounds& bounds) {
  const auto text = [](const LimitBound& bound) {
    return std::visit([](const auto& held) { return held.str(); }, bound);
  };
  return text(bounds.lower) + " " + text(bounds.upper);
}

TEST(LimitBounds, AreRoundedOutward) {
  const auto outward = [](const Value& value, int digits) {
    return bounds_text(round_outward(value, digits, {}));
  };
  EXPECT_EQ(outward(Value(fraction(1, 10)), 3), "0.100 0.100");
  EXPECT_EQ(outward(Value(to_real(fraction(1, 10))), 3), "0.100 0.100");
  EXPECT_EQ(outward(Value(fraction(-2, 3)), 2), "-0.67 -0.66");
  EXPECT_EQ(outward(Value(Rational(1 - fraction(1, power(10, 40)))), 2), "0.99 1.0");
  EXPECT_EQ(outward(Value(Rational(1 + fraction(1, power(10, 40)))), 2), "1.0 1.1");
  EXPECT_EQ(outward(Value(), 5), "0 0");
  EXPECT_EQ(outward(Value(-ClosedForm::exp(-2)), 4), "-0.1354 -0.1353");
  // The terms cancel to 10^-50 + 10^-100 / 2.
  EXPECT_EQ(outward(Value(ClosedForm::exp(fraction(1, power(10, 50))) - ClosedForm(Rational(1))), 2),
            "1.0e-50 1.1e-50");
}

TEST(LimitBounds, ComeFromTheClosedFormOrTheDigitsOrTheCorners) {
  const Piece bishop = Piece::parse("hyper-bishop");
  EXPECT_EQ(bounds_text(limit_bounds(CubeFamily(2), bishop, 5)), "0.27067 0.27068");
  EXPECT_EQ(bounds_text(limit_bounds(CubeFamily(3), bishop, 9)), "0.115840459 0.115840460");
  EXPECT_EQ(bounds_text(limit_scaled_variance_bounds(CubeFamily(3), bishop, 3)), "0.00767 0.00768");
  EXPECT_EQ(bounds_text(limit_bounds(CubeFamily(50).with_density(0), bishop, 2)), "1.0 1.0");
  EXPECT_EQ(bounds_text(limit_bounds(CubeFamily(2).with_density(power(10, 19)), Piece::parse("rook"))),
            "exp(-20000000000000000000) exp(-20000000000000000000)");
  EXPECT_THROW(limit_scaled_variance_bounds(CubeFamily(4), bishop), TooLargeError);

  const auto logarithm = [](const char* piece) {
    return plan_limit_logarithm({CubeFamily(40).with_density(3), Piece::parse(piece)}, {})->run({});
  };
  const Interval rook = logarithm("hyper-queen") - logarithm("hyper-bishop");
  EXPECT_NEAR(rook.midpoint(), -120, 1e-6);
}

TEST(LimitBounds, RefuseABoxWithTooManyLengthsOfSide) {
  Proportions sides;
  for (std::uint64_t axis = 0; axis < 60; ++axis) sides.push_back(power(3, axis));
  EXPECT_THROW(limit_bounds(CubeFamily().with_shape(sides), Piece::parse("hyper-bishop")), TooLargeError);
}

}  // namespace safesquares::testing::corner_bounds
