#include <gtest/gtest.h>

#include <random>

#include "base/integers.hpp"
#include "expectation/sum_steps.hpp"
#include "expectation/sums.hpp"

namespace safesquares {
namespace {

/// Equal parts, and not just equal values: the twin's are in lowest terms.
void expect_same_fraction(const Rational& actual, const Rational& expected) {
  EXPECT_TRUE(numerator(actual) == numerator(expected) && denominator(actual) == denominator(expected));
}

void compare_with_twin(const std::map<Integer, Integer>& weights, const PlacementLaw& law, int order) {
  SCOPED_TRACE("N=" + to_text(law.cells) + " p=" + to_text(law.pieces) +
               " entries=" + std::to_string(weights.size()));
  const Histogram histogram = Histogram::from_map(weights);
  const Rational expected =
      sum_safe_probabilities(histogram, law, order, Context().with_method("definition"));
  expect_same_fraction(sum_safe_probabilities(histogram, law, order, {}), expected);
  const Interval bounds = enclose_safe_probabilities(histogram, law, order, 100, {});
  EXPECT_TRUE(bounds.contains(expected));
  const Rational error = expected.is_zero() ? fraction(1, power(2, 5000)) : expected / Rational(power(2, 99));
  EXPECT_FALSE(bounds.contains(expected + error) || bounds.contains(expected - error));
}

TEST(Sums, MatchesTheDefinitionOnRandomHistograms) {
  std::mt19937_64 random(1);
  const std::vector<Integer> sizes{1, 7, 300, 100'000, power(2, 64) - 1, power(2, 64), power(10, 40)};
  for (int trial = 0; trial < 500 && !HasFailure(); ++trial) {
    const Integer& cells = sizes[random() % sizes.size()];
    const PlacementLaw law{cells, random() % 310 % (cells + 1),
                           trial % 4 == 0 ? Placement::independent : Placement::distinct};
    const std::uint64_t widest_gap = std::uint64_t{1} << (random() % 12);
    const std::vector<Integer> starts{0, random() % 50, cells / 2, std::max(cells - 400, Integer())};
    std::map<Integer, Integer> weights;
    Integer attackers = starts[random() % starts.size()];
    for (auto left = random() % 60; attackers <= cells && left > 0;
         --left, attackers += 1 + random() % widest_gap) {
      weights[attackers] = power(random() % 1000 + 1, trial % 3 == 0 ? 9 : 1);
    }
    compare_with_twin(weights, law, trial % 3);
  }
}

TEST(Sums, MatchesTheDefinitionWhereItSievesAndUsesThreads) {
  for (const Integer& cells : {Integer(30'000), power(10, 12), power(6, 30)}) {
    for (const int pieces : {3000, 12'000}) {
      compare_with_twin({{1000, 5}, {1001, 7}, {2500, 1}, {5000, 12}, {5003, 2}, {9000, 3}}, {cells, pieces},
                        2);
    }
  }
  std::map<Integer, Integer> dense;
  for (int attackers = 0; attackers < 20'000; attackers += 2) dense[attackers] = attackers + 1;
  compare_with_twin(dense, {1'000'000, 40}, 1);
}

TEST(Sums, OfACoinIsASumOfPowers) {
  const std::map<Integer, Integer> weights{{0, 3}, {1, 1}, {7, 1000}, {8, 2}, {90, 5}};
  for (const Rational& coin : {Rational(0), fraction(1, 3), fraction(99, 100), Rational(1)}) {
    Rational expected;
    for (const auto& [attackers, weight] : weights)
      expected += weight * fraction_power(1 - coin, static_cast<std::uint64_t>(attackers)) / 100;
    const PlacementLaw law{100, 0, Placement::distinct, coin};
    EXPECT_EQ(sum_safe_probabilities(Histogram::from_map(weights), law, 1, {}), expected);
    compare_with_twin(weights, law, 1);
  }
}

TEST(Sums, LogGammasEncloseLongProducts) {
  const PlacementLaw law{power(10, 9), 20'000};
  EXPECT_TRUE(miss_chance_interval(50'000, law, 200, {}).contains(miss_chance(50'000, law, {})));
  const PlacementLaw crowded{40'000, 20'000};
  EXPECT_TRUE(miss_chance_interval(20'000, crowded, 200, {}).contains(fraction(1, binomial(40'000, 20'000))));
}

TEST(Reduction, SieveMatchesGcd) {
  std::mt19937_64 random(2);
  for (int trial = 0; trial < 400; ++trial) {
    const std::uint64_t length = random() % 200 + 1;
    const Integer cells =
        length + (trial % 2 == 0 ? Integer(random() % 500) : power(random() % 100 + 2, random() % 20));
    const FallingDenominator falling{cells, length, trial % 3};
    const Integer whole =
        falling_factorial(cells, length) * power(cells, static_cast<std::uint64_t>(falling.order));
    const std::uint64_t part = random() % (length + 1);
    // Factors of the denominator, some squared, so that there is plenty to cancel.
    Integer top = factorial(part) * factorial(length - part) * (random() % 100);
    for (int extra = 0; extra < 5; ++extra) top *= power(cells - random() % length, random() % 3);
    expect_same_fraction(reduce_by_sieve(top, falling, {}), fraction(top, whole));
    expect_same_fraction(reduce_over_power(top, cells, part), fraction(top, power(cells, part)));
  }
}

}  // namespace
}  // namespace safesquares
