// Commands that give the same number agree on it, and none refuses what another answers at once.
#include <gtest/gtest.h>

#include <string>

#include "safesquares/errors.hpp"
#include "safesquares/request.hpp"
#include "support/typed_request.hpp"

namespace safesquares::testing::one_plan {

TEST(OnePlan, ASearchHasAnEndOfTheDistribution) {
  for (const std::string question : {"rook n=30 p=100", "queen n=8 p=20", "hyper-rook k=3 n=6 p=9"}) {
    const Table law = tabulate(typed("distribution " + question + " columns=safe,placements"));
    const auto row = [&](const Row& fields) { return fields[0].str() + ',' + fields[1].str(); };
    EXPECT_EQ(rows_for("search dominating " + question + " columns=safe,placements"),
              row(law.rows().front()));
    EXPECT_EQ(rows_for("search safest " + question + " columns=safe,placements"), row(law.rows().back()));
    EXPECT_EQ(rows_for("value safest " + question + " columns=exact"), law.rows().back()[0].str());
  }
  // Any two of the four corners.
  EXPECT_EQ(rows_for("search safest knight n=1e6 p=2 columns=safe,placements"), "999999999994,6");
}

TEST(OnePlan, TheSafestAloneIsNoHarderThanItsCount) {
  const Table counted = tabulate(typed("search safest king n=4x40 p=60 columns=safe,placements"));
  EXPECT_EQ(rows_for("value safest king n=4x40 p=60 columns=exact"), counted.at(0, "safe").str());
}

TEST(OnePlan, TheDefaultColumnsOfASearchComeToo) {
  for (const char* line : {"search dominating rook n=40 p=150", "search safest rook n=41 p=150",
                           "search dominating queen n=8 p=20"}) {
    const Table table = tabulate(typed(line));
    // A class has at most 8 placements, and here nearly all have.
    const Rational excess =
        8 * *table.at(0, "classes").rational() / *table.at(0, "placements").rational() - 1;
    EXPECT_TRUE(excess >= 0 && excess < Rational(1, 1000)) << line;
    EXPECT_FALSE(table.at(0, "witness").str().empty()) << line;
  }
}

TEST(OnePlan, ClassesThatAreOutOfReachAreLeftEmptyUnlessTheyAreAskedFor) {
  const Table table = tabulate(typed("search peaceful queen n=1e6 p=3"));
  // This is the formula of OEIS A047659 for even n.
  const Integer n = 1'000'000;
  EXPECT_EQ(table.at(0, "placements").rational(),
            Rational(n * (n - 2) * (n - 2) * (((2 * n - 12) * n + 23) * n - 10) / 12));
  EXPECT_TRUE(table.at(0, "classes").empty());
  EXPECT_FALSE(table.at(0, "witness").str().empty());
  EXPECT_EQ(table.notes().size(), 1);
  EXPECT_THROW(tabulate(typed("search peaceful queen n=1e6 p=3 columns=classes")), TooLargeError);
  EXPECT_THROW(tabulate(typed("search peaceful queen n=1e6 p=3 columns=placements method=clusters")),
               TooLargeError);
}

}  // namespace safesquares::testing::one_plan
