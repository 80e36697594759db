// Polynomials, series and forward differences against their values at points, and against plain sums.
#include "base/polynomial.hpp"

#include <gtest/gtest.h>

#include <random>
#include <vector>

namespace safesquares {
namespace {

Polynomial<Rational> random_polynomial(std::mt19937& random) {
  std::vector<Rational> coefficients(random() % 6);
  for (Rational& coefficient : coefficients) coefficient = static_cast<int>(random() % 7) - 3;
  return Polynomial(coefficients);
}

Rational value_by_powers(const Polynomial<Rational>& f, const Rational& x) {
  Rational sum;
  for (std::size_t j = 0; j < f.size(); ++j) sum += f[j] * fraction_power(x, j);
  return sum;
}

TEST(Polynomial, ArithmeticAgreesWithThatOfValues) {
  std::mt19937 random(1);
  const Rational x = fraction(-1000, 7);
  for (int trial = 0; trial < 200; ++trial) {
    const Polynomial f = random_polynomial(random);
    const Polynomial g = random_polynomial(random);
    EXPECT_EQ(f.at(x), value_by_powers(f, x));
    EXPECT_EQ((f + g).at(x), f.at(x) + g.at(x));
    EXPECT_EQ((f - g).at(x), f.at(x) - g.at(x));
    EXPECT_EQ((f * g).at(x), f.at(x) * g.at(x));
    EXPECT_EQ(f.composed_with(g).at(x), f.at(g.at(x)));
    EXPECT_TRUE((f * g).derivative() == f.derivative() * g + f * g.derivative());
    EXPECT_TRUE(f.times(g, 3) == f * g % Polynomial<Rational>::monomial(3));
    if (g.is_zero()) continue;
    EXPECT_TRUE(f / g * g + f % g == f);
    EXPECT_LT((f % g).size(), g.size());
    EXPECT_TRUE(common_factor(f * g, (f + Polynomial<Rational>{1}) * g) == g.monic());
  }
}

TEST(Polynomial, WholeCoefficientsAreCutOffOnRequest) {
  Polynomial<Integer> power{1};
  for (int j = 0; j < 100; ++j) power = power.times({1, 1}, 51);
  EXPECT_EQ(power.leading(), binomial(100, 50));
  power.add_multiple(-2, {1, 1}, 1, 2);
  EXPECT_TRUE(power == (Polynomial<Integer>{1, 98}));
}

TEST(Polynomial, SeriesObeyTheLawsOfExponents) {
  const std::vector<Rational> twice = exponential_series(2, 6);
  EXPECT_EQ(twice.back(), fraction(32, 120));
  EXPECT_EQ(series_product(twice, exponential_series(3, 6), 5), exponential_series(5, 5));
  EXPECT_EQ(series_quotient(twice, exponential_series(3, 6)), exponential_series(-1, 6));

  // The coefficients of exp(y x) are y^j / j!, and its square is exp(2 y x).
  std::vector<Polynomial<Rational>> exponent(6);
  exponent[1] = {0, 1};
  const auto exponential = series_exponential(exponent, Context());
  const auto square = series_product(exponential, exponential, Context());
  for (std::size_t j = 0; j < square.size(); ++j)
    EXPECT_TRUE(square[j] == Polynomial<Rational>::monomial(j, twice[j]));
}

TEST(Polynomial, InterpolationAndSumsAgreeWithPlainLoops) {
  std::mt19937 random(2);
  for (std::size_t count = 0; count < 40; ++count) {
    const Polynomial f = random_polynomial(random);
    const auto value = [&](std::size_t index) { return floor_of(f.at(Integer(3 * index) - 7)); };
    std::vector<Integer> values(6);
    for (std::size_t index = 0; index < values.size(); ++index) values[index] = value(index);
    EXPECT_TRUE(interpolate(values, -7, 3) == f);
    Integer sum;
    for (std::size_t index = 0; index < count; ++index) sum += value(index);
    EXPECT_EQ(sum_over_range(value, 5, count), sum);
  }
}

TEST(Polynomial, DifferencesOfInterleavedSequences) {
  std::vector<int> squares_and_powers{0, 1, 1, 2, 4, 4, 9, 8};
  to_forward_differences(squares_and_powers, nullptr, 2);
  EXPECT_EQ(squares_and_powers, (std::vector{0, 1, 1, 1, 2, 1, 0, 1}));
}

}  // namespace
}  // namespace safesquares
