#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <random>
#include <vector>

#include "formulas/flats.hpp"
#include "formulas/formula_text.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::formulas {
namespace {

RationalPolynomial whole_polynomial(const std::vector<int>& ascending) {
  return RationalPolynomial(std::vector<Rational>(ascending.begin(), ascending.end()));
}

TEST(FormulaText, IsFactored) {
  const auto text = [](const RationalPolynomial& top, const std::vector<RationalPolynomial>& divisors = {}) {
    return text_in_n(top, divisors, {});
  };
  const RationalPolynomial quadratic = whole_polynomial({-1, -2, 1});
  // This one splits modulo every prime.
  const RationalPolynomial quartic = whole_polynomial({1, 0, -10, 0, 1});
  EXPECT_EQ(
      text(quadratic * quadratic * quartic * whole_polynomial({0, 3, -6}) * whole_polynomial({5, 0, 0, 7})),
      "-3*n*(2*n - 1)*(n^2 - 2*n - 1)^2*(7*n^3 + 5)*(n^4 - 10*n^2 + 1)");
  EXPECT_EQ(text(quadratic), "n^2 - 2*n - 1");
  EXPECT_EQ(text(RationalPolynomial::monomial(0), {whole_polynomial({-2, 0, 0, 2})}),
            "1/(2*(n - 1)*(n^2 + n + 1))");
  EXPECT_EQ(text(quadratic, {RationalPolynomial::monomial(2)}), "(n^2 - 2*n - 1)/n^2");
  EXPECT_EQ(text(RationalPolynomial()), "0");
}

TEST(QuasiPolynomial, KeepsTheLeastPeriodAndChecksSpareValues) {
  std::vector<Integer> values;
  for (int n = 5; n < 24; ++n) values.emplace_back(n * n / 4);
  const QuasiPolynomial found = QuasiPolynomial::through(values, 5, 6, 2, {});
  EXPECT_EQ(found.classes().size(), 2U);
  EXPECT_EQ(found.at(1001), 1001 * 1001 / 4);
  ++values.back();
  EXPECT_THROW(QuasiPolynomial::through(values, 5, 6, 2, {}), InternalError);
}

/// Tuples (0, 0), x, y with x and y in a random shifted lattice, counted one by one.
TEST(FlatCount, OnABoxAgreesWithTheDefinition) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c, cert-msc51-cpp): the cases must repeat.
  const auto small = [&](unsigned most) {
    return static_cast<std::int64_t>(random() % (2 * most + 1)) - most;
  };
  int compared = 0;
  for (int round = 0; round < 40; ++round) {
    Vector rows;
    for (int row = 0; row < 3; ++row) {
      rows.insert(rows.end(), {row == 0 ? 1 : 0, 0, 0});
      for (int column = 0; column < 4; ++column) rows.push_back(row == 0 ? small(4) * (round % 2) : small(2));
    }
    const WordLattice flat(Matrix(rows, 7));
    if (flat.rank() != 3) continue;
    const CountPlan plan = plan_box_count(flat, 2, {});
    if (plan.period > 60) continue;
    const QuasiPolynomial count = plan.run({});
    if (count.from() > 20) continue;
    ++compared;
    for (const std::int64_t n :
         {static_cast<std::int64_t>(count.from()), static_cast<std::int64_t>(count.from()) + 7}) {
      std::int64_t tuples = 0;
      const std::int64_t reach = 4 * (n + 4);
      for (std::int64_t s = -reach; s <= reach; ++s) {
        for (std::int64_t t = -reach; t <= reach; ++t) {
          const auto room = [&](std::size_t axis) {
            const std::int64_t x = rows[3 + axis] + s * rows[10 + axis] + t * rows[17 + axis];
            const std::int64_t y = rows[5 + axis] + s * rows[12 + axis] + t * rows[19 + axis];
            return std::max<std::int64_t>(0, n - std::max({std::abs(x), std::abs(y), std::abs(x - y)}));
          };
          tuples += room(0) * room(1);
        }
      }
      EXPECT_EQ(count.at(n), tuples) << "round " << round << ", n = " << n;
    }
  }
  EXPECT_GE(compared, 20);
}

TEST(FlatCount, OnATorusAgreesWithTheDefinition) {
  const Vector equations{4, 6, 2, 2, 6, 3, 9, 1};
  const QuasiPolynomial count = torus_count(WordLattice(Matrix(equations, 4)));
  for (std::int64_t n = 1; n <= 18; ++n) {
    int solutions = 0;
    for (std::int64_t code = 0; code < n * n * n; ++code) {
      const Vector x{code % n, code / n % n, code / n / n, 1};
      solutions +=
          dot(x, std::span(equations).first(4)) % n == 0 && dot(x, std::span(equations).last(4)) % n == 0 ? 1
                                                                                                          : 0;
    }
    EXPECT_EQ(count.at(n), solutions) << n;
  }
}

}  // namespace
}  // namespace safesquares::formulas
