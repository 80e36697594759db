#include "limits/support.hpp"
#include "safesquares/request.hpp"

namespace safesquares::testing {
namespace {

TEST(LimitCommand, WritesARowForEachOrderAndClass) {
  const Table table = tabulate(Request("limit").add_word("rook").set("d", "1/2").set("terms", "1"));
  EXPECT_EQ(table.columns(), (std::vector<std::string>{"quantity", "piece", "k", "d", "model", "order", "n_class",
                                                       "exact", "decimal"}));
  ASSERT_EQ(table.rows().size(), 3);
  EXPECT_EQ(table.at(0, "n_class").str(), "all");
  EXPECT_EQ(table.at(2, "order").str(), "1");
  EXPECT_EQ(table.at(2, "n_class").str(), "1 mod 2");
  EXPECT_EQ(table.at(2, "exact").str(), "1/4*exp(-1)");
}

TEST(LimitCommand, LeavesAnUnknownClosedFormEmpty) {
  const Table table = tabulate(Request("limit").add_word("line-bishop,hyper-bishop").set("k", "3"));
  EXPECT_EQ(table.at(0, "exact").str(), "-2/3*exp(-3) + 3*exp(-4) - 1/3*exp(-6)");
  EXPECT_TRUE(table.at(1, "exact").empty());
  EXPECT_EQ(table.at(1, "decimal").str(), "0.11584045935082488437");
  EXPECT_TRUE(table.notes().empty());
}

TEST(ConvergeCommand, StartsAfreshForEachPieceOnAnyThreads) {
  Request request("converge");
  request.add_word("queen,nightrider,rook").set("n", "8..30").set("columns", "n,exact,limit,rate,extrapolated");
  const Table table = tabulate(request, Context().with_threads(2));
  EXPECT_EQ(table.rows(), tabulate(request, Context().with_threads(1)).rows());
  ASSERT_EQ(table.rows().size(), 69);
  EXPECT_EQ(table.at(0, "exact").str(), "2409211/122949038");
  EXPECT_TRUE(table.at(23, "limit").empty());
  EXPECT_TRUE(table.at(46, "rate").empty() && table.at(46, "extrapolated").empty());
  EXPECT_FALSE(table.at(47, "rate").empty() || table.at(47, "extrapolated").empty());
  ASSERT_EQ(table.notes().size(), 1);
  EXPECT_TRUE(mentions(table.notes()[0], "nightrider"));
}

TEST(ConvergeCommand, RefusesACountAndABox) {
  EXPECT_THROW(tabulate(Request("converge").add_word("rook").set("p", "3")), InputError);
  EXPECT_THROW(tabulate(Request("converge").add_word("rook").set("n", "4x5")), InputError);
}

TEST(LemmaCommand, SweepsItsParameters) {
  Request request("lemma");
  request.set("a", "1,2").set("b", "1").set("n", "3,8");
  const Table table = tabulate(request);
  ASSERT_EQ(table.rows().size(), 4);
  EXPECT_EQ(table.at(2, "a").str() + table.at(2, "c").str() + table.at(2, "n").str(), "223");
  // Three rooks miss a cell's five attackers in C(4,3) of C(9,3) placements.
  EXPECT_EQ(table.at(2, "exact").str(), "1/21");
  EXPECT_TRUE(tabulate(request.set("decimal-only")).at(2, "exact").empty());
}

}  // namespace
}  // namespace safesquares::testing
