// Formulas as the OEIS, GP, Maple, Mathematica and LaTeX spell them.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <array>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>

#include "language/expression.hpp"
#include "support/seeded_property.hpp"

namespace safesquares {
namespace {

void expect_sequence(const std::function<int(int)>& term, std::initializer_list<std::string_view> spellings) {
  for (const std::string_view text : spellings) {
    try {
      const Expression expression = Expression::parse(text);
      const Expression printed = Expression::parse(expression.str());
      for (int n = 1; n <= 12; ++n) {
        // A claim is judged in its first reading, even where the others differ.
        EXPECT_EQ(std::get<Rational>(expression.evaluate({{"n", n}})), term(n)) << text << " at " << n;
        EXPECT_EQ(printed.rational({{"n", n}}), term(n)) << expression.str() << " at " << n;
      }
    } catch (const std::exception& error) {
      ADD_FAILURE() << text << ": " << error.what();
    }
  }
}

TEST(Published, Parity) {
  expect_sequence(
      [](int n) { return 4 * n - 4 + n % 2; },
      {"a(n) = 4*n - (7 + (-1)^n)/2.",
       "a(n)=4*n-4+n%2;",
       "a[n_] := 4 n - 4 + Mod[n, 2]",
       "a := n -> 4*n - 4 + modp(n, 2);",
       "a_n = 4n - 4 + n mod 2",
       R"(a_{n} = 4n - 4 + (n \bmod 2).)",
       "If[EvenQ[n], 4 n - 4, 4 n - 3]",
       "4 n - 4 + Boole[OddQ[n]]",
       "if(n%2, 4*n-3, 4*n-4)",
       "`if`(n mod 2 = 1, 4*n-3, 4*n-4)",
       "4*n - 4 + if(n%2, 1)",
       "4*n - 3 - !(n%2)",
       "4*n - 3 - (n+1)%2",
       "3*n - 4 + 2*ceiling(n/2)",
       "3*n - 2 + 2*((n-1)//2)",
       R"(5*n - 4 - n\2*2)",
       "5 n - 4 - 2 Quotient[n, 2]",
       "4*n - 7/2 - cos(Pi*n)/2",
       R"(4n - 4 + \sin\frac{\pi n}{2}\cdot\sin(\pi n/2))",
       "4n − 4 + |sin(πn/2)|",
       "4*n - 7/2 - i^(2*n)/2",
       "4 n - 7/2 - E^(I Pi n)/2",
       "4*n - 4 + [n odd]",
       "4*n - 4 + [1, 0][(n-1)%2 + 1]",
       "piecewise(n mod 2 = 0, 4*n-4, 4*n-3)",
       "Piecewise[{{1, !Divisible[n, 2]}}] + 4 n - 4",
       "Which[EvenQ[n], 4 n - 4, True, 4 n - 3]",
       "a(n) = 4*n-4 if n is even, a(n) = 4*n-3 if n is odd.",
       "4n-4 for even n; otherwise 4n-3",
       "4*n-3 if n%2 else 4*n-4",
       "4n-4 if n == 0 (mod 2), 4n-3 otherwise.",
       R"(\begin{cases} 4n-4, & \text{if } n \equiv 0 \pmod{2}, \\ 4n-3 & \text{otherwise}.\end{cases})",
       R"(\begin{cases} 4n-4 & n \text{ even} \\ 4n-3 & n \not\equiv 0 \pmod 2 \\ \end{cases})"});
}

TEST(Published, SumsBinomialsAndConditions) {
  expect_sequence([](int n) { return 2 * n - 1; }, {"2*C(n,1) - 1",
                                                    R"(2{n\choose 1} - 1)",
                                                    R"(2\binom n1 - {2 \over 2})",
                                                    "2 Binomial[n, 1] - 1",
                                                    "Sum_{i=1..2*n-1} 1",
                                                    R"(\sum_{i=1}^n 2 - 1)",
                                                    R"(\sum\limits_{j=2}^{2n} 1)",
                                                    "Sum[2, {i, n}] - 1",
                                                    "Sum[Sum[1, {j, i, 2 n - 1}], {i, 1, 1}]",
                                                    "add(2, j=1..n) - 1",
                                                    "sum(1, k=2..2*n)",
                                                    "Product_{j=2..2*n-1} j/(j-1)",
                                                    "mul(j/(j-1), j=2..2*n-1)",
                                                    "factorial(2n-1)/(2n-2)!",
                                                    "abs(1 - 2*n)",
                                                    R"(\left|1 - 2n\right|)",
                                                    "|1 - 2*(|n|)|",
                                                    "max(0, n, 2*n-1)",
                                                    R"(\min\{2n-1, 2n\})",
                                                    "2*n - [n=1] - [n>1]",
                                                    "2*n - (n<3 || n>=3)",
                                                    "2n - [1 <= n < 13]",
                                                    "2n - [n != 0 and not n > 99]",
                                                    "2n + sign(-n)",
                                                    "a(n) = 2*n - 1, n>=1.",
                                                    "2n - 1 for n ≥ 0",
                                                    "round(2n - 3/2)",
                                                    "Round[2 n - 3/2] + 1",
                                                    "2n - 1 + 0^n"});
  expect_sequence([](int n) { return n % 3 == 1 ? 1 : 0; },
                  {"[n = 1 mod 3]", "[n ≡ -2 mod 3]", "[1 = n mod 3]"});
}

TEST(Published, NewNamesYieldToTheIndicesOfSums) {
  const auto value = [](std::string_view text) {
    return Expression::parse(text).rational({{"n", 2}, {"p", 5}});
  };
  EXPECT_EQ(value("sum(i=1,n,pi)"), 15);
  EXPECT_EQ(value("sum(i=1,n,cos(pi*i))"), 0);
  EXPECT_EQ(value("sum(C=1,n,C(n+1))"), 9);
  EXPECT_EQ(value("sum(i=1,n,sum(s=1,n,is))"), 9);
  EXPECT_EQ(Expression::parse("i^2").rational({{"i", 3}}), 9);
  EXPECT_EQ(value("27%"), Rational(27) / 100);
  EXPECT_EQ(value("27%4"), 3);
  EXPECT_TRUE(Expression::parse("5.").literal()->approximate);
  EXPECT_FALSE(Expression::parse("a(n) = 5.").literal()->approximate);
}

// The terms and formulas are from OEIS A061994: the first formula is Kotesovec's, and the second
// Perepechko's.
TEST(Published, FourQueens) {
  constexpr auto terms = std::to_array({0, 0, 2, 82, 982, 7002, 34568, 131248, 412596, 1123832});
  const Expression with_cosines = Expression::parse(
      "a(n) = n^8/24 - 5*n^7/6 + 65*n^6/9 - 1051*n^5/30 + 817*n^4/8 - 19103*n^3/108 + 3989*n^2/24 - "
      "18131*n/270 + 253/54"
      " + (n^3/4 - 21*n^2/8 + 7*n - 7/2)*(-1)^n + 32*(n - 1)/27*cos(2*Pi*n/3) + "
      "40/81*sqrt(3)*sin(2*Pi*n/3).");
  Expression with_floors = Expression::parse(
      "a(n)=n(n-1)(45n^6-855n^5+6945n^4-30891n^3+78864n^2-106226n+53404)/1080"
      " + (n^3-21/2n^2+28n-14)[n/2]+32/9(n-1)[n/3]+(16/9n-4)[(n+1)/3]");
  while (const auto other = with_floors.other_reading()) with_floors = *other;
  for (const Expression& formula : {with_cosines, with_floors}) {
    for (int n = 2; const int term : terms) EXPECT_EQ(formula.rational({{"n", n++}}), term);
    EXPECT_EQ(formula.rational({{"n", 100}}), 340215259722354);
    EXPECT_EQ(formula.degree_and_period_in("n").value().period, 6);
    EXPECT_EQ(formula.degree_and_period_in("n").value().numerator_degree, 8);
  }
}

TEST(Roots, AFractionIsRecognisedUnderAnySpelling) {
  for (const std::string_view one :
       {"sqrt(2)^2/2", "sqrt(10007*10009)/sqrt(10007)/sqrt(10009)", "sqrt(2*10^40)/10^20/sqrt(2)",
        "4cos(2Pi/5) - sqrt(5) + 2", "2cos(Pi/4)/sqrt(2)", "4cos(Pi/12)/(sqrt(6) + sqrt(2))",
        "8sin(Pi/7)sin(2Pi/7)sin(3Pi/7)/sqrt(7)", "prod(r=1,44,2sin(r*Pi/45))/45",
        "-sum(r=1,71,exp(2Pi*I*r/72))", "2(-1)^(1/3) - sqrt(-3)", "(1+i)^8/16", "Pi^2/Pi/pi",
        "(((1+√(5))/2)^100 - ((1-sqrt(5))/2)^100)/sqrt(5)/354224848179261915075",
        "1/(1 + sqrt(2) + sqrt(6))*(sqrt(6) + 1 + sqrt(2))", "ceil((sqrt(2) - 1)^2000)", "floor(100Pi) - 313",
        "floor(100cos(1)) - 53", "[cos(2Pi/7) != 0.6234898]"}) {
    EXPECT_EQ(Expression::parse(one).rational(), 1) << one;
  }
}

TEST(Roots, WhatIsTooIntricateIsEnclosed) {
  EXPECT_EQ(Expression::parse("floor((1 + sqrt(2))^10^9*(sqrt(2) - 1)^10^9*3/2)").rational(), 1);
}

TEST(Roots, ExactArithmeticAgreesWithEnclosures) {
  testing::expect_property(25, [] {
    // Adding this to the argument of a function makes its value an enclosure.
    constexpr std::string_view tiny = " + 2^(-1000/3)";
    std::array<std::string, 2> sums{"9", "9"};
    for (int left = 3; left > 0; --left) {
      const std::string term =
          testing::any_among({true, false})
              ? fmt::format("sqrt({}", testing::any_among({2, 3, 5, 6, 7, 8}))
              : fmt::format("{}({}Pi/{}", testing::any_among<std::string>({"cos", "sin"}),
                            testing::any_among({1, 2, 7}), testing::any_among({3, 4, 5, 6}));
      sums[0] += fmt::format(" - {})", term);
      sums[1] += fmt::format(" - {}{})", term, tiny);
    }
    SCOPED_TRACE(sums[0]);
    ASSERT_TRUE(Expression::parse(fmt::format("floor(10^50*(1/({})^2 - 1/({})^2) + 1/2)", sums[0], sums[1]))
                    .rational() == 0);
    ASSERT_TRUE(Expression::parse(fmt::format("1/({0})*({0})", sums[0])).rational() == 1);
  });
}

}  // namespace
}  // namespace safesquares
