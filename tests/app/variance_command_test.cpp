// The command `variance`.
#include <gtest/gtest.h>

#include "safesquares/errors.hpp"
#include "safesquares/request.hpp"

namespace safesquares {
namespace {

/// Three rooks on 3 x 3 have the variance 4/1323, and each cell has 5 attackers.
Request variance_of_three_rooks() {
  return Request("variance").add_word("rook").set("n", "3").set("digits", "6");
}

std::string variance_refusal(const Request& request) {
  try {
    tabulate(request);
  } catch (const TooLargeError& error) {
    return error.what();
  }
  return "not refused";
}

TEST(VarianceCommand, HasTheColumnsOfTheMean) {
  const Table table = tabulate(variance_of_three_rooks());
  EXPECT_EQ(table.columns(),
            (std::vector<std::string>{"quantity", "piece", "k", "n", "p", "model", "exact", "decimal"}));
  EXPECT_EQ(table.at(0, "quantity").str(), "variance");
  EXPECT_EQ(table.at(0, "exact").str(), "4/1323");
  EXPECT_EQ(table.at(0, "decimal").str(), "0.00302343");
}

TEST(VarianceCommand, ShowsTheScaledVarianceAndTheBound) {
  const Table table = tabulate(variance_of_three_rooks().set("columns", "scaled_variance,bound"));
  EXPECT_EQ(table.at(0, "scaled_variance").str(), "0.00907029");
  EXPECT_EQ(table.at(0, "bound").str(), "0.462963");
}

TEST(VarianceCommand, CountScalesEveryColumnByTheSquareOfTheCells) {
  const Table table =
      tabulate(variance_of_three_rooks().set("count").set("columns", "quantity,exact,scaled_variance,bound"));
  EXPECT_EQ(table.at(0, "quantity").str(), "variance-count");
  EXPECT_EQ(table.at(0, "exact").str(), "12/49");
  EXPECT_EQ(table.at(0, "scaled_variance").str(), "0.734694");
  EXPECT_EQ(table.at(0, "bound").str(), "37.5000");
}

TEST(VarianceCommand, ARefusalOffersOnlyWhatWouldWork) {
  const std::string long_fraction = variance_refusal(Request("variance").add_word("rook").set("n", "1e12"));
  EXPECT_NE(long_fraction.find("--decimal-only"), std::string::npos) << long_fraction;
  const std::string many_pairs = variance_refusal(Request("variance").add_word("queen").set("n", "1e6"));
  EXPECT_EQ(many_pairs.find("--decimal-only"), std::string::npos) << many_pairs;
  EXPECT_NE(many_pairs.find("a smaller board"), std::string::npos) << many_pairs;
}

TEST(VarianceCommand, RefusesOptionsThatOnlyTheMeanHas) {
  EXPECT_THROW(tabulate(variance_of_three_rooks().set("covered")), InputError);
  EXPECT_THROW(tabulate(variance_of_three_rooks().set("by", "ring")), InputError);
}

}  // namespace
}  // namespace safesquares
