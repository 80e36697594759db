#include "polytopes/lattice_sum.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "base/integers.hpp"
#include "support/random_questions.hpp"

namespace safesquares::polytopes {
namespace {

using Counts = std::map<Integer, Integer>;

AffineForm random_form(testing::RandomQuestions& random, std::size_t dimension, int largest) {
  AffineForm form{random.number(-4, 12)};
  for (std::size_t i = 0; i < dimension; ++i) form.emplace_back(random.number(-largest, largest));
  return form;
}

/// Visits each whole point of the cube from 0 to `last`, and keeps those on the inner side of the walls.
Counts counts_by_definition(const LatticeSum& sum, int last, const std::vector<AffineForm>& walls) {
  Counts counts;
  Point point(sum.region.dimension() + 1);
  point[0] = 1;
  for (std::size_t axis = 0; axis < point.size();) {
    if (std::ranges::all_of(walls, [&](const AffineForm& wall) { return scaled_value(wall, point) >= 0; })) {
      Integer exponent = sum.constant;
      for (std::size_t i = 0; i < sum.terms.size(); ++i)
        exponent += sum.multiples[i] * floor_of(value_at(sum.terms[i], point));
      counts[exponent] += sum.weight;
    }
    for (axis = 1; axis < point.size() && ++point[axis] > last; ++axis) point[axis] = 0;
  }
  return counts;
}

void expect_counts(const GeneratingFunction& function, const Counts& expected, const Integer& largest) {
  const Integer& least = expected.begin()->first;
  const Integer most = expected.rbegin()->first + 1;
  const Histogram histogram = coefficients(function, {least, most}, largest, {});
  Counts found;
  for (std::size_t i = 0; i < histogram.size(); ++i) found[histogram.attackers[i]] = histogram.weights[i];
  EXPECT_EQ(found, expected);

  std::vector<Integer> powers(6);
  for (const auto& [exponent, count] : expected) {
    for (std::size_t j = 0; j < powers.size(); ++j) powers[j] += count * power(7 - exponent, j);
  }
  EXPECT_EQ(power_sums(function, 7, 5, {}), powers);

  const Interval tilt(fraction(3, 1000), 100);
  const std::vector<Interval> sums = tilted_sums(function, most, most - least, tilt, 4, {});
  for (std::size_t j = 0; j < sums.size(); ++j) {
    Interval sum(200);
    for (const auto& [exponent, count] : expected) {
      const Interval u(fraction(most - exponent, most - least), 200);
      sum += (pow(u, j) * exp(u * Interval(fraction(3, 1000), 200))) *= count;
    }
    EXPECT_TRUE(overlap(sums[j], sum)) << j;
    EXPECT_LT(mpfr_get_d(abs((sums[j] - sum) / sum).upper(), MPFR_RNDU), 1e-27) << j;
  }
}

TEST(LatticeSum, MatchesEveryPointOfRandomPolytopes) {
  testing::RandomQuestions random(11);
  int compared = 0;
  for (int trial = 0; trial < 160 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const auto dimension = static_cast<std::size_t>(trial % 20 == 19 ? 4 : trial % 4);
    const int largest = dimension < 3 ? 3 : 1;
    const int last = random.number(1, dimension < 3 ? 12 : 5);
    // Past a word, counts and exponents take other paths.
    LatticeSum sum{{}, power(7, trial % 3 == 0 ? 50 : 1), power(10, trial % 5 == 0 ? 30 : 3), {}, {}};
    for (std::size_t i = 0; i < dimension; ++i)
      sum.region = Polytope::product(sum.region, Polytope::ascending(1, 0, last));
    std::vector<AffineForm> walls;
    for (int cuts = random.number(0, 2); cuts > 0; --cuts) {
      const AffineForm wall = random_form(random, dimension, largest);
      if (const auto part = sum.region.where_nonnegative(wall)) {
        sum.region = *part;
        walls.push_back(wall);
      }
    }
    for (int terms = random.number(0, 3); terms > 0; --terms) {
      sum.terms.push_back(
          {fraction(1, random.number(1, largest + 1)),
           {random_form(random, dimension, largest), random_form(random, dimension, largest)}});
      sum.multiples.emplace_back(random.number(-2, 3));
    }
    const Counts expected = counts_by_definition(sum, last, walls);
    if (expected.empty()) continue;
    GeneratingFunction function;
    add_lattice_sum(sum, function, {});
    function.prune();
    expect_counts(function, expected, sum.weight * 10'000);
    ++compared;
  }
  EXPECT_GT(compared, 140);
}

// Walls with large gradients make parallelepipeds of up to 10^9 points, unless the cones are decomposed.
TEST(LatticeSum, MatchesEveryPointBehindSteepWalls) {
  testing::RandomQuestions random(13);
  for (int trial = 0; trial < 30 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const std::size_t dimension = trial % 3 == 0 ? 3 : 2;
    const int last = dimension == 3 ? 8 : 30;
    LatticeSum sum{{}, 1, 100, {{fraction(1, 2), {random_form(random, dimension, 1)}}}, {1}};
    for (std::size_t i = 0; i < dimension; ++i)
      sum.region = Polytope::product(sum.region, Polytope::ascending(1, 0, last));
    std::vector<AffineForm> walls;
    for (int cuts = 0; cuts < 3; ++cuts) {
      // Each passes through a whole point, on which the boundary rule is tried.
      AffineForm wall = random_form(random, dimension, dimension == 3 ? 30 : 1000);
      wall[0] = -last / 2 * std::accumulate(wall.begin() + 1, wall.end(), Integer());
      if (const auto part = sum.region.where_nonnegative(wall)) {
        sum.region = *part;
        walls.push_back(wall);
      }
    }
    GeneratingFunction function;
    add_lattice_sum(sum, function, {});
    expect_counts(function, counts_by_definition(sum, last, walls), 10'000);
  }
}

TEST(LatticeSum, CountsAHugeSimplex) {
  const Integer last = power(10, 40);
  GeneratingFunction function;
  add_lattice_sum({Polytope::ascending(4, 0, last), 1, 5, {}, {}}, function, {});
  expect_counts(function, {{5, binomial(last + 4, 4)}}, power(last, 4));
}

}  // namespace
}  // namespace safesquares::polytopes
