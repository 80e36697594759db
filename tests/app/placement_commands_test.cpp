// The commands that place pieces.
#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include <sstream>
#include <stop_token>

#include "safesquares/errors.hpp"
#include "safesquares/report.hpp"
#include "safesquares/request.hpp"
#include "support/typed_request.hpp"
#include "support/verdicts.hpp"

namespace safesquares {
namespace {

std::string placement_output(std::string_view line, Format format = Format::csv) {
  std::ostringstream out;
  tabulate(testing::typed(line), *make_writer(format, out));
  return out.str();
}

template <typename Thrown>
void expect_placement_error(std::string_view line, std::string_view words) {
  try {
    tabulate(testing::typed(line));
    ADD_FAILURE() << line << " was accepted";
  } catch (const Thrown& error) {
    EXPECT_NE(std::string_view(error.what()).find(words), std::string_view::npos) << error.what();
  }
}

TEST(DistributionCommand, HasARowForEachNumberOfSafeCellsThatOccurs) {
  // Two rooks on 3 x 3 share a line in 18 ways and leave 2 cells, or else leave 1.
  EXPECT_EQ(placement_output("distribution rook n=3 p=2"),
            "piece,k,n,p,model,safe,placements,probability\n"
            "line-rook,2,3,2,paper,1,18,1/2\n"
            "line-rook,2,3,2,paper,2,18,1/2\n");
}

TEST(DistributionCommand, TakesTheModelAndRoundsOnRequest) {
  // Two rooks on one cell of 2 x 2 leave it and its opposite safe; so do two on opposite cells.
  EXPECT_EQ(placement_output("distribution rook n=2 placement=independent own-cell=ignored torus= digits=3 "
                             "columns=model,safe,placements,decimal"),
            "model,safe,placements,decimal\n"
            "independent+own-cell-ignored+torus,0,8,0.500\n"
            "independent+own-cell-ignored+torus,2,8,0.500\n");
}

TEST(SearchCommand, EachGoalHasItsColumns) {
  EXPECT_EQ(placement_output("search dominating queen n=3"),
            "piece,k,n,p,model,safe,placements,classes,proven,witness\n"
            "line-queen,2,3,1,paper,0,1,1,yes,2 2\n");
  EXPECT_EQ(placement_output("search safest king n=1x3 p=2 columns=n,safe,placements,classes"),
            "n,safe,placements,classes\n1x3,0,3,2\n");
  EXPECT_EQ(placement_output("search peaceful king n=1x3 p=2,3"),
            "piece,k,n,p,model,placements,classes,proven,witness\n"
            "king,2,1x3,2,paper,1,1,yes,1 1;1 3\n"
            "king,2,1x3,3,paper,0,0,yes,\n");
}

TEST(SearchCommand, ABoardThatNothingDominatesHasNoP) {
  EXPECT_EQ(
      placement_output("search dominating knight n=3 own-cell=ignored columns=p,safe,placements,witness"),
      "p,safe,placements,witness\n,,0,\n");
}

TEST(SearchCommand, DrawsTheWitnessInText) {
  EXPECT_EQ(placement_output("search dominating king n=3x6 columns=witness", Format::text),
            "witness\n2 2;2 5\n"
            ". . .\n. # .\n. . .\n. . .\n. # .\n. . .\n"
            "(# piece, . attacked, o safe)\n");
  EXPECT_EQ(
      placement_output("search safest knight n=3 p=1 own-cell=ignored columns=safe,witness", Format::text),
      "safe  witness\n   9  2 2\n"
      "o o o\n"
      "o @ o\n"
      "o o o\n"
      "(# piece, . attacked, o safe, @ piece on a safe cell)\n");
}

TEST(SearchCommand, DrawsAPanelForEachSlice) {
  EXPECT_EQ(placement_output("search dominating king n=3 k=3 columns=witness", Format::text),
            "witness\n2 2 2\n"
            "(*,*,1)   (*,*,2)   (*,*,3)\n"
            ". . .     . . .     . . .\n"
            ". . .     . # .     . . .\n"
            ". . .     . . .     . . .\n"
            "(# piece, . attacked, o safe)\n");
}

TEST(SearchCommand, ReportsTheBestSoFarWhenStopped) {
  std::stop_source stop;
  const Context context =
      Context().with_stop_token(stop.get_token()).with_progress([&](double) { stop.request_stop(); });
  Table table;
  EXPECT_THROW(tabulate(testing::typed("search dominating queen n=14"), table, context), Interrupted);
  EXPECT_EQ(table.at(0, "proven").str(), "no");
  EXPECT_EQ(std::to_string(split(table.at(0, "witness").str(), ';').size()), table.at(0, "p").str());
  EXPECT_EQ(table.notes().size(), 1);
}

TEST(SearchCommand, DrawsNoBoardWithoutItsWitness) {
  EXPECT_EQ(placement_output("search dominating king n=3 columns=p", Format::text), "p\n1\n");
}

// OEIS A047659, A018807 and A133791.
TEST(SearchCommand, CountsAnyNumberOfPiecesAndTheMost) {
  EXPECT_EQ(testing::rows_for("search peaceful queen n=1..5 p=3 columns=placements"), "0;0;0;24;204");
  EXPECT_EQ(
      testing::rows_for("search peaceful king n=2,4 most= columns=p,placements,lower,upper,probability"),
      "1,4,1,1,1;4,79,4,4,79/1820");
  EXPECT_EQ(testing::rows_for("search dominating king n=2,3 p=any columns=p,placements,probability"),
            "any,15,15/16;any,417,417/512");
  // Mathematics Stack Exchange 1321371.
  EXPECT_EQ(testing::rows_for("search dominating rook n=8 p=7,8 columns=safe,placements,lower"),
            ",0,;0,33514112,");
}

TEST(SearchCommand, ListsPlacementsAndClasses) {
  EXPECT_EQ(testing::rows_for("search peaceful queen n=3,4 list=placements columns=n,witness"),
            "4,1 2;2 4;3 1;4 3;4,1 3;2 1;3 4;4 2");
  EXPECT_EQ(tabulate(testing::typed("search peaceful queen n=8 list=classes")).rows().size(), 12);
}

TEST(SearchCommand, AnUnfinishedRowShowsOnlyWhatIsTrue) {
  const std::string line = "search dominating line-rook k=6 n=3 time-limit=0.05 columns=";
  for (const char* columns : {"n,p", "n,placements", "n,witness", "n,probability"}) {
    const Table table = tabulate(testing::typed(line + columns));
    EXPECT_TRUE(table.rows().empty()) << columns;
    EXPECT_EQ(table.outcome(), Outcome::undecided);
  }
  EXPECT_EQ(tabulate(testing::typed(line + "n,lower,upper")).rows().size(), 1);
  EXPECT_EQ(testing::rows_for(line + "placements,proven"), ",no");
}

TEST(SearchCommand, WritesBfilesByAnyIndex) {
  EXPECT_EQ(placement_output("search peaceful rook n=3 p=0..4 columns=p,placements", Format::bfile),
            "0 1\n1 9\n2 18\n3 6\n4 0\n");
  EXPECT_EQ(placement_output("search dominating line-rook n=2 k=2..4 columns=k,p", Format::bfile),
            "2 2\n3 2\n4 4\n");
  // Two rooks on 2 x m stand in m(m-1) ways, and the board 2 x 2 is written as a cube.
  EXPECT_EQ(placement_output("search peaceful rook n=2x1..4 p=2 columns=n,placements", Format::bfile),
            "1 0\n2 2\n3 6\n4 12\n");
  EXPECT_EQ(placement_output("search peaceful rook n=2..3x2 p=2 columns=n,placements", Format::bfile),
            "2 2\n3 6\n");
  for (const std::string sides : {"2x3", "1..2x1..2", "2x3,3,4"}) {
    EXPECT_THROW(placement_output("search peaceful rook p=2 columns=n,placements n=" + sides, Format::bfile),
                 InputError);
  }
}

TEST(SearchCommand, ABfileEndsBeforeARowThatIsLeftOut) {
  std::ostringstream out;
  const auto writer = make_writer(Format::bfile, out);
  writer->begin({"n", "placements"});
  writer->row({Field::integer(1), Field::integer(5)});
  writer->row_left_out();
  writer->row({Field::integer(3), Field::integer(7)});
  writer->end(Outcome::undecided);
  EXPECT_EQ(out.str(), "1 5\n# 3 7\n");
}

TEST(SearchCommand, WhatItWritesIsAClaimsFile) {
  for (const char* line :
       {"safest queen n=3..5", "dominating queen n=4,3x5", "dominating knight n=3 own-cell=ignored",
        "dominating king n=4 p=3,5", "peaceful queen n=1..5 p=3",
        "peaceful king n=4 p=any torus=", "peaceful knight n=4 most=", "peaceful queen n=4 list=placements",
        "peaceful king n=5 most= columns=goal,piece,n,p,lower"}) {
    for (const Format format : {Format::csv, Format::json}) {
      const std::string verdicts = testing::verdicts(placement_output(std::string("search ") + line, format));
      EXPECT_FALSE(verdicts.empty());
      EXPECT_EQ(verdicts, std::string(verdicts.size(), 'h')) << line;
    }
  }
  const std::string header = "piece,n,p,safe,placements,classes,proven\n";
  EXPECT_EQ(testing::verdicts(header + "queen,5,5,3,9,1,yes\nqueen,5,5,2,1,1,no\n"), "hfhs");
  // This could come from any goal.
  EXPECT_THROW(testing::verdicts("piece,n,p,placements\nqueen,8,5,4860\n"), InputError);
}

TEST(PlaceCommand, JudgesOnePlacement) {
  EXPECT_EQ(placement_output("place queen n=4 at=d3,a2,b4,c1"),
            "piece,k,n,p,model,safe,peaceful,witness\nline-queen,2,4,4,paper,0,yes,1 2;2 4;3 1;4 3\n");
  for (const std::string at : {"a1,a8", "A1 a8", "1 1;1 8", "(1,1), (1,n)", "1,1;a8", "1 1, 1 8"}) {
    EXPECT_EQ(
        testing::rows_text(tabulate(testing::typed("place rook n=8 columns=safe,peaceful").set("at", at))),
        "42,no")
        << at;
  }
  EXPECT_EQ(testing::rows_for("place rook n=8 at=4,4 own-cell=ignored columns=p,safe,witness"), "1,50,4 4");
  expect_placement_error<InputError>("place rook n=8", "--at");
  expect_placement_error<InputError>("place rook n=8 at=a1,a1", "twice");
  expect_placement_error<InputError>("place rook n=8 at=a1,i1", "--at");
}

TEST(SimulateCommand, ShowsTheSampleAndHowToRepeatIt) {
  // One rook leaves 9 of 16 cells safe wherever it stands.
  const Table table = tabulate(testing::typed("simulate rook n=4 p=1"));
  EXPECT_EQ(table.notes().size(), 1);
  EXPECT_EQ(placement_output("simulate rook n=4 p=1 trials=1e2 seed=2^64-1 digits=4"),
            "piece,k,n,p,model,trials,seed,mean,standard_error,variance\n"
            "line-rook,2,4,1,paper,100,18446744073709551615,0.5625,0,0\n");
}

TEST(SimulateCommand, ListsTheSamples) {
  const Table table = tabulate(testing::typed("simulate rook n=4 p=1 trials=3 samples="));
  EXPECT_EQ(table.columns(),
            (std::vector<std::string>{"piece", "k", "n", "p", "model", "seed", "trial", "safe"}));
  EXPECT_EQ(table.rows().back()[6].str(), "3");
  EXPECT_EQ(table.rows().back()[7].str(), "9");
  expect_placement_error<InputError>("simulate queen n=4 samples= digits=3", "--digits");
  expect_placement_error<InputError>("simulate queen n=4 samples= columns=kurtosis", "--samples");
}

TEST(SimulateCommand, EstimatesAgreeWithTheSamplesOfPiecesArmiesAndCoins) {
  for (const std::string words : {"queen n=6", "army=rook=2,knight=3 n=6 blocking=", "king n=6 coin=1/5"}) {
    const std::string asked = "simulate trials=500 " + words;
    const Table samples = tabulate(testing::typed(asked + " samples= columns=safe"));
    std::vector<double> safe;
    for (const Row& row : samples.rows()) safe.push_back(std::stod(row[0].str()));
    const double mean = std::reduce(safe.begin(), safe.end()) / 500;
    const auto moment = [&](int order) {
      return std::accumulate(safe.begin(), safe.end(), 0.0,
                             [&](double sum, double x) { return sum + std::pow(x - mean, order) / 500; });
    };
    const Table table = tabulate(testing::typed(asked + " columns=mean,skewness,kurtosis digits=12"));
    const Row& row = table.rows().front();
    EXPECT_NEAR(std::stod(row[0].str()), mean / 36, 1e-9) << words;
    EXPECT_NEAR(std::stod(row[1].str()), moment(3) / std::pow(moment(2), 1.5), 1e-9) << words;
    EXPECT_NEAR(std::stod(row[2].str()), moment(4) / std::pow(moment(2), 2), 1e-9) << words;
  }
}

TEST(SimulateCommand, LabelsTheCoverTime) {
  // Any king covers 2 x 2, and there any two rooks do.
  EXPECT_EQ(placement_output("simulate king n=2 of=cover digits=2"),
            "quantity,piece,k,n,model,trials,seed,mean,standard_error,variance\n"
            "cover,king,2,2,paper,10000,1,1.0,0,0\n");
  EXPECT_EQ(placement_output("simulate rook n=2 of=cover trials=2 samples="),
            "quantity,piece,k,n,model,seed,trial,pieces\n"
            "cover,line-rook,2,2,paper,1,1,2\ncover,line-rook,2,2,paper,1,2,2\n");
  for (const std::string option : {"p=2", "d=1", "coin=1/2", "army=rook=1"})
    expect_placement_error<InputError>("simulate rook n=4 of=cover " + option, "no meaning with --of cover");
  expect_placement_error<InputError>("simulate rook n=4 of=cover samples= columns=safe", "column pieces");
  expect_placement_error<InputError>("simulate rook n=4 samples= columns=pieces", "--of cover");
  expect_placement_error<InputError>("simulate knight n=3 of=cover own-cell=ignored", "2 2");
}

TEST(SimulateCommand, LandsNearTheMean) {
  const Table table = tabulate(testing::typed("simulate queen n=8"));
  const auto number = [&](std::string_view column) { return std::stod(table.at(0, column).str()); };
  EXPECT_NEAR(number("mean"), 2409211.0 / 122949038, 4 * number("standard_error"));
  EXPECT_NEAR(number("standard_error") * number("standard_error") * 10000 / number("variance"), 1, 1e-4);
}

TEST(PlacementCommands, PrintTheSameOnAnyThreads) {
  for (const std::string line :
       {"distribution all n=3..6", "search safest all n=4..7", "search peaceful all n=4..7",
        "search dominating all n=4..7", "simulate all k=3 n=3..5 trials=500"}) {
    EXPECT_EQ(placement_output(line + " threads=1"), placement_output(line + " threads=2")) << line;
  }
}

TEST(PlacementCommands, RefuseOptionsWithoutMeaning) {
  for (const char* line :
       {"distribution queen n=4 count=", "distribution queen n=4 decimal-only=",
        "distribution queen n=4 digits=5", "simulate queen n=4 by=ring",
        "search safest queen n=4 placement=independent", "search dominating queen n=4 most=",
        "search peaceful queen n=4 p=2 most=", "search peaceful queen n=4 list=classes time-limit=1",
        "search peaceful queen n=4 own-cell=ignored"}) {
    expect_placement_error<InputError>(line, "no meaning");
  }
}

TEST(PlacementCommands, NameWhatIsWrongWithTheInput) {
  expect_placement_error<InputError>("search", "needs a goal");
  expect_placement_error<InputError>("search safe queen n=4", "did you mean 'safest'");
  expect_placement_error<InputError>("search safest knight n=4", "give p");
  expect_placement_error<InputError>("distribution queen n=4 p=17", "N = 16");
  expect_placement_error<InputError>("simulate queen n=4 trials=1", "--trials is 1");
  expect_placement_error<InputError>("simulate queen n=4 seed=2^64", "--seed");
}

TEST(PlacementCommands, ARefusedDistributionPointsToSimulate) {
  expect_placement_error<TooLargeError>("distribution queen n=20", "simulate");
}

}  // namespace
}  // namespace safesquares
