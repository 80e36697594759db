#include <gtest/gtest.h>

#include <random>

#include "limits/cubature/bernstein.hpp"
#include "limits/cubature/corner_bounds.hpp"
#include "limits/cubature_definition.hpp"

namespace safesquares::cubature {
namespace {

using Barycentric = std::vector<Rational>;

Barycentric random_mixture(int k, int first, std::mt19937& random) {
  Barycentric weights(k + 1);
  Rational total;
  for (int i = first; i <= k; ++i) total += weights[i] = 1 + random() % 20;
  for (Rational& weight : weights) weight /= total;
  return weights;
}

std::vector<Rational> position_of(const Simplex& simplex, const Barycentric& weights) {
  std::vector<Rational> u(simplex.size() - 1);
  for (std::size_t i = 0; i < simplex.size(); ++i) {
    for (std::size_t axis = 0; axis < u.size(); ++axis) {
      u[axis] += weights[i] * fraction(simplex[i][axis + 1], 2 * simplex[i][0]);
    }
  }
  return u;
}

/// De Casteljau's algorithm, with an argument of its own for each step.
Rational blossom(const BernsteinForm& form, const Monomials& monomials,
                 const std::vector<Barycentric>& arguments) {
  std::vector<Rational> layer;
  for (std::size_t i = 0; i < form.numerators.size(); ++i) {
    layer.push_back(fraction(from_128_bits(form.numerators[i]), from_128_bits(form.denominators[i])));
  }
  for (int degree = monomials.degree() - 1; degree >= 0; --degree) {
    std::vector<Rational> below;
    for (const Monomials::Monomial& monomial : monomials.of_degree(degree)) {
      Rational& sum = below.emplace_back();
      for (int i = 0; i <= monomials.k(); ++i) sum += arguments[degree][i] * layer[monomial.times[i]];
    }
    layer = std::move(below);
  }
  return layer[0];
}

TEST(Simplices, FillTheChamberAndCarryTheExponent) {
  std::mt19937 random(1);
  for (int k = 2; k <= max_dimensions; ++k) {
    const std::vector<Simplex> simplices = chamber_simplices(Exponent(Sides(k, 1)), {});
    Rational covered;
    for (const Simplex& simplex : simplices) covered += chamber_share(simplex, Sides(k, 1));
    EXPECT_EQ(covered, 1) << k;

    const Monomials monomials(k, k - 1);
    for (int trial = 0; trial < 5; ++trial) {
      const Simplex& simplex = simplices[random() % simplices.size()];
      const Barycentric point = random_mixture(k, 0, random);
      EXPECT_EQ(blossom(exponent_on(simplex, Exponent(Sides(k, 1))), monomials, std::vector(k - 1, point)),
                testing::exponent_by_definition(position_of(simplex, point)))
          << k;
    }
  }
}

/// Adds the volume of each flat's slice of the box, from its normal alone.
Rational slices_by_definition(const Slices& slices, const std::vector<Rational>& u) {
  Rational alpha;
  for (const Step& step : slices.normals) {
    for (const Displacement& normal : directions_of(step, static_cast<int>(u.size()))) {
      std::vector<std::pair<Rational, int>> corners{{0, 1}};
      Rational scale = 2 * factorial(step.size() - 1);
      for (std::size_t axis = 0; axis < u.size(); ++axis) {
        if (normal[axis] == 0) continue;
        const Integer width = abs(normal[axis]) * slices.shape[axis];
        scale *= slices.times_volume ? abs(normal[axis]) : width;
        for (const auto& [height, sign] : std::exchange(corners, {})) {
          for (const int end : {1, -1})
            corners.emplace_back(height + normal[axis] * u[axis] + fraction(end * width, 2), sign * end);
        }
      }
      for (const auto& [height, sign] : corners) {
        if (height > 0) alpha += sign * fraction_power(height, step.size() - 1) / scale;
      }
    }
  }
  return alpha;
}

TEST(Simplices, CarryTheExponentOfAnyFlats) {
  std::mt19937 random(3);
  const std::vector<Slices> cases{{{1, 1, 1, 1}, {{1, 1, 1, 1}, {1, 1}}},
                                  {{20, 20, 20, 40}, {{1, 1, 1}}, true},
                                  {{1, 1, 1}, {{1, 2, 3}, {1, 2}}},
                                  {{1, 1, 1}, {{1, 1, 3001}, {1, 1}}}};
  for (const Slices& slices : cases) {
    const Exponent exponent(slices);
    const auto k = static_cast<int>(slices.shape.size());
    const std::vector<Simplex> simplices = chamber_simplices(exponent, {});
    for (int trial = 0; trial < 10; ++trial) {
      const Simplex& simplex = simplices[random() % simplices.size()];
      const Barycentric point = random_mixture(k, 0, random);
      EXPECT_EQ(exponent.scale * blossom(exponent_on(simplex, exponent), Monomials(k, exponent.degree()),
                                         std::vector(exponent.degree(), point)),
                slices_by_definition(slices, position_of(simplex, point)));
    }
  }
}

TEST(Slices, RiseFromTheCornersAtLeastByTheirSlopes) {
  std::mt19937 random(4);
  const std::vector<Slices> cases{{{1, 1, 1, 1, 1}, {{1, 1, 1}}, true},
                                  {{2, 2, 2, 2, 3, 3}, {{1, 1, 1, 1, 1}}, true},
                                  {{1, 1, 1, 2}, {{1, 1, 1}, {1, 1, 1, 2}}}};
  for (const Slices& slices : cases) {
    const ExponentProfile profile = exponent_profile(slices, 100, {});
    EXPECT_GT(profile.slopes[0].midpoint(), 0);
    for (int trial = 0; trial < 20; ++trial) {
      Interval bound(profile.least, 200);
      std::vector<Rational> u;
      for (std::size_t group = 0; group < profile.axes.size(); ++group) {
        for (int axis = 0; axis < profile.axes[group].count; ++axis) {
          // The first point is the corner, and the others lie ever further from it.
          const Rational w = 1 - fraction(random() % (1 + trial * trial), 400);
          u.emplace_back(w * profile.axes[group].side / 2);
          bound += profile.slopes[group] * Interval(Rational(1 - w * w), 200);
        }
      }
      const Rational alpha = slices_by_definition(slices, u);
      EXPECT_LE(mpfr_cmp_q(bound.lower(), raw(alpha)), 0);
      EXPECT_TRUE(trial > 0 || alpha == profile.least);
    }
  }
}

// The mean of f(s.u) is the integral of f^2, which is the density of 2k uniforms at 0.
TEST(Simplices, GiveTheExactMeanOfTheExponent) {
  for (int k = 2; k <= 6; ++k) {
    Rational mean;
    for (const Simplex& simplex : chamber_simplices(Exponent(Sides(k, 1)), {})) {
      const BernsteinForm form = exponent_on(simplex, Exponent(Sides(k, 1)));
      Rational sum;
      for (std::size_t i = 0; i < form.numerators.size(); ++i)
        sum += fraction(from_128_bits(form.numerators[i]), from_128_bits(form.denominators[i]));
      mean += chamber_share(simplex, Sides(k, 1)) * sum / form.numerators.size();
    }
    EXPECT_EQ(mean, testing::spline_density(2 * k, Rational(0)) * (1 << (k - 1))) << k;
  }
}

TEST(ExponentBounds, HoldAtRandomPointsAndDirections) {
  std::mt19937 random(2);
  const Rational unit = fraction(1, Integer(1) << bound_bits);
  for (int trial = 0; trial < 120; ++trial) {
    const int k = 2 + trial % 4;
    const Monomials monomials(k, k - 1);
    const std::vector<Simplex> simplices = chamber_simplices(Exponent(Sides(k, 1)), {});
    const BernsteinForm form = exponent_on(simplices[random() % simplices.size()], Exponent(Sides(k, 1)));
    const ExponentBounds bounds = bounds_of(form, monomials);

    std::vector<Barycentric> arguments(k - 1, random_mixture(k, 0, random));
    EXPECT_GE(blossom(form, monomials, arguments), unit * bounds.least);
    EXPECT_LE(blossom(form, monomials, arguments), unit * bounds.most);
    const int base = static_cast<int>(random() % k);
    Barycentric direction = random_mixture(k, base + 1, random);
    direction[base] = -1;
    for (int j = 1; j < k; ++j) {
      arguments[j - 1] = direction;
      EXPECT_LE(abs(blossom(form, monomials, arguments)) * binomial(k - 1, j),
                unit * bounds.taylor[base][j - 1]);
    }
  }
}

}  // namespace
}  // namespace safesquares::cubature
