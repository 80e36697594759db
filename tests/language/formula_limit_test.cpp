
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

#include "base/integers.hpp"
#include "language/asymptotic.hpp"

namespace safesquares::asymptotics {
namespace {

ClosedForm form_of(std::string_view text) { return *as_closed_form(Expression::parse(text).evaluate()); }

/// The twin: exact values at n = step, 2 step, ..., extrapolated by Neville's scheme in 1/n.
double extrapolated(const std::string& formula, int step, int points) {
  const Expression expression = Expression::parse(formula);
  std::vector<Rational> values;
  for (int i = 1; i <= points; ++i) values.push_back(expression.rational({{"n", step * (i + 2)}}));
  for (int order = 1; order < points; ++order) {
    for (int i = points - 1; i >= order; --i)
      values[i] += (values[i] - values[i - 1]) * (i + 3 - order) / order;
  }
  return mpq_get_d(raw(values.back()));
}

void expect_twins_agree(const std::string& formula, int step, int points) {
  const double limit = enclose(formula_limit(formula, {}).value, 200).midpoint();
  EXPECT_NEAR(extrapolated(formula, step, points), limit, 1e-5 * std::abs(limit) + 1e-12) << formula;
}

TEST(FormulaLimit, KnowsTheTextbookLimits) {
  for (const auto& [formula, limit] : std::vector<std::pair<std::string, std::string>>{
           {"(1 + 3/n)^(2n)", "e^6"},
           {"n ((1 + 1/n)^n - e)", "-e/2"},
           {"n^2 (exp(1/n) - 1 - 1/n)", "1/2"},
           {"(2n^2 + 5)/(n - 3n^2)", "-2/3"},
           {"sum(r=1, n, r^3)/n^4", "1/4"},
           {"sum(t=1, n, sum(r=t, 2n, r))/n^3", "11/6"},
           {"sum(r=0, n, r^2 (1 + 1/n)^r)/n^3", "e - 2"},
           {"prod(i=1, n, 1 - i/n^2)", "exp(-1/2)"},
           {"0.5 * 3! ceil(n/2)/n", "3/2"},
           {"sum(r=1, n, 0) + 1/n", "0"},
       }) {
    EXPECT_EQ(formula_limit(formula, {}).value, form_of(limit)) << formula;
  }
  EXPECT_EQ(formula_limit("(1 - a/n^k)^(n^k)", {{"a", fraction(1, 3)}, {"k", 4}}).value,
            form_of("exp(-1/3)"));
}

TEST(FormulaLimit, AgreesWithExtrapolationOnThePapersSums) {
  expect_twins_agree("sum(r=1, n/2-1, 8r/n^2 * binomial(n^2-2n+2r, n)/binomial(n^2, n))", 4, 10);
  expect_twins_agree("sum(t=0, n/2, sum(r=0, t, 48r prod(i=0, 6n-4t-2r, 1 - n^2/(n^3-i))))/n^3", 2, 11);
}

TEST(FormulaLimit, AgreesWithExtrapolationOnRandomSums) {
  std::mt19937 random(5);
  const auto pick = [&](int least, int most) {
    return least + static_cast<int>(random() % (most - least + 1));
  };
  for (int round = 0; round < 20; ++round) {
    const int outer = pick(0, 2);
    const int inner = pick(0, 2);
    const int rate = pick(-2, 2);
    const int other_rate = pick(-2, 2);
    const int shift = pick(-1, 2);
    expect_twins_agree(
        fmt::format("sum(t=1, n, sum(r={}, t, t^{} (r+1)^{} (1 + 1/(2n+{}))^({}t + {}r - n)))/n^{}", shift,
                    outer, inner, shift, rate, other_rate, outer + inner + 2),
        2, 11);
  }
}

TEST(FormulaLimit, SaysWhenThereIsNone) {
  for (const char* formula : {"n/2", "sum(r=1, n, r)/n", "1/(n - n)", "x/n", "(0 - 1)!"}) {
    try {
      formula_limit(formula, {});
      ADD_FAILURE() << formula;
    } catch (const InputError& error) {
      EXPECT_EQ(dynamic_cast<const BeyondRules*>(&error), nullptr) << formula;
    }
  }
}

TEST(FormulaLimit, TellsTheSignOfTheLeadingTerm) {
  for (const char* formula : {"-1", "10^9 n - n^2", "-1/n^2", "(e - 3) n^2 + n", "floor(-1/2)"})
    EXPECT_TRUE(formula_growth(formula, {}).ends_negative()) << formula;
  for (const char* formula : {"0", "n - 10^9", "(3 - e) n^2 - n", "ceil(-1/2)", "floor(n/2) - n/2"})
    EXPECT_FALSE(formula_growth(formula, {}).ends_negative()) << formula;
}

TEST(FormulaLimit, NeverGuesses) {
  for (const char* formula : {
           "sum(r=1, n, 1/r)/n",
           "sum(r=n, 1, r)/n^2",
           "sum(t=0, n, sum(r=n/2, t, 1))/n^2",
           "sum(r=1, n^2, 1)/n^2",
           "sum(r=1, n, (1 + r/n^2)^r)/n",
           "sum(r=1, n, r)/n - n/2",
           "n - 2 floor(n/2)",
           "(-1)^n",
           "(1 + 1/n)^(n^2)",
           "n^3 (exp(1/n) - 1 - 1/n - 1/(2n^2))",
           "sqrt(n)/n",
           "min(n, 3)",
           "(((n^512)^512)^128)^128",
           "(((1/n^512)^512)^128)^128",
           "((((1 + floor(1/n)) n^512)^512)^128)^128",
           "sum(r=1, n, ((((r/n)^512)^512)^128)^128)/n",
           "1/n + ((10^1000)^1000)^1000",
           "((1 + 1/n)^1000)^1000",
           "n^(1/2)/n",
           "binomial(n, 2)/n^2",
           "binomial(n^2 - n, n)/binomial(n^2, n + 1)",
           "binomial(n^2 - n, -n)/binomial(n^2, -n)",
           "binomial(2n - 1, n)/binomial(2n, n)",
       }) {
    EXPECT_THROW(formula_limit(formula, {}), BeyondRules) << formula;
  }
}

}  // namespace
}  // namespace safesquares::asymptotics
