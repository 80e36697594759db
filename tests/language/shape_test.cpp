#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "language/expression.hpp"
#include "safesquares/errors.hpp"
#include "support/seeded_property.hpp"

namespace safesquares {
namespace {

bool columns_are_dependent(std::vector<std::vector<Rational>> rows) {
  for (std::size_t column = 0; column < rows.front().size(); ++column) {
    const auto rest = rows.begin() + static_cast<std::ptrdiff_t>(column);
    const auto pivot = std::find_if(rest, rows.end(), [&](const auto& row) { return row[column] != 0; });
    if (pivot == rows.end()) return true;
    std::iter_swap(rest, pivot);
    for (auto row = rest + 1; row != rows.end(); ++row) {
      const Rational factor = (*row)[column] / (*rest)[column];
      for (std::size_t i = column; i < row->size(); ++i) (*row)[i] -= factor * (*rest)[i];
    }
  }
  return false;
}

/// Whether P(n) = value Q(n) can be solved, at more points of the class than P and Q have coefficients.
bool fits_class(const Expression& expression, const DegreeAndPeriod& shape, const Integer& first, int far) {
  const int coefficients = shape.numerator_degree + shape.denominator_degree + 2;
  std::vector<std::vector<Rational>> rows;
  int undefined = 0;
  for (int step = 0; step <= coefficients + 1; ++step) {
    const Rational n(first + shape.period * (step > coefficients ? step + far : step));
    try {
      const Rational value = expression.rational({{"n", n}, {"k", 3}});
      std::vector<Rational>& row = rows.emplace_back(1, Rational(1));
      for (int i = 0; i < shape.numerator_degree; ++i) row.emplace_back(row.back() * n);
      row.push_back(value);
      for (int i = 0; i < shape.denominator_degree; ++i) row.emplace_back(row.back() * n);
    } catch (const InputError&) {
      ++undefined;
    }
  }
  return rows.empty() || (undefined == 0 && columns_are_dependent(std::move(rows)));
}

bool fits(const Expression& expression, const DegreeAndPeriod& shape, int far) {
  for (int offset = 0; offset < shape.period && offset < 4; ++offset) {
    if (!fits_class(expression, shape, shape.from + offset, far)) return false;
  }
  return true;
}

TEST(Shape, BoundsAreCloseToTheTruth) {
  // The period, the threshold and the two degrees.
  for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
           {"binomial(n,3)*(3*n-1)", "1 0 4 0"},
           {"n^k - k!*2^k", "1 0 3 0"},
           {"floor(n/1000001)", "1000001 0 1 0"},
           {"[n mod 10^12 = 5]", "1000000000000 0 0 0"},
           {"n + [n > 10^6]", "1 1000001 1 0"},
           {"[n^2 = 10^30]", "1 1000000000000001 0 0"},
           {"ceil(n/2)^2 + (-1)^floor(n/2)*n", "4 0 2 0"},
           {"n*cos(Pi*n/2) + sin(2*Pi*n/3)/sqrt(3) + i^n + (-i)^n", "12 0 1 0"},
           {"exp(2*Pi*I*n/5) + E^(-2 I Pi n/5) + 2cos(4Pi*n/5)", "10 0 0 0"},
           {"abs(100 - n) + max(n, 7)", "1 101 1 0"},
           {"1/(n - 50)", "1 51 0 1"},
           {"[1/(n - 50) < 1/1000]", "1 1051 0 0"},
           {"binomial(n^2-2n+1,2)/binomial(n^2,2)", "1 2 4 4"},
           {"binomial(n+2,n) + 0^n", "1 1 2 0"},
           {"if(n < 7, 2^n, n)", "1 8 1 0"},
           {"sum(r=20,n,r^2)", "1 20 3 0"},
           {"sum(r=1,n^2,(-1)^r*floor(r/3))", "6 1 4 0"},
           {"sum(r=1,n,if(r%3, r, n))", "3 1 2 0"},
           {"sum(a=1,n,sum(b=a,n,ab))", "1 1 4 0"},
           {"prod(j=0,k,n-j) + sum(j=0,k,binomial(k,j)n^j)", "1 0 4 0"}}) {
    const Expression expression = Expression::parse(text);
    const auto shape = expression.degree_and_period_in("n", {{"k", 3}});
    ASSERT_TRUE(shape) << text;
    EXPECT_EQ(fmt::format("{} {} {} {}", shape->period.str(), shape->from.str(), shape->numerator_degree,
                          shape->denominator_degree),
              expected)
        << text;
    EXPECT_TRUE(fits(expression, *shape, 0)) << text;
  }
}

TEST(Shape, IsEmptyForOtherFunctions) {
  for (const std::string_view text :
       {"2^n", "n!", "n^n", "sqrt(n)", "floor(sqrt(2)*n)", "floor(Pi*n)", "cos(n)", "cos(Pi^2*n)",
        "exp(Pi*n)", "((3+4i)/5)^n", "binomial(2n,n)", "sum(r=1,n,1/r)", "prod(r=1,n,2)",
        "sum(r=1,n,[n mod r = 0])", "sum(r=1,n,[r^2 < n])", "sum(a=1,n,sum(b=a^2,n,1))",
        "sum(r=1,n,if(r%7, 0, 1/(n%2)))", "n^10^9"}) {
    EXPECT_FALSE(Expression::parse(text).degree_and_period_in("n")) << text;
  }
}

std::string random_text(int depth, bool in_sum) {
  const auto pick = [](int low, int high) { return testing::any_between(low, high); };
  if (depth == 0)
    return pick(0, 3) == 0 ? std::to_string(pick(0, 30)) : in_sum && pick(0, 2) == 0 ? "r" : "n";
  const std::vector<std::string_view> patterns{
      "({0} + {1})", "({0} - {1})",     "({0} - 9*{2})",   "({0}*{1})",    "({0}/{1})",
      "({0}/{2})",   "floor({0}/{2})",  "ceil({0})",       "mod({0},{2})", "((-1)^{0})",
      "({0}^2)",     "({0}^-1)",        "abs({0})",        "max({0},{1})", "[{0} < {1}]",
      "[{0} = {1}]", "if({0},{1},{2})", "binomial({0},2)", "(0^{0})",      "cos(Pi*floor({0})*2/3)"};
  if (!in_sum && depth == 3 && pick(0, 4) == 0)
    return fmt::format("sum(r={},{},{})", random_text(0, false),
                       testing::any_among<std::string>({"n", "floor(n/2)", "20-n", "2n-30"}),
                       random_text(2, true));
  const std::string first = random_text(depth - 1, in_sum);
  const std::string second = random_text(pick(0, depth), in_sum);
  return fmt::format(fmt::runtime(testing::any_among(patterns)), first, second, pick(2, 5));
}

TEST(Shape, HoldsOfTheValues) {
  int proven = 0;
  testing::expect_property(300, [&] {
    const std::string text = random_text(3, false);
    SCOPED_TRACE(text);
    const Expression expression = Expression::parse(text);
    const auto shape = expression.degree_and_period_in("n");
    const bool sums = text.starts_with("sum");
    if (!shape || (sums && shape->period > 12)) return;
    ++proven;
    ASSERT_TRUE(fits(expression, *shape, sums ? 3 : 1'000'000));
  });
  EXPECT_GT(proven, 150);
}

TEST(Shape, TheTestOfValuesRefutesAWrongShape) {
  EXPECT_FALSE(fits(Expression::parse("floor(n/3)"), {2, 0, 1, 0}, 0));
  EXPECT_FALSE(fits(Expression::parse("abs(n-50)"), {1, 0, 1, 0}, 100));
  EXPECT_FALSE(fits(Expression::parse("1/(n^2+1)"), {1, 0, 1, 1}, 0));
}

}  // namespace
}  // namespace safesquares
