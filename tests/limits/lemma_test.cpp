#include "safesquares/lemma.hpp"

#include <random>

#include "limits/support.hpp"

namespace safesquares::testing {
namespace {

std::string lemma_refusal(const LemmaParameters& parameters, const Integer& n) {
  return message_of<InputError>([&] { lemma(parameters, n); });
}

Rational raised(const Rational& base, const Integer& exponent) {
  const auto count = exponent.convert_to<std::uint64_t>();
  return fraction(power(numerator(base), count), power(denominator(base), count));
}

TEST(Lemma, MatchesItsBinomialsAndTheBoundsAsPrinted) {
  std::mt19937 random(7);
  const auto draw = [&](int least, int most) {
    return least + static_cast<int>(random() % (most - least + 1));
  };
  int bounded = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const int k = draw(2, 3);
    const int m = draw(1, k - 1);
    const LemmaParameters parameters{
        k, m, fraction(draw(1, 6), 2), draw(-4, 12), draw(k - m + 1, k), fraction(draw(1, 4), 2)};
    const Integer n = 2 * draw(2, 5);
    const Integer cells = power(n, k);
    const Integer attacked =
        numerator(parameters.a * power(n, m)) - parameters.b * power(n, k - parameters.c);
    const Integer pieces = numerator(parameters.d * power(n, k - m));
    if (attacked > cells) continue;

    const Rational ratio = fraction(binomial(cells - attacked, pieces), binomial(cells, pieces));
    const LemmaValues values = lemma(parameters, n, 6);
    EXPECT_EQ(lemma_ratio(parameters, n), ratio);
    EXPECT_EQ(values.decimal, to_decimal(ratio, 6));
    EXPECT_EQ(values.error, to_decimal(ClosedForm(ratio) - ClosedForm::exp(-parameters.a * parameters.d), 6));
    ASSERT_EQ(values.lower.has_value(), attacked >= 0 && attacked + pieces <= cells);
    if (!values.lower) continue;
    ++bounded;
    const Rational share = parameters.d / power(n, m);
    EXPECT_EQ(values.upper, to_decimal(raised(1 - share, attacked), 6));
    EXPECT_EQ(values.lower,
              to_decimal(raised(1 - share - share * (attacked - 1) / (cells - attacked + 1), attacked), 6));
  }
  EXPECT_GT(bounded, 100);
}

TEST(Lemma, SettlesTies) {
  // One cell is attacked, so the ratio and both bounds are 1 - 20/400.
  const LemmaValues values = lemma({2, 1, 1, 19, 2, 1}, 20, 1);
  EXPECT_EQ(values.decimal.str(), "1");
  EXPECT_EQ(values.lower, values.decimal);
  EXPECT_EQ(values.upper, values.decimal);
}

TEST(Lemma, ReachesHugeSides) {
  // The rook's error is -2 exp(-2) / n to first order.
  const LemmaValues values = lemma({2, 1, 2, 1, 2, 1}, power(10, 100));
  EXPECT_EQ(values.error, to_decimal(form("-2/(10^100 e^2)")));
  EXPECT_EQ(values.lower, values.limit);
  EXPECT_THROW(lemma_ratio({}, power(10, 100)), TooLargeError);
  EXPECT_THROW(lemma({2'000'000'000, 1, 1, 0, 2'000'000'000, 1}, 2), TooLargeError);
}

TEST(Lemma, NamesTheConditionThatFails) {
  EXPECT_TRUE(mentions(lemma_refusal({2, 2, 1, 0, 2, 1}, 5), "k > m"));
  EXPECT_TRUE(mentions(lemma_refusal({3, 1, 1, 0, 2, 1}, 5), "m > k - c"));
  EXPECT_TRUE(mentions(lemma_refusal({2, 1, 0, 0, 2, 1}, 5), "a > 0"));
  EXPECT_TRUE(mentions(lemma_refusal({}, 0), "n > 0"));
  EXPECT_TRUE(mentions(lemma_refusal({2, 1, fraction(1, 2), 0, 2, 1}, 5), "a n^m to be whole"));
  EXPECT_TRUE(mentions(lemma_refusal({2, 1, 1, 0, 2, fraction(1, 2)}, 5), "d n^(k-m) to be whole"));
  EXPECT_TRUE(mentions(lemma_refusal({2, 1, 1, 3, 2'000'000'000, 1}, 5), "b n^(k-c) to be whole"));
  EXPECT_TRUE(mentions(lemma_refusal({2, 1, 1, 0, 2, 6}, 5), "d n^(k-m) <= n^k"));
  EXPECT_TRUE(mentions(lemma_refusal({2, 1, 6, 0, 2, 1}, 5), "a n^m - b n^(k-c) <= n^k"));
  EXPECT_EQ(lemma_ratio({2, 1, 1, 20, 3, 1}, 5), fraction(4, 5));
}

}  // namespace
}  // namespace safesquares::testing
