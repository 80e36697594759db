// Attacked cells, cumulants, the cumulative form and cover times, in commands and in claims.
#include <gtest/gtest.h>

#include "safesquares/errors.hpp"
#include "safesquares/formula.hpp"
#include "safesquares/law.hpp"
#include "support/program.hpp"
#include "support/refusal.hpp"
#include "support/typed_request.hpp"
#include "support/verdicts.hpp"

namespace safesquares::testing::law_commands {

std::string heading_of(std::string_view line) {
  std::string text;
  const Table table = tabulate(typed(line));
  for (const std::string& column : table.columns()) text += (text.empty() ? "" : ",") + column;
  return text;
}

TEST(LawCommands, HaveTheirColumns) {
  EXPECT_EQ(heading_of("mean rook n=3 attacked=1"), "quantity,piece,k,n,p,model,attacked,exact,decimal");
  EXPECT_EQ(heading_of("value cumulant rook n=3 order=3"), "quantity,piece,k,n,p,model,order,exact,decimal");
  EXPECT_EQ(heading_of("cover rook n=3"), "quantity,piece,k,n,model,exact,decimal");
}

// One rook leaves 4 of 9 cells safe. Two share a line in 18 of 36 placements, and attack 3 cells twice; in
// the others they attack 2 cells twice.
TEST(LawCommands, ListsOfAttacksMayUseTheQuestionsNumbers) {
  EXPECT_EQ(rows_for("mean rook n=3 p=1 attacked=0..p count= columns=quantity,attacked,exact"),
            "mean-attacked-count,0,4;mean-attacked-count,1,5");
  EXPECT_EQ(rows_for("value mean-count rook n=3 p=2 attacked=n-1,k+1 columns=attacked,exact"), "2,5/2;3,0");
  EXPECT_EQ(rows_for("mean rook n=3 p=1 attacked=1 cell=a1 columns=quantity,exact"), "cell-attacked,5/9");
  EXPECT_EQ(rows_for("mean rook n=1e30 attacked=1e40 columns=exact"), "0");
}

TEST(LawCommands, TheFirstTwoCumulantsNeedNoDistribution) {
  for (const std::string quantity : {"cumulant", "cumulant-count"}) {
    const std::string words = "value " + quantity + " pawn n=4 p=3 columns=exact order=";
    EXPECT_TRUE(rows_for(words + "2,1,3").starts_with(rows_for(words + "2,1") + ";")) << quantity;
  }
  // One rook always leaves (n - 1)^2 cells safe.
  EXPECT_EQ(rows_for("value cumulant-count rook n=1000001 p=1 order=1,2 columns=exact"), "1000000000000;0");
  EXPECT_EQ(rows_for("value cumulant-count rook n=1 coin=1/3 order=1,2 columns=exact"), "2/3;2/9");
}

TEST(LawCommands, RefuseWhatHasNoMeaning) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"mean rook n=3 attacked=1 blocking=", "only without blocking"},
      {"mean rook n=3 attacked=1 covered=", "no meaning with --attacked"},
      {"mean rook n=3 attacked=-1", "negative"},
      {"mean rook,hyper-rook k=3 n=3 attacked=0..p", "may differ from piece to piece"},
      {"formula mean rook p=2 attacked=n", "'n'"},
      {"value variance rook n=3 attacked=1", "no meaning for this quantity"},
      {"value mean-attacked rook n=3", "needs the number of attacks"},
      {"value cumulant rook n=3", "needs an order"},
      {"value cumulant rook n=3 order=0..2", "needs an order"},
      {"value mean rook n=3 order=2", "except for a limit or a cumulant"},
      {"value mean rook n=3 order=0", "except for a limit or a cumulant"},
      {"formula cumulant rook p=2", "no formula in n"},
      {"value cover rook n=3 p=2", "no meaning for this quantity"},
      {"cover knight n=3 own-cell=ignored", "never"},
      {"distribution rook n=3 normal=", "without --plot"}};
  for (const auto& each : cases)
    EXPECT_TRUE(refuses<InputError>([&] { tabulate(typed(each.first)); }, each.second)) << each.first;
}

// The values are from an independent computation.
TEST(LawCommands, GiveTheKnownCoverTimes) {
  EXPECT_EQ(rows_for("cover rook,bishop,queen n=4 columns=exact"), "26788/5005;19963/2574;34511/10010");
  EXPECT_EQ(rows_for("cover queen n=4 of=variance columns=quantity,exact"),
            "cover-variance,72583209/100200100");
  EXPECT_EQ(cover_time(Board::cube(3, 3), Piece::parse("hyper-bishop")).mean.str(), "175034/32175");
}

// One rook leaves 4 of 9 cells safe, whichever cell it is on.
TEST(LawCommands, IndexABfileByAttacksOrOrder) {
  const std::string rook = " rook -n 3 -p 1 --format bfile ";
  EXPECT_EQ(run_script("safesquares mean" + rook + "--count --attacked 0..2 --columns attacked,exact").out,
            "0 4\n1 5\n2 0\n");
  EXPECT_EQ(run_script("safesquares value cumulant-count" + rook + "--order 1..2 --columns order,exact").out,
            "1 4\n2 0\n");
}

TEST(LawCommands, NameNoDensityWhereACoverTimeIsNotAsExpected) {
  EXPECT_EQ(run_script("safesquares cover rook -n 2 --expect 3").err,
            "safesquares: '3' fails: the cover of line-rook, k=2, n=2 is 2\n");
}

TEST(LawClaims, JudgeAStoredRemainderOfCellsWithoutAttacks) {
  const std::string head = "quantity,piece,attacked,from,remainder\n";
  EXPECT_EQ(verdicts(head + "limit-attacked,rook,0,2,10\nlimit-attacked,rook,0,2,0.001\n"), "hf");
  EXPECT_TRUE(refuses<InputError>([&] { verdicts(head + "limit-attacked,rook,1,2,10\n"); },
                                  "only for the safe cells"));
}

// The limit is from an independent computation. One rook attacks 2n - 1 cells.
TEST(LawFunctions, TakeTheNumberOfAttacks) {
  const Piece rook = Piece::parse("rook");
  EXPECT_EQ(limit_attacked(CubeFamily(2), Piece::parse("bishop"), 1).exact->str(), "-2*exp(-1) + 8*exp(-2)");
  EXPECT_EQ(formula("mean-count", rook, {.p = 1, .attacked = 1}).front().text, "2*n - 1");
  EXPECT_TRUE(
      refuses<InputError>([&] { formula("mean-attacked", rook, {.p = 1}); }, "needs a number of attacks"));
  EXPECT_TRUE(
      refuses<InputError>([&] { formula("variance", rook, {.p = 1, .attacked = 1}); }, "takes no number"));
  EXPECT_TRUE(
      refuses<InputError>([&] { formula_in_d("limit-attacked", CubeFamily(2), rook); }, "needs a number"));
}

TEST(LawClaims, ObeyTheColumnsAttackedAndOrder) {
  EXPECT_EQ(verdicts("quantity,piece,n,attacked,order,value\n"
                     ",bishop,4,1,,6/13\n"
                     "mean,bishop,4,1,,339/1456\n"
                     "mean-attacked,bishop,4,5..9,,0\n"
                     "mean-attacked,bishop,4,4..9,,0\n"
                     "cumulant-count,rook,4,,3,650772/1922375\n"
                     "cumulant-count,rook,4,,3..4,650772/1922375\n"
                     "cover,rook,4,,,26788/5005\n"
                     "cover-variance,rook,4,,,26788/5005\n"),
            "hfhfhfhf");
  EXPECT_TRUE(
      refuses<InputError>([] { verdicts("piece,n,p,attacked,value\nrook,2..,1,n,0\n"); }, "constant"));
  EXPECT_TRUE(
      refuses<InputError>([] { verdicts("piece;n;attacked;value\nbishop;4;1,0;6/13\n"); }, "ambiguous"));
}

// Independent rooks cover a 2 x 2 board once they stand on two cells, which takes 1 + 4/3 of them.
TEST(LawClaims, KeepTheModelOfAStoredCoverTime) {
  EXPECT_EQ(
      verdicts("quantity,piece,n,model,exact\ncover,rook,2,independent,7/3\ncover,rook,2,independent,2\n"),
      "hf");
}

// Two rooks on a 3 x 3 board leave 1 or 2 cells safe, each with the chance 1/2.
TEST(LawClaims, KnowTheCumulativeChanceOfACountThatDoesNotOccur) {
  EXPECT_EQ(verdicts("piece,n,p,safe,cumulative\nrook,3,2,0,0\nrook,3,2,1,1/2\nrook,3,2,3,1\nrook,3,2,3,0\n"),
            "hhhf");
}

}  // namespace safesquares::testing::law_commands
