// What reaches gnuplot. tests/trials runs gnuplot itself.
#include "report/figures.hpp"

#include <gtest/gtest.h>

#include "queries/typed_request.hpp"
#include "report/axis.hpp"
#include "report/plot.hpp"

namespace safesquares::testing {
namespace {

std::string script_for(std::string_view line, std::vector<std::string> typed_p = {}) {
  PreparedTable prepared(typed(line), Context(), /*drawn=*/true);
  PlotData data{prepared.picture(), std::move(typed_p)};
  Table table;
  prepared.run(table, [&](const Record& record) { data.add(record); });
  return figure_of(data).commands;
}

/// Each part must follow the one before.
::testing::AssertionResult has_in_order(const std::string& script, const std::vector<std::string>& parts) {
  std::size_t place = 0;
  for (const std::string& part : parts) {
    place = script.find(part, place);
    if (place == std::string::npos)
      return ::testing::AssertionFailure() << "no " << part << " in\n" << script;
    place += part.size();
  }
  return ::testing::AssertionSuccess();
}

TEST(Figures, ALabelCannotLeaveItsQuotes) {
  EXPECT_EQ(gnuplot_string("a'; print `b` @c\n\\"), "'a’; print `b` @c \\'");
}

TEST(Figures, ReadsNumbersBeyondADouble) {
  EXPECT_EQ(Approximation::of(Field::fraction(Rational(-3) / 4)).value(), -0.75);
  EXPECT_NEAR(Approximation::of(Field::integer(pow(Integer(10), 500))).log10(), 500, 1e-9);
  EXPECT_NEAR(Approximation::of(Field::fraction(Rational(1) / pow(Integer(10), 500))).log10(), -500, 1e-9);
  EXPECT_NEAR(Approximation::of(Field::decimal({false, std::string(90, '9'), -9001})).log10(), -9000, 1e-9);
  EXPECT_FALSE(Approximation::of(Field()).known());
}

TEST(Figures, AnAxisSuitsItsValues) {
  const auto commands = [](const std::vector<Approximation>& values) {
    return Axis("v", values, Axis::Scale::suited).commands("y");
  };
  EXPECT_TRUE(has_in_order(commands({{1}, {10}, {100}, {1000}}), {"\nset logscale y"}));
  EXPECT_FALSE(has_in_order(commands({{1}, {300}, {600}, {900}}), {"\nset logscale y"}));
  EXPECT_FALSE(has_in_order(commands({{0}, {10}, {100}, {1000}}), {"\nset logscale y"}));
  EXPECT_TRUE(has_in_order(commands({{1, -900}, {1, -5}}), {"'log₁₀ of v'"}));
}

// A king has 2 or 3 cells within reach along each axis, and their product attack it.
TEST(Figures, AHeatMapHasAPanelForEachSlice) {
  EXPECT_TRUE(
      has_in_order(script_for("census king n=3x2x3 by=cell"),
                   {"'attackers'", "'x₃ = 1'", "\n1 1 8\n2 1 12\n3 1 8\n1 2 8\n2 2 12\n3 2 8\ne\n",
                    "'x₃ = 2'", "\n1 1 12\n2 1 18\n3 1 12\n1 2 12\n2 2 18\n3 2 12\ne\n", "'x₃ = 3'"}));
}

TEST(Figures, EveryPieceAskedForShowsTheCellsItAttacks) {
  EXPECT_TRUE(has_in_order(script_for("census knight,rook n=3x2 cell=1,2"),
                           {"'knight, k = 2, n = 3x2: the cells attacked from (1, 2)'", "at 1,2 front point",
                            "\n1 1 1\n2 1 0\n3 1 2\n1 2 2\n2 2 1\n3 2 0\ne\n", "'line-rook, ",
                            "\n1 1 2\n2 1 0\n3 1 1\n1 2 2\n2 2 2\n3 2 2\ne\n"}));
}

TEST(Figures, BarsShowTheHistogram) {
  EXPECT_TRUE(has_in_order(script_for("census queen n=8"),
                           {"xlabel 'attackers'", "ylabel 'cells'", "\n22 28\n24 20\n26 12\n28 4\ne\n"}));
}

TEST(Figures, LinesRunAlongTheAxisWithTheMostValues) {
  EXPECT_TRUE(has_in_order(
      script_for("mean rook n=2,4 p=0..2", {"0..2"}),
      {"xlabel 'number of pieces p'", "title 'n = 2'", "title 'n = 4'", "\n0 1 0\n1 0.25 0\n2 0 0\ne\n"}));
  EXPECT_TRUE(has_in_order(script_for("mean rook n=2..5 p=1,2n", {"1", "2n"}),
                           {"xlabel 'side n'", "title 'p = 1'", "title 'p = 2n'"}));
  EXPECT_TRUE(has_in_order(script_for("mean rook n=2..9 p=n..n+1", {"n..n+1"}),
                           {"xlabel 'number of pieces p'", "title 'n = 9'"}));
  EXPECT_TRUE(has_in_order(script_for("mean rook,bishop n=3 k=2..4 columns=n"),
                           {"'n = 3'", "xlabel 'dimension k'", "title 'line-bishop'"}));
}

TEST(Figures, ConvergenceShowsTheLimitAndTheErrorOnLogarithmicAxes) {
  EXPECT_TRUE(has_in_order(
      script_for("converge rook n=10..12"),
      {"first 1.35335", "title 'limit'", "\nset logscale x", "'|value − limit|'", "\nset logscale y"}));
}

TEST(Figures, TooMuchForOnePictureIsRefusedBeforeTheWork) {
  for (const char* line :
       {"census queen n=1001 by=cell", "census queen k=5 n=6 by=cell", "census queen n=1e5 cell=1,1",
        "census queen n=1..25", "census queen n=1e7", "mean queen n=1001 by=cell"})
    EXPECT_THROW(PreparedTable(typed(line), Context(), /*drawn=*/true), TooLargeError) << line;
}

}  // namespace
}  // namespace safesquares::testing
