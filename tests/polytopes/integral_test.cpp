#include "polytopes/integral.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "base/integers.hpp"
#include "base/value.hpp"
#include "polytopes/chamber.hpp"

namespace safesquares::polytopes {
namespace {

Polytope unit_cube(std::size_t dimension) {
  Polytope cube;
  while (cube.dimension() < dimension) cube = Polytope::product(cube, Polytope::ascending(1, 0, 1));
  return cube;
}

PiecewiseLinear random_function(std::size_t dimension, int terms, std::mt19937& random) {
  const auto small = [&] { return static_cast<int>(random() % 7) - 3; };
  PiecewiseLinear function;
  for (int i = 0; i < terms; ++i) {
    Minimum& term = function.emplace_back(Minimum{fraction(small(), 3), {}});
    term.forms.assign(1 + random() % 3, AffineForm(dimension + 1));
    for (AffineForm& form : term.forms) {
      for (Integer& entry : form) entry = small();
    }
  }
  return function;
}

double value_by_definition(const PiecewiseLinear& function, double x, double y) {
  double sum = 0;
  for (const Minimum& term : function) {
    double least = 1e9;
    for (const AffineForm& form : term.forms)
      least = std::min(least, approximate(form[0]) + approximate(form[1]) * x + approximate(form[2]) * y);
    sum += mpq_get_d(raw(term.coefficient)) * least;
  }
  return sum;
}

TEST(Polytope, SlicesOfACubeHaveEulerianVolumes) {
  const std::vector<int> eulerian{1, 26, 66, 26, 1};
  for (int j = 0; j < 5; ++j) {
    const auto slice =
        unit_cube(5).where_nonnegative({-j, 1, 1, 1, 1, 1})->where_nonnegative({j + 1, -1, -1, -1, -1, -1});
    EXPECT_EQ(integrate({slice.value(), {}}, {}).at(1), ClosedForm(fraction(eulerian[j], 120)));
  }
  EXPECT_FALSE(unit_cube(3).where_nonnegative({0, -1, 0, 0}));
}

TEST(Integral, IsAFormulaInTheDensity) {
  // The integral of x exp(-d x) from 0 to 1 is (1 - (1 + d) exp(-d)) / d^2.
  const PiecewiseLinear x{{1, {{0, 1}}}};
  ExponentialSum expected(1, -2, 0);
  expected.add(-1, -2, 1);
  expected.add(-1, -1, 1);
  EXPECT_EQ(integrate({unit_cube(1), x, {x}}, {}), expected);
  EXPECT_EQ(expected.at(0), ClosedForm(fraction(1, 2)));
}

TEST(Integral, AgreesWithTheMidpointRule) {
  std::mt19937 random(5);
  constexpr int steps = 80;
  for (int trial = 0; trial < 9; ++trial) {
    Integral integral{unit_cube(2), random_function(2, 4, random)};
    for (int i = 0; i < trial % 3; ++i) integral.factors.push_back(random_function(2, 2, random));
    double sum = 0;
    double size = 0;
    for (int i = 0; i < steps; ++i) {
      for (int j = 0; j < steps; ++j) {
        const auto at = [&](const PiecewiseLinear& function) {
          return value_by_definition(function, (i + 0.5) / steps, (j + 0.5) / steps);
        };
        double value = std::exp(-at(integral.exponent) / 2) / (steps * steps);
        for (const PiecewiseLinear& factor : integral.factors) value *= at(factor);
        sum += value;
        size += std::abs(value);
      }
    }
    EXPECT_NEAR(enclose(integrate(integral, {}).at(fraction(1, 2)), 200).midpoint(), sum, 1e-3 * size)
        << trial;
  }
}

TEST(Integral, DoesNotDependOnHowTheRegionIsCut) {
  std::mt19937 random(6);
  for (std::size_t dimension = 1; dimension <= 4; ++dimension) {
    const PiecewiseLinear exponent = random_function(dimension, 3, random);
    AffineForm plane(dimension + 1, 2);
    plane[0] = -1;
    ExponentialSum halves = integrate({*unit_cube(dimension).where_nonnegative(plane), exponent}, {});
    for (Integer& entry : plane) entry = -entry;
    halves +=
        integrate({*unit_cube(dimension).where_nonnegative(plane), exponent}, Context().with_threads(1));
    EXPECT_EQ(halves, integrate({unit_cube(dimension), exponent}, {}));
    EXPECT_EQ(halves.at(0), ClosedForm(Rational(1)));
  }
}

TEST(Cells, AreEstimatedWithinASmallFactor) {
  const std::vector<Moves> pieces{moves_of(Piece::parse("nightrider"), 4)};
  const Chamber chamber = chamber_of(Shape(4, 1), std::vector<bool>(4), pieces).value();
  const Polytope& region = chamber.region;
  const auto alpha =
      simplified(scaled_attackers(chamber, chamber.position(), ridden_lines(pieces[0], 4)), region);
  double simplices = 0;
  for_each_cell(region, alpha, Context().with_threads(1), [&](const Polytope& cell, std::size_t) {
    cell.triangulate([&](std::span<const std::size_t>) { ++simplices; });
  });
  EXPECT_NEAR(std::log2(estimate_cells(region, alpha).simplices / simplices), 0, 2);
}

}  // namespace
}  // namespace safesquares::polytopes
