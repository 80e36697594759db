// The limits of flat pieces and planes, against extrapolated exact values and against each other.
#include <gtest/gtest.h>

#include "limits/cubature/corner_bounds.hpp"
#include "limits/cubature/hyper_limit.hpp"
#include "limits/limit_methods.hpp"
#include "limits/support.hpp"

namespace safesquares::testing {
namespace {

ClosedForm limit_form(const CubeFamily& family, const std::string& name) {
  return limit(family, Piece::parse(name)).exact.value();
}

std::string limit_text(const CubeFamily& family, const std::string& name, int digits) {
  return limit(family, Piece::parse(name), digits).decimal.str();
}

/// The sides are step, 2 step, and so on, without the first.
void expect_means_tend_to_limit(const CubeFamily& family, const std::string& name, int step, int count,
                                double gap) {
  const Piece piece = Piece::parse(name);
  EXPECT_LT(
      relative_gap(limit(family, piece, 8).decimal, extrapolate_means(family, piece, 2 * step, step, count)),
      gap)
      << describe(family, piece);
}

TEST(FlatLimit, RooksHaveClosedForms) {
  EXPECT_EQ(limit_form(CubeFamily(5), "flat-rook:2"), form("exp(-10)"));
  EXPECT_EQ(limit_form(CubeFamily(100).with_density(2), "flat-rook:3+nightrider+pawn"), form("exp(-323400)"));
  expect_means_tend_to_limit(boxes({1, 2, 2, 3}, "1/6"), "flat-rook:2", 600, 5, 1e-7);
}

TEST(FlatLimit, UniformFlatsHaveTheVarianceOfLines) {
  const auto expect_variances_tend_to_limit = [](const CubeFamily& family, const std::string& name, int step,
                                                 double gap) {
    const Piece piece = Piece::parse(name);
    EXPECT_LT(relative_gap(limit_scaled_variance(family, piece).decimal,
                           extrapolate_variances(family, piece, step, step, 4)),
              gap)
        << describe(family, piece);
  };
  expect_variances_tend_to_limit(CubeFamily(5), "flat-rook:2", 10000, 1e-8);
  expect_variances_tend_to_limit(CubeFamily(5), "flat-rook:3", 10000, 1e-8);
  expect_variances_tend_to_limit(boxes({1, 2, 2, 3}, "1/6"), "flat-rook:2", 6000, 1e-8);
}

TEST(FlatLimit, ThePlaneOfADiagonalHasTheLineBishopsLimit) {
  for (const int k : {3, 4, 12}) {
    const CubeFamily family = CubeFamily(k).with_density(fraction(2, 3));
    EXPECT_EQ(limit_form(family, "plane:1:1"), limit_form(family, "line-bishop"));
    EXPECT_EQ(limit_form(family, "plane:2:2+hyper-rook"), limit_form(family, "line-queen"));
  }
}

TEST(FlatLimit, TheClosedFormsOfPlanesAgreeWithTheCubature) {
  for (const auto& shape : std::vector<std::vector<Integer>>{{2, 2, 2}, {3, 1, 2}}) {
    const CubeFamily family = boxes(shape, "1/2");
    const Interval integral = plan_slices_limit({shape, {{1, 1}, {1, 2}}}, family.density(), 15).run({});
    const Interval closed = enclose(limit_form(family, "plane:1:1+plane:2:1"), 200);
    EXPECT_NE(mpfi_is_inside(closed.get(), integral.get()), 0);
    EXPECT_TRUE(round_interval(integral, 15));
  }
}

TEST(FlatLimit, MatchesAnIndependentQuadrature) {
  EXPECT_EQ(limit_text(CubeFamily(4), "flat-bishop:2", 8), "0.00023712465");
  EXPECT_EQ(limit_text(CubeFamily(4), "plane:1:1:1", 8), "0.00023712465");
}

// An independent computation counted the cells of the flats that wrap, and took a lattice rule for the
// others.
TEST(FlatLimit, MatchesAnIndependentQuadratureOnCylinders) {
  const auto wrapped = [](const CubeFamily& family, std::size_t axis) {
    std::vector<bool> wraps(family.shape().size());
    wraps[axis] = true;
    return family.with_wrapping(wraps);
  };
  EXPECT_EQ(limit_text(wrapped(boxes({2, 1, 2, 3}, "1/7"), 2), "flat-bishop:2", 8), "0.00079718362");
  EXPECT_EQ(limit_text(wrapped(boxes({1, 1, 2, 1}, "1/2"), 2), "plane:1:1:2", 7), "0.00005825311");
  EXPECT_EQ(limit_text(wrapped(boxes({2, 1, 3}), 0), "plane:1:2", 7), "0.02182075");
  EXPECT_EQ(limit_text(wrapped(boxes({1, 2, 2, 3}), 2), "plane:1:2+plane:1:1:1", 6), "8.14297e-7");
}

TEST(FlatLimit, ExactMeansTendToItOnBoxes) {
  expect_means_tend_to_limit(boxes({1, 1, 1, 1}, "1/4"), "flat-queen:2", 6, 6, 1e-5);
  expect_means_tend_to_limit(boxes({1, 2, 1, 1}, "1/8"), "flat-bishop:2", 4, 6, 1e-4);
  expect_means_tend_to_limit(boxes({1, 1, 1}, "1/2"), "hyper-queen+plane:1:1", 12, 6, 1e-5);
  expect_means_tend_to_limit(boxes({1, 2, 1}, "1/2"), "plane:1:1:2", 30, 3, 1e-4);
  expect_means_tend_to_limit(boxes({1, 2, 3}), "plane:1:2", 12, 4, 1e-3);
}

TEST(FlatLimit, ExactMeansTendToItWhereAxesWrap) {
  expect_means_tend_to_limit(boxes({1, 2, 4}).as_torus(), "plane:1:2", 5040, 4, 1e-7);
  expect_means_tend_to_limit(boxes({2, 2, 4, 3}, "1/12").as_torus(), "flat-queen:2", 1200, 4, 1e-7);
  expect_means_tend_to_limit(boxes({1, 2, 1}).with_wrapping({false, true, false}), "hyper-queen", 8, 6, 1e-5);
}

TEST(FlatLimit, OnACylinderOnlyTheOtherAxesVary) {
  const auto ratio = [](const std::string& left, const std::string& right) {
    return mpq_get_d(raw(Rational(value_of(left) / value_of(right))));
  };
  // Three of the four sets of three axes have the one that wraps, and each has four flats.
  const CubeFamily cylinder = CubeFamily(4).with_wrapping({false, true, false, false});
  EXPECT_NEAR(ratio(limit_text(cylinder, "flat-bishop:2", 15), limit_text(CubeFamily(3), "hyper-bishop", 15)),
              std::exp(-12), 1e-18);
  EXPECT_EQ(limit_form(CubeFamily(3).with_wrapping({true, false, false}), "plane:1:1"), form("2*exp(-6)"));
}

TEST(FlatLimit, TheBoundsHoldTheDigits) {
  const std::vector<cubature::Slices> cases{{{1, 1, 1, 1}, {{1, 1, 1}}, true},
                                            {{1, 2, 1, 1}, {{1, 1, 1}}, true},
                                            {{1, 1, 2}, {{1, 1, 2}, {1, 1, 1}}}};
  for (const cubature::Slices& slices : cases) {
    for (const Rational& d : {fraction(1, 1000), fraction(1, 2), Rational(4)}) {
      const Interval truth = log(plan_slices_limit(slices, d, 6).run({}));
      for (const std::optional<int> terms : {std::optional(1), std::optional<int>()})
        EXPECT_NE(mpfi_is_inside(truth.get(), cubature::enclose_logarithm(slices, d, terms, {}).get()), 0)
            << d;
    }
  }
}

TEST(FlatLimit, DeclinesWhatItDoesNotKnow) {
  for (const char* name : {"plane:1:1", "plane:1:1:2", "hyper-bishop+plane:1:1"}) {
    EXPECT_TRUE(
        mentions(message_of<TooLargeError>([&] { limit_scaled_variance(CubeFamily(3), Piece::parse(name)); }),
                 "variance"));
  }
  const Piece both = Piece::parse("hyper-bishop+plane:1:1");
  EXPECT_THROW(limit_bounds(CubeFamily(9), both), TooLargeError);
  EXPECT_THROW(limit(CubeFamily(9), Piece::parse("flat-bishop:2")), TooLargeError);
}

TEST(Dealings, CountEachArrangementOnce) {
  for (const Step& normal : {Step{1}, Step{1, 1, 2}, Step{1, 2, 2, 3, 3}, Step(6, 1)}) {
    Integer ways;
    for (const cubature::Dealing& dealing : cubature::dealings_of(normal, {2, 1, 3})) ways += dealing.ways;
    EXPECT_EQ(ways << normal.size(), count_directions(normal, 6));
  }
}

}  // namespace
}  // namespace safesquares::testing
