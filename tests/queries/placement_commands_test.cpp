#include <gtest/gtest.h>

#include <sstream>
#include <stop_token>

#include "queries/typed_request.hpp"
#include "safesquares/errors.hpp"
#include "safesquares/report.hpp"
#include "safesquares/request.hpp"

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
            ". . . . . .\n"
            ". # . . # .\n"
            ". . . . . .\n"
            "(# piece, . attacked, o safe)\n");
  EXPECT_EQ(placement_output("search safest knight n=3 p=1 own-cell=ignored columns=safe", Format::text),
            "safe\n   9\n"
            "o o o\n"
            "o @ o\n"
            "o o o\n"
            "(# piece, . attacked, o safe, @ piece on a safe cell)\n");
}

TEST(SearchCommand, DrawsAPanelForEachSlice) {
  EXPECT_EQ(placement_output("search dominating king n=3 k=3 columns=p", Format::text),
            "p\n1\n"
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

TEST(SimulateCommand, ShowsTheSampleAndHowToRepeatIt) {
  // One rook leaves 9 of 16 cells safe wherever it stands.
  const Table table = tabulate(testing::typed("simulate rook n=4 p=1"));
  EXPECT_EQ(table.notes().size(), 1);
  EXPECT_EQ(placement_output("simulate rook n=4 p=1 trials=1e2 seed=2^64-1 digits=4"),
            "piece,k,n,p,model,trials,seed,mean,standard_error,variance\n"
            "line-rook,2,4,1,paper,100,18446744073709551615,0.5625,0,0\n");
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
  for (const char* line : {"distribution queen n=4 count=", "distribution queen n=4 decimal-only=",
                           "distribution queen n=4 digits=5", "simulate queen n=4 by=ring",
                           "search safest queen n=4 placement=independent", "search dominating queen n=4 p=2",
                           "search dominating queen n=4 d=2", "search peaceful queen n=4 own-cell=ignored"}) {
    expect_placement_error<InputError>(line, "no meaning");
  }
}

TEST(PlacementCommands, NameWhatIsWrongWithTheInput) {
  expect_placement_error<InputError>("search", "needs a goal");
  expect_placement_error<InputError>("search safe queen n=4", "did you mean 'safest'");
  expect_placement_error<InputError>("search safest knight n=4", "give -p");
  expect_placement_error<InputError>("distribution queen n=4 p=17", "N = 16");
  expect_placement_error<InputError>("simulate queen n=4 trials=1", "--trials is 1");
  expect_placement_error<InputError>("simulate queen n=4 seed=2^64", "--seed");
}

TEST(PlacementCommands, RefusalsPointToSimulate) {
  for (const char* line : {"distribution queen n=20", "distribution queen n=1e9",
                           "search peaceful queen n=40", "search dominating queen n=1000"}) {
    expect_placement_error<TooLargeError>(line, "simulate");
  }
}

}  // namespace
}  // namespace safesquares
