#include "base/integers.hpp"

#include <gtest/gtest.h>

#include "base/histogram.hpp"
#include "base/interval.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

TEST(Integers, FallingFactorialsMatchPlainProducts) {
  for (const Integer& top : {Integer(-3), Integer(40), Integer(5000), power(2, 64) - 1, power(2, 64) + 30}) {
    Integer product = 1;
    for (std::uint64_t count = 0; count < 100; product *= top - count++) {
      ASSERT_EQ(falling_factorial(top, count), product);
    }
  }
  EXPECT_EQ(falling_factorial(50000, 50000, Context()), factorial(50000));
}

TEST(Integers, Keep128BitsAndTheirSign) {
  for (unsigned bit = 0; bit < 127; ++bit) {
    for (const int offset : {-1, 0, 1}) {
      const __int128_t value = (__int128_t{1} << bit) + offset;
      EXPECT_EQ(from_128_bits(value), power(2, bit) + offset);
      EXPECT_EQ(from_128_bits(-value), -power(2, bit) - offset);
    }
  }
  const __uint128_t top_bit = __uint128_t{1} << 127U;
  EXPECT_EQ(from_128_bits(static_cast<__int128_t>(top_bit)), -power(2, 127));
  EXPECT_EQ(from_128_bits(~__uint128_t{0}), power(2, 128) - 1);
}

TEST(Integers, BinomialsMatchGmp) {
  for (const Integer& n : {Integer(0), Integer(2000), Integer(1000000), power(10, 30)}) {
    for (const unsigned r : {0U, 1U, 7U, 1500U}) {
      Integer expected;
      mpz_bin_ui(raw(expected), raw(n), r);
      EXPECT_EQ(binomial(n, r), expected);
      EXPECT_EQ(binomial(n, n - r), expected);
    }
  }
}

TEST(Integers, AvoidBoostsTraps) {
  EXPECT_EQ(parse_integer("010"), Integer(10));
  EXPECT_EQ(parse_integer("1 0"), std::nullopt);
  EXPECT_EQ(to_text(fraction(6, -4), {}), "-3/2");
  EXPECT_THROW(fraction(1, 0), InputError);
  EXPECT_THROW(to_int64(power(2, 63)), TooLargeError);
}

TEST(Integers, LongFractionsPrintAsGmpPrintsThem) {
  const Rational value = fraction(power(3, 200000), power(7, 100000));
  EXPECT_EQ(to_text(value, {}), value.str());
}

TEST(PackedNaturals, WidenWithoutLosingValues) {
  const std::vector<Integer> values{5, 0, power(2, 64), 7, power(3, 200)};
  PackedNaturals packed;
  for (const Integer& value : values) packed.push_back(value);
  ASSERT_EQ(packed.size(), values.size());
  for (std::size_t index = 0; index < values.size(); ++index) EXPECT_EQ(packed[index], values[index]);
}

TEST(Interval, LogFactorialEnclosesTheFactorial) {
  for (const unsigned n : {0U, 1U, 512U, 513U, 5000U}) {
    const Interval value = exp(log_factorial(n, 64));
    EXPECT_TRUE(value.contains(Rational(factorial(n))));
    EXPECT_FALSE(value.contains(Rational(factorial(n)) * fraction(1000001, 1000000)));
  }
}

}  // namespace
}  // namespace safesquares
