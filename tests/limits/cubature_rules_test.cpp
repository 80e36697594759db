#include <gtest/gtest.h>

#include <random>

#include "base/integers.hpp"
#include "limits/cubature/bernstein.hpp"
#include "limits/cubature/gauss_rule.hpp"
#include "limits/cubature/product_rule.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::cubature {
namespace {

constexpr Precision fine = 1200;

Interval from_units(const Integer& units, std::size_t limbs) {
  return {fraction(units, Integer(1) << (limb_bits * limbs)), fine};
}

Interval scaled_exp(const Interval& x, int scale) {
  return exp((x - Interval(1, fine)) * Interval(std::int64_t{1} << scale, fine));
}

void expect_short_by_at_most(const Integer& units, const Integer& shortfall, std::size_t limbs,
                             const Interval& truth) {
  EXPECT_LE(mpfr_cmp(from_units(units, limbs).upper(), truth.lower()), 0) << limbs;
  EXPECT_GE(mpfr_cmp(from_units(units + shortfall, limbs).lower(), truth.upper()), 0) << limbs;
}

/// The conical product rule, point by point in intervals, for x = sum of values[i] lambda_i^(k-1), and y =
/// 3/2 - x.
Interval slow_product_rule(const RuleShape& shape, const std::vector<Interval>& values, std::size_t axis,
                           const Interval& left, const Interval& x) {
  const int k = static_cast<int>(shape.points.size());
  if (axis == shape.points.size()) {
    const Interval whole = x + values[axis] * pow(left, k - 1);
    return scaled_exp(whole, shape.scale) * pow(Interval(fraction(3, 2), fine) - whole, shape.power);
  }
  const GaussRule rule = gauss_rule(k - static_cast<int>(axis), shape.points[axis], 400, {});
  Interval sum(fine);
  for (std::size_t node = 0; node < rule.nodes.size(); ++node) {
    const Interval next = left * rule.nodes[node];
    sum += rule.weights[node] *
           slow_product_rule(shape, values, axis + 1, next, x + values[axis] * pow(left - next, k - 1));
  }
  return sum;
}

TEST(GaussRule, IsExactUpToItsDegreeAndNoFurther) {
  for (int a = 1; a <= max_dimensions; ++a) {
    for (const int points : {1, 2, 5, 24}) {
      const GaussRule rule = gauss_rule(a, points, 128, {});
      for (int degree = 0; degree <= 2 * points; ++degree) {
        Interval sum;
        for (int node = 0; node < points; ++node) sum += rule.weights[node] * pow(rule.nodes[node], degree);
        EXPECT_EQ(sum.contains(fraction(a, a + degree)), degree < 2 * points)
            << a << " " << points << " " << degree;
      }
    }
  }
}

// For exp(c (t - 1)) the 2n-th derivative is between exp(-c) and 1 times its bound, and so is the error.
TEST(Truncation, BoundsTheErrorOfAnExponentialClosely) {
  const Interval c(fraction(1, 2), fine);
  for (int a = 1; a <= max_dimensions; ++a) {
    Interval term = exp(-c);
    Interval mean(fine);
    for (int m = 0; m < 100; ++m) {
      mean += term * Interval(fraction(a, a + m), fine);
      term *= c / Interval(m + 1, fine);
    }
    for (const int digits : {1, 6, 40}) {
      const AxisChoice choice = choose_points(a, 0, {c}, Interval(fraction(1, power(10, digits)), 64), {});
      const GaussRule rule = gauss_rule(a, choice.points, 300, {});
      Interval error = mean;
      for (int node = 0; node < choice.points; ++node)
        error -= rule.weights[node] * exp(c * rule.nodes[node] - c);
      EXPECT_LT((error / choice.error).midpoint(), 1);
      EXPECT_GT((error / choice.error).midpoint(), exp(-c).midpoint());
    }
  }
}

// Only the last axis moves exp(c (t_1 t_2 t_3 - 1)), when the others are integrated finely.
TEST(Truncation, CountsTheShorteningOfLaterAxes) {
  const Interval c(fraction(1, 4), fine);
  const AxisChoice choice = choose_points(3, 2, {c}, Interval(fraction(1, power(10, 12)), 64), {});
  const GaussRule rule = gauss_rule(1, choice.points, 300, {});
  Interval error(fine);
  Interval term = exp(-c);
  for (int m = 0; m < 60; ++m) {
    Interval moment_error(fraction(1, m + 1), fine);
    for (int node = 0; node < choice.points; ++node)
      moment_error -= rule.weights[node] * pow(rule.nodes[node], m);
    error += term * moment_error * Interval(fraction(6, (3 + m) * (2 + m)), fine);
    term *= c / Interval(m + 1, fine);
  }
  EXPECT_LT((error / choice.error).midpoint(), 1);
  EXPECT_GT((error / choice.error).midpoint(), exp(-c).midpoint());
}

TEST(FixedExp, FallsShortByNoMoreThanItsBound) {
  std::mt19937_64 random(3);
  for (const std::size_t limbs : {1, 2, 3, 10}) {
    const FixedExp exponential(limbs);
    for (int trial = 0; trial < 600; ++trial) {
      FixedArray numbers(3, limbs);
      for (std::size_t i = 0; i < limbs; ++i)
        numbers[0][i] = trial < 2 ? -static_cast<Limb>(trial) : random();
      // Near 1 the value is largest, and so is the shortfall.
      if (trial % 2 == 1) numbers[0][limbs - 1] |= ~Limb{0} << (63 - random() % 40);
      const int scale = FixedExp::least_scale + trial % 3 * 4;
      const Interval truth = scaled_exp(from_units(numbers.units(0), limbs), scale);
      const auto evaluate = [&](auto arithmetic) {
        exponential.evaluate(arithmetic, numbers[0], scale, numbers[1]);
      };
      if (limbs == 1) evaluate(OneLimb{});
      if (limbs == 2) evaluate(TwoLimbs{});
      if (limbs > 2) evaluate(ManyLimbs(limbs));
      expect_short_by_at_most(numbers.units(0), FixedExp::shortfall(limbs, scale), limbs, truth);
    }
  }
}

TEST(FixedArray, RefusesWhatItCannotHold) {
  FixedArray numbers(1, 1);
  EXPECT_THROW(numbers.set_units(0, -1), InternalError);
  EXPECT_THROW(numbers.set_units(0, (Integer(1) << 64) + 1), InternalError);
  EXPECT_THROW(numbers.set(0, Interval(fraction(1, 3), 40)), InternalError);
  numbers.set(0, Interval(1, 64));
  EXPECT_EQ(numbers.units(0), (Integer(1) << 64) - 1);
}

TEST(ProductRule, FallsShortOfTheRuleInIntervalsByNoMoreThanItsBound) {
  std::mt19937_64 random(4);
  for (int trial = 0; trial < 24; ++trial) {
    const int k = 2 + trial % 4;
    const std::size_t limbs = 1 + trial % 3;
    const Monomials monomials(k, k - 1);
    RuleShape shape{.points = {}, .scale = FixedExp::least_scale + trial % 2, .power = trial % 5 * 3};
    for (int axis = 0; axis < k; ++axis) shape.points.push_back(1 + static_cast<int>(random() % 3));

    // x is 1/2 plus a power of each barycentric coordinate, so that the order of the vertices matters.
    const std::size_t size = monomials.of_degree(k - 1).size();
    FixedArray coefficients(2 * size, limbs);
    const Interval one(1, fine);
    const Interval half(fraction(1, 2), fine);
    for (std::size_t i = 0; i < coefficients.size(); ++i) coefficients.set(i, i < size ? half : one);
    std::vector<Interval> values;
    for (int vertex = 0; vertex <= k; ++vertex) {
      int index = 0;
      for (int degree = 0; degree < k - 1; ++degree) index = monomials.of_degree(degree)[index].times[vertex];
      values.emplace_back(fraction(random() % 1000, 2001), fine);
      coefficients.set(index, half + values.back());
      coefficients.set(size + index, one - values.back());
    }
    expect_short_by_at_most(ProductRules(k, k - 1, shape.power > 0).apply(shape, coefficients, {}),
                            rounding_shortfall(shape, limbs), limbs,
                            slow_product_rule(shape, values, 0, Interval(1, fine), half));
  }
}

}  // namespace
}  // namespace safesquares::cubature
