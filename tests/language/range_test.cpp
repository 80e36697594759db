#include "language/range.hpp"

#include <gtest/gtest.h>

#include "base/integers.hpp"
#include "safesquares/errors.hpp"
#include "support/refusal.hpp"

namespace safesquares {
namespace {

using Integers = std::vector<Integer>;

Integers listed(std::string_view text) { return ValueList::parse(text).integers({{"n", 4}}); }

TEST(Range, ListsInclusiveRangesInOrder) {
  EXPECT_EQ(listed("5,2,3"), (Integers{5, 2, 3}));
  EXPECT_EQ(listed("2..n, binomial(n,2)"), (Integers{2, 3, 4, 6}));
  EXPECT_EQ(listed("3..8:2"), (Integers{3, 5, 7}));
  EXPECT_EQ(listed("10..1e3:x10"), (Integers{10, 100, 1000}));
  EXPECT_EQ(ValueList::parse("0.5..1:1/4").rationals(),
            (std::vector<Rational>{fraction(1, 2), fraction(3, 4), 1}));
}

TEST(Range, AnySideOfABoxMayBeARange) {
  EXPECT_EQ(parse_sides("4x1..3"), (std::vector<Integers>{{4, 1}, {4, 2}, {4, 3}}));
  EXPECT_EQ(parse_sides("1..2x3..6:x2,5"), (std::vector<Integers>{{1, 3}, {1, 6}, {2, 3}, {2, 6}, {5}}));
  EXPECT_THROW(parse_sides("1..1e4x1..1e4"), TooLargeError);
}

TEST(Range, TellsBoxesFromCubes) {
  EXPECT_EQ(parse_sides("8x10X3,2..3"), (std::vector<Integers>{{8, 10, 3}, {2}, {3}}));
  EXPECT_EQ(parse_sides("2..4:x2,exp(0)x1e1"), (std::vector<Integers>{{2}, {4}, {1, 10}}));
}

TEST(Range, RefusesWhatIsEmptyEndlessOrMalformed) {
  const auto refused = [](std::string_view text, std::string_view words) {
    return testing::refuses<InputError>([&] { parse_sides(text); }, words);
  };
  EXPECT_TRUE(refused("5..2", "empty"));
  EXPECT_TRUE(refused("1..5:0", "never ends"));
  EXPECT_TRUE(refused("0..5:x2", "never ends"));
  EXPECT_TRUE(refused("1...5", "not a range"));
  EXPECT_TRUE(refused("2:3", "not a range"));
  EXPECT_TRUE(refused("1,,2", "empty entry"));
  EXPECT_TRUE(refused("1..2:1/2", "not a whole number"));
  EXPECT_TRUE(refused("8x", "lacks a side"));
  EXPECT_TRUE(refused("8×8", "ambiguous"));
}

TEST(Range, RefusesTooManyOrTooLongValues) {
  EXPECT_THROW(listed("1..10^30"), TooLargeError);
  EXPECT_THROW(listed("10^100000..10^100000+10^5"), TooLargeError);
}

}  // namespace
}  // namespace safesquares
