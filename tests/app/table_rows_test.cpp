// How a request's lists become rows, and how those are run.
#include <gtest/gtest.h>

#include <algorithm>

#include "safesquares/errors.hpp"
#include "support/typed_request.hpp"

namespace safesquares::testing {
namespace {

TEST(TableRows, ReadsListsRangesAndExpressions) {
  EXPECT_EQ(rows_for("mean rook n=5,2..4,2+010-2 columns=n"), "5;2;3;4;10");
  EXPECT_EQ(rows_for("mean rook n=3..10:3 columns=n"), "3;6;9");
  EXPECT_EQ(rows_for("mean rook n=10..1e4:x10 columns=n"), "10;100;1000;10000");
  EXPECT_EQ(rows_for("mean rook n=2^3,binomial(5,2) columns=n"), "8;10");
  EXPECT_EQ(rows_for("mean rook n=2,3 k=3 p=n^(k-1)-1..n^2 columns=n,p"), "2,3;2,4;3,8;3,9");
}

TEST(TableRows, RowsComeByPieceThenKThenDThenNThenP) {
  EXPECT_EQ(rows_for("mean bishop,rook k=3,2 n=4,3 p=2,1 columns=piece,k,n,p"),
            "line-bishop,3,4,2;line-bishop,3,4,1;line-bishop,3,3,2;line-bishop,3,3,1;"
            "line-bishop,2,4,2;line-bishop,2,4,1;line-bishop,2,3,2;line-bishop,2,3,1;"
            "line-rook,3,4,2;line-rook,3,4,1;line-rook,3,3,2;line-rook,3,3,1;"
            "line-rook,2,4,2;line-rook,2,4,1;line-rook,2,3,2;line-rook,2,3,1");
  EXPECT_EQ(rows_for("mean rook k=2,3 d=1,1/2 n=4,5 columns=k,n,p"),
            "2,4,4;2,5,5;2,4,2;2,5,2;3,4,16;3,5,25;3,4,8;3,5,12");
}

TEST(TableRows, NamesPiecesInFull) {
  EXPECT_EQ(rows_for("mean all n=3 k=3 columns=piece,p"),
            "line-rook,9;line-bishop,9;line-queen,9;hyper-rook,3;hyper-bishop,3;hyper-queen,3");
  EXPECT_EQ(rows_for("mean Hyper Bishops,QUEEN,hyper_rook n=3 columns=piece"),
            "hyper-bishop;line-queen;hyper-rook");
}

TEST(TableRows, ABoxSetsKAndTheModelNamesWhatDiffers) {
  EXPECT_EQ(rows_for("mean rook n=2x3x4,5x5 p=1 columns=k,n,model"), "3,2x3x4,paper;2,5,paper");
  EXPECT_EQ(rows_for("mean rook n=3 torus= own-cell=ignored placement=independent columns=model"),
            "independent+own-cell-ignored+torus");
}

TEST(TableRows, ChecksEveryRowBeforeTheTableBegins) {
  for (const char* line :
       {"mean queen n=8,0", "mean queen n=8,2 p=5", "mean queen,knight n=8", "mean queen n=1..5000,0",
        "census queen n=8,2 cell=3,3", "census queen,unicorn n=4"}) {
    Table table;
    EXPECT_THROW(tabulate(typed(line), table), InputError) << line;
    EXPECT_TRUE(table.columns().empty()) << line;
  }
  Table table;
  EXPECT_THROW(tabulate(typed("mean queen n=8,1e12"), table), TooLargeError);
  EXPECT_TRUE(table.columns().empty());
}

TEST(TableRows, BadInputComesBeforeARefusal) {
  EXPECT_THROW(tabulate(typed("mean queen n=1e12,0")), InputError);
}

TEST(TableRows, ColumnsArePickedInTheOrderGiven) {
  EXPECT_EQ(rows_for("mean rook n=2,3 columns=Denominator,n,numerator,exact"), "1,2,0,0;21,3,1,1/21");
  EXPECT_THROW(rows_for("mean rook n=2 columns=n,n"), InputError);
  EXPECT_THROW(rows_for("census rook n=2 columns=numerator"), InputError);
  EXPECT_THROW(rows_for("mean rook n=2 decimal-only= columns=numerator"), InputError);
}

TEST(TableRows, RowsAreTheSameHoweverTheyAreScheduled) {
  const Request request = typed("mean all n=2..40 p=1,2,n");
  const Table serial = tabulate(request, Context().with_threads(1));
  EXPECT_EQ(serial.rows().size(), 702U);
  EXPECT_TRUE(tabulate(request).rows() == serial.rows());
  // So little memory keeps few plans, and cuts the table into batches.
  EXPECT_TRUE(tabulate(request, Context().with_max_memory(1 << 20)).rows() == serial.rows());
}

TEST(TableRows, JobsWithManyRowsKeepTheirOrder) {
  const Table table = tabulate(typed("census rook n=120,110,3 by=cell columns=n,cell"));
  ASSERT_EQ(table.rows().size(), 120U * 120 + 110 * 110 + 9);
  std::size_t row = 0;
  for (const int n : {120, 110, 3})
    for (int cell = 0; cell < n * n; ++cell)
      ASSERT_EQ(table.at(row++, "cell").str(),
                std::to_string(cell / n + 1) + " " + std::to_string(cell % n + 1));
}

TEST(TableRows, ProgressRisesToOne) {
  std::vector<double> shares;
  tabulate(typed("mean queen n=2..30"),
           Context().with_progress([&](double share) { shares.push_back(share); }));
  ASSERT_GE(shares.size(), 29U);
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_NEAR(shares.back(), 1, 1e-9);
}

/// Calls back at each row, and notes how the table ends.
struct WatchingSink final : TableSink {
  void begin(const std::vector<std::string>& /*columns*/) override {}
  void row(Row /*row*/) override { on_row(++rows); }
  void interrupt() override { ending += "interrupt"; }
  void end(Outcome /*outcome*/) override { ending += "end"; }

  std::function<void(int)> on_row;
  int rows = 0;
  std::string ending;
};

TEST(TableRows, AStopRequestEndsTheTableEarly) {
  std::stop_source stop;
  WatchingSink sink;
  sink.on_row = [&](int /*rows*/) { stop.request_stop(); };
  EXPECT_THROW(
      tabulate(typed("census rook n=300,301 by=cell"), sink, Context().with_stop_token(stop.get_token())),
      Interrupted);
  EXPECT_LT(sink.rows, 300 * 300);
  EXPECT_EQ(sink.ending, "interrupt");
}

TEST(TableRows, AFailingSinkGetsNoMoreRows) {
  WatchingSink sink;
  sink.on_row = [](int rows) {
    if (rows == 3) throw IoError("full");
  };
  EXPECT_THROW(tabulate(typed("mean queen n=2..200"), sink), IoError);
  EXPECT_EQ(sink.rows, 3);
  EXPECT_EQ(sink.ending, "");
}

}  // namespace
}  // namespace safesquares::testing
