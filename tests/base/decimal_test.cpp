#include <gtest/gtest.h>

#include <random>
#include <thread>

#include "base/integers.hpp"
#include "base/value.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

std::string rounded(const Integer& top, const Integer& bottom, int digits) {
  return to_decimal(fraction(top, bottom), digits).str();
}

TEST(Decimal, RoundsTiesToEven) {
  EXPECT_EQ(rounded(9025, 10000, 3), "0.902");
  EXPECT_EQ(rounded(9035, 10000, 3), "0.904");
  EXPECT_EQ(rounded(Integer(9025) * power(10, 30) + 1, power(10, 34), 3), "0.903");
  EXPECT_EQ(rounded(-25, 10, 1), "-2");
  EXPECT_EQ(rounded(95, 10, 1), "1e1");
  EXPECT_EQ(rounded(9995, 10000, 3), "1.00");
}

TEST(Decimal, ChoosesItsNotation) {
  EXPECT_EQ(rounded(0, 1, 5), "0");
  EXPECT_EQ(rounded(1, 4, 4), "0.2500");
  EXPECT_EQ(rounded(1, 1000000, 2), "0.0000010");
  EXPECT_EQ(rounded(99, 100000000, 2), "9.9e-7");
  EXPECT_EQ(rounded(123, 1, 3), "123");
  EXPECT_EQ(rounded(1234, 1, 3), "1.23e3");
  EXPECT_EQ(to_decimal(fraction(-1, 8), 3).to_double(), -0.125);
}

TEST(Decimal, IntervalsAndFractionsRoundAlike) {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    // Denominators made of twos and fives give many ties.
    const Integer bottom = power(2, random() % 9) * power(5, random() % 9) * (random() % 3 + 1);
    const Rational value = fraction(Integer(random() % 20001) - 10000, bottom);
    const int digits = static_cast<int>(random() % 8) + 1;
    ASSERT_EQ(round_real(to_real(value), digits, {}), to_decimal(value, digits)) << value;
  }
}

TEST(Decimal, RefusesBadDigits) {
  EXPECT_THROW(to_decimal(Rational(1), 0), InputError);
  EXPECT_THROW(to_decimal(Rational(1), 2'000'000'000), TooLargeError);
}

// Expected digits are from PARI/GP.
TEST(ClosedForm, RoundsDespiteCancellationAndTinyValues) {
  EXPECT_EQ(to_decimal(Rational(2) * ClosedForm::exp(-2)).str(), "0.27067056647322538379");
  EXPECT_EQ(to_decimal(ClosedForm::exp(fraction(1, power(10, 500))) - ClosedForm(Rational(1)), 3).str(),
            "1.00e-500");
  std::string tiny;
  std::thread([&] { tiny = to_decimal(ClosedForm::exp(-1'000'000'000), 8).str(); }).join();
  EXPECT_EQ(tiny, "1.2495343e-434294482");
  EXPECT_THROW(to_decimal(ClosedForm::exp(Rational(-power(10, 30)))), TooLargeError);
}

TEST(ClosedForm, CollectsAndPrintsTerms) {
  const ClosedForm form({{fraction(-1, 3), -6}, {1, -4}, {fraction(-2, 3), -3}, {2, -4}, {1, 7}, {-1, 7}});
  EXPECT_EQ(form.str(), "-2/3*exp(-3) + 3*exp(-4) - 1/3*exp(-6)");
  EXPECT_EQ((form - Rational(1) * form).str(), "0");
  const ClosedForm one(Rational(1));
  EXPECT_EQ(((ClosedForm::exp(1) + one) * (ClosedForm::exp(1) - one)).str(), "exp(2) - 1");
}

}  // namespace
}  // namespace safesquares
