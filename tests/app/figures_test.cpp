// What reaches gnuplot. tests/trials runs gnuplot itself.
#include "app/plots/figures.hpp"

#include <gtest/gtest.h>

#include <map>
#include <sstream>

#include "app/plots/plot.hpp"
#include "app/queries/witness.hpp"
#include "board/board.hpp"
#include "support/random_questions.hpp"
#include "support/typed_request.hpp"

namespace safesquares::testing {
namespace {

std::string script_for(std::string_view line) {
  PreparedTable prepared(typed(line), Context(), /*drawn=*/true);
  FigureBuilder builder(typed(line), prepared);
  Table table;
  prepared.run(table, [&](const Record& record) { builder.add(record); });
  return std::move(builder).figure().commands;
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

Problem rook_on(const Board& board) { return {board, Piece::parse("rook"), 1, {}}; }

TEST(Figures, ALabelCannotLeaveItsQuotes) {
  EXPECT_EQ(gnuplot_string("a'; print `b` @c\n\\"), "'a’; print `b` @c \\'");
}

// Two rooks on a 3 x 3 board leave 1 or 2 cells safe, each in 18 placements. So the mean is 1.5, the
// deviation is 0.5, and the density at the mean is 0.797884...
TEST(Figures, ADistributionHasItsNormalCurveAndItsSteps) {
  EXPECT_TRUE(has_in_order(script_for("distribution rook n=3 p=2 normal="),
                           {"boxes", "normal law", "\n1.5 0.797884"}));
  EXPECT_TRUE(has_in_order(script_for("distribution rook n=3 p=2 normal= columns=safe,placements"),
                           {"\n1.5 28.7238"}));
  EXPECT_TRUE(has_in_order(script_for("distribution rook n=3 p=2 normal= columns=safe,cumulative"),
                           {"steps", "0.5 0\n1 0.5\n2 1\n2.5 1\n", "\n1.5 0.5\n"}));
  EXPECT_EQ(script_for("distribution rook n=3 p=2").find("normal law"), std::string::npos);
}

// Nearly all placements leave no cell safe, so the normal law's density at 0 is in the hundreds.
TEST(Figures, ANarrowNormalCurveDoesNotDwarfTheBars) {
  EXPECT_TRUE(has_in_order(script_for("distribution rook n=8 p=40 normal="),
                           {"set yrange [0.00000000000000000e+00:1.0", "normal law"}));
}

TEST(Figures, EachNumberOfAttacksHasItsLine) {
  EXPECT_TRUE(has_in_order(script_for("mean rook n=5 p=2,4 attacked=0..p"),
                           {"pieces that attack a cell", "p = 2", "p = 4"}));
  EXPECT_TRUE(has_in_order(script_for("mean rook n=3..6 p=1,n attacked=0,1"),
                           {"side n", "p = 1, attacked = 0", "p = 1, attacked = 1", "p = n, attacked = 0"}));
  EXPECT_TRUE(has_in_order(script_for("mean rook n=5 attacked=0..p"), {"pieces that attack a cell"}));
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

TEST(Figures, AnAxisIsNeverALabelThatTheRowsLack) {
  EXPECT_TRUE(has_in_order(script_for("limit queen"), {"'density d'"}));
  EXPECT_TRUE(has_in_order(script_for("limit queen k=2,3"), {"'dimension k'"}));
  EXPECT_TRUE(has_in_order(script_for("limit army=rook=n,bishop=n"), {"'dimension k'"}));
  EXPECT_TRUE(has_in_order(script_for("mean queen n=3,4 coin=1/2"), {"'side n'"}));
}

TEST(Figures, BarsShowTheHistogram) {
  EXPECT_TRUE(has_in_order(script_for("census queen n=8"),
                           {"xlabel 'attackers'", "ylabel 'cells'", "\n22 28\n24 20\n26 12\n28 4\ne\n"}));
}

TEST(Figures, LinesRunAlongTheAxisWithTheMostValues) {
  EXPECT_TRUE(has_in_order(
      script_for("mean rook n=2,4 p=0..2"),
      {"xlabel 'number of pieces p'", "title 'n = 2'", "title 'n = 4'", "\n0 1 0\n1 0.25 0\n2 0 0\ne\n"}));
  EXPECT_TRUE(has_in_order(script_for("mean rook n=2..5 p=1,2n"),
                           {"xlabel 'side n'", "title 'p = 1'", "title 'p = 2n'"}));
  EXPECT_TRUE(has_in_order(script_for("mean rook n=2..9 p=n..n+1"),
                           {"xlabel 'number of pieces p'", "title 'n = 9'"}));
  EXPECT_TRUE(has_in_order(script_for("mean rook,bishop n=3 k=2..4 columns=n"),
                           {"'n = 3'", "xlabel 'dimension k'", "title 'line-bishop'"}));
}

std::size_t occurrences(const std::string& text, std::string_view part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

std::size_t lines_in(const std::string& script) { return occurrences(script, "with linespoints"); }

TEST(Figures, AnOptionThatUsesNKeepsItsFormulaAndMakesOneLine) {
  for (const std::string command : {"mean", "variance", "simulate trials=10", "value mean"}) {
    const std::string coin = script_for(command + " rook n=3..5 coin=1/n");
    EXPECT_TRUE(has_in_order(coin, {"'line-rook, k = 2, coin:1/n'"})) << command;
    EXPECT_EQ(lines_in(coin), 1) << command;
  }
  for (const char* line : {"mean army=rook=n,bishop=n n=4..9", "value mean army=rook=n,bishop=n n=4..9"}) {
    EXPECT_TRUE(has_in_order(script_for(line), {"'line-rook=n line-bishop=n, k = 2'", "xlabel 'side n'"}));
    EXPECT_EQ(lines_in(script_for(line)), 1);
  }
}

TEST(Figures, ATitleNamesTheCellsThatTheValuesAreAbout) {
  EXPECT_TRUE(
      has_in_order(script_for("mean rook n=3..5 cell=1,n torus="), {"'line-rook, k = 2, torus, cell 1,n'"}));
  EXPECT_TRUE(has_in_order(script_for("value tilings domino n=2,4 without=a1,a2"), {", without a1,a2'"}));
}

TEST(Figures, AnEstimateIsCalledOne) {
  EXPECT_TRUE(has_in_order(script_for("simulate queen n=4,5 trials=10 columns=n,variance"),
                           {"ylabel 'variance (an estimate)'"}));
}

TEST(Figures, AnArmysLettersAreExplained) {
  EXPECT_TRUE(has_in_order(script_for("place army=alfil=1,amazon=1 n=3 at=a1,b2"), {"'A alfil, B amazon'"}));
}

TEST(Figures, AnUnprovenPlacementIsMarked) {
  EXPECT_TRUE(has_in_order(script_for("search dominating queen n=20 time-limit=0.1"), {"'UNPROVEN: "}));
  EXPECT_FALSE(has_in_order(script_for("search dominating queen n=4 time-limit=1000"), {"UNPROVEN"}));

  PlotData data{placement_picture};
  Record record = Record().set("n", Field::text("1x2"));
  record.diagram = placement_diagram(rook_on(Board::box({1, 2})), std::vector<Cell>{{1, 1}}, {});
  record.set("goal", Field::text("safest")).set("lower", Field::integer(7)).set("upper", Field::integer(9));
  data.add(Record(record).unproven({"placements", "safe"}));
  data.add(Record(record).unproven({"placements"}));
  EXPECT_TRUE(has_in_order(data.groups.at(0).remarks.at(0), {"UNPROVEN", "from 7 to 9 safe cells"}));
  EXPECT_TRUE(data.groups.at(1).remarks.empty());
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

// One rook leaves (n-1)^2 cells of n^2 safe, and each cell has 2n-1 attackers.
TEST(Figures, ThePickedColumnsAreDrawn) {
  EXPECT_TRUE(
      has_in_order(script_for("mean rook n=3,4 p=1 columns=piece,n,numerator,denominator"),
                   {"title 'numerator'", "title 'denominator'", "\n3 4 0\n4 9 0\ne\n3 9 0\n4 16 0\ne\n"}));
  EXPECT_TRUE(has_in_order(script_for("variance rook,queen n=4..6 columns=scaled_variance,bound"),
                           {"'line-rook: scaled_variance'", "'line-queen: bound on the variance'"}));
  EXPECT_TRUE(has_in_order(script_for("mean rook n=3 by=cell columns=cell,attackers"),
                           {"cblabel 'attackers'", "\n1 1 5\n"}));
  EXPECT_TRUE(has_in_order(script_for("distribution rook n=3 p=2 columns=safe,placements"),
                           {"ylabel 'placements'", "\n1 18\n2 18\ne\n"}));
  const std::string scaled_error = script_for("converge rook n=10..12 columns=n,scaled_error");
  EXPECT_TRUE(has_in_order(scaled_error, {"ylabel 'scaled_error'"}));
  EXPECT_FALSE(has_in_order(scaled_error, {"limit"}));
  EXPECT_EQ(script_for("mean rook n=3,4 columns=n,exact,decimal"), script_for("mean rook n=3,4"));
  EXPECT_EQ(script_for("simulate rook n=3,4 columns=mean,standard_error"), script_for("simulate rook n=3,4"));
}

/// The places and heights of the bars.
std::map<double, double> bars_of(const std::string& script) {
  std::istringstream rows(script.substr(script.find('\n', script.find("with boxes"))));
  std::map<double, double> bars;
  for (double place = 0, height = 0; rows >> place >> height;) bars[place] = height;
  return bars;
}

// 30 rooks leave from 0 to 600 cells safe, and about 900/e^2 = 122 as a rule.
TEST(Figures, ADistributionFillsItsAxis) {
  const std::string script = script_for("distribution rook n=30");
  EXPECT_TRUE(has_in_order(script, {"tails not shown"}));
  const auto bars = bars_of(script);
  EXPECT_TRUE(bars.begin()->first > 20 && bars.rbegin()->first < 250);
  double shown = 0;
  for (const auto& [safe, probability] : bars) shown += probability;
  EXPECT_GT(shown, 0.995);
}

TEST(Figures, OneSimulationIsAHistogramOfAllItsTrials) {
  EXPECT_EQ(bars_of(script_for("simulate rook n=4 p=1 trials=50")), (std::map<double, double>{{9, 50}}));
  const auto bars = bars_of(script_for("simulate rook n=100 trials=500"));
  double trials = 0;
  for (const auto& [safe, count] : bars) trials += count;
  EXPECT_EQ(trials, 500);
  EXPECT_TRUE(bars.size() > 10 && bars.size() <= 60) << bars.size();
}

TEST(Figures, TextAndPlotsDrawAPlacementAsAChessDiagram) {
  const auto diagram = placement_diagram(rook_on(Board::box({3, 2})), std::vector<Cell>{{1, 1}}, {});
  EXPECT_TRUE(diagram_text(*diagram).starts_with(". o o\n# . .\n"));
  PlotData data{placement_picture};
  Record record;
  data.add(record);
  record.diagram = diagram;
  data.add(record);
  EXPECT_EQ(data.groups.size(), 1);
  EXPECT_TRUE(has_in_order(board_figure(data).commands, {"yrange [0.5:2.5]", "at 1,1 front point",
                                                         "\n1 1 2\n2 1 2\n3 1 2\n1 2 2\n2 2 1\n3 2 0\ne\n"}));
}

std::string script_for(Diagram diagram, const Picture& picture, const std::vector<int>& values = {0}) {
  PlotData data{picture};
  Record record;
  record.diagram = std::make_shared<const Diagram>(std::move(diagram));
  for (const int value : values) data.add(record.set("attackers", Field::integer(value)));
  return board_figure(data).commands;
}

TEST(Figures, EveryKindOfPictureLeavesOutARemovedCell) {
  const Board board = Board::box({3, 2}).without({{2, 1}});
  // A removed cell stops no rider.
  const Diagram placement = *placement_diagram(rook_on(board), std::vector<Cell>{{1, 1}}, {});
  EXPECT_EQ(diagram_text(placement), ". o o\n# - .\n(# piece, . attacked, o safe, - removed)\n");
  EXPECT_TRUE(has_in_order(script_for(placement, placement_picture),
                           {"\n1 1 2\n3 1 2\n1 2 2\n2 2 1\n3 2 0\ne\n", "\n1.5 1.5\n2.5 1.5\n"}));
  EXPECT_TRUE(has_in_order(script_for({Diagram::Kind::heat_map, Grid(board)},
                                      {Picture::Kind::heat_map, "cell", "attackers"}, {11, 12, 22, 31, 32}),
                           {"\n1 1 11\n3 1 31\n1 2 12\n2 2 22\n3 2 32\ne\n"}));

  const Diagram tour{Diagram::Kind::open_tour, Grid(board), {{0, 1, 3, 5, 4}}};
  EXPECT_EQ(diagram_text(tour), "2 3 4\n1 . 5\n");
  EXPECT_TRUE(has_in_order(script_for(tour, puzzle_picture),
                           {"an open tour", "'5' at 3,1", "\n1 1 1\n3 1 1\n1 2 0\n", "\n3 2\n3 1\n\ne\n"}));
  const Diagram tiling{Diagram::Kind::tiling, Grid(board), {{0, 1}, {3, 4, 5}}};
  EXPECT_EQ(diagram_text(tiling), "A B B\nA . B\n");
  for (const Diagram& diagram : {placement, tour, tiling})
    EXPECT_EQ(occurrences(diagram_svg(diagram), "<rect"), 5);
}

TEST(Figures, APawnsDiagramShowsWhatItAttacksAndNotWhatAttacksIt) {
  const Problem pawn(Board::cube(3), Piece::parse("step:1:1+step:-1:1"), 1, {});
  EXPECT_TRUE(diagram_text(*placement_diagram(pawn, std::vector<Cell>{{2, 2}}, {}))
                  .starts_with(". o .\no # o\no o o\n"));
}

}  // namespace
}  // namespace safesquares::testing
