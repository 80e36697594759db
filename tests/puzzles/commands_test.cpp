// The commands tours, tilings and rectangles, their claims, and the article's statements.
#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

#include "safesquares/errors.hpp"
#include "safesquares/report.hpp"
#include "support/program.hpp"
#include "support/typed_request.hpp"
#include "support/verdicts.hpp"

namespace safesquares::testing {
namespace {

std::string shown(std::string_view line, Format format = Format::csv) {
  return to_string(tabulate(typed(line)), format);
}

std::string note_of(std::string_view line) { return tabulate(typed(line)).notes().at(0); }

TEST(PuzzleCommands, HaveTheirColumns) {
  EXPECT_EQ(shown("tours king n=1x2 open="),
            "piece,k,n,kind,tours,directed,witness\nking,2,1x2,open,1,2,1 1;1 2\n");
  EXPECT_EQ(shown("tours king n=1x3 from=a3 without=a1"),
            "piece,k,n,without,kind,start,tours,directed,witness\nking,2,1x3,1 1,open,1 3,1,1,1 3;1 2\n");
  EXPECT_EQ(shown("tilings domino n=1x4"),
            "tiles,k,n,tilings,classes,witness\ndomino,2,1x4,1,1,\"1 1,1 2;1 3,1 4\"\n");
  EXPECT_EQ(shown("rectangles n=8,2x3"), "k,n,squares,rectangles\n2,8,204,1296\n2,2x3,8,18\n");
  EXPECT_EQ(rows_for("tilings tetrominoes n=4 repeat= columns=tiles,tilings,classes"),
            "tetrominoes+repeat,117,22");
  EXPECT_EQ(rows_for("tilings domino n=3,5 without=n,n columns=without,tilings"), "3 3,4;5 5,192");
}

TEST(PuzzleCommands, DrawTheWitnessInText) {
  EXPECT_TRUE(shown("tours leaper:1 n=3x2 from=a1 without=b1 columns=witness", Format::text)
                  .ends_with("\n2 3 4\n1 . 5\n"));
  EXPECT_TRUE(shown("tilings domino n=3x2 without=b1,c1 columns=witness", Format::text)
                  .ends_with("\nA B B\nA . .\n"));
  EXPECT_EQ(shown("tilings domino n=2 columns=tilings", Format::text), "tilings\n      2\n");
}

TEST(PuzzleCommands, SayWhyThereIsNone) {
  for (const auto& [line, reason] : std::vector<std::pair<std::string, std::string>>{
           {"tours knight n=7", "25 dark and 24 light"},
           {"tours knight n=7 from=a2", "starts on the commoner colour"},
           {"tours bishop n=8 open=", "no move changes colour"},
           {"tours knight n=1x6", "no moves lead from (1, 1) to (1, 2)"},
           {"tours knight n=3 open=", "no moves lead from (1, 1) to (2, 2)"},
           {"tours knight n=4x1000 columns=witness", "outer rows"},
           {"tours knight n=3x8", "every way was tried"},
           {"tilings domino n=8 without=a1,h8", "30 dark and 32 light"},
           {"tilings tetrominoes n=4x5", "10 dark and 10 light"},
           {"tilings pentominoes n=8", "12 x 5 = 60"}}) {
    EXPECT_NE(note_of(line).find(reason), std::string::npos) << note_of(line);
  }
}

TEST(PuzzleCommands, RefuseBadInput) {
  for (const char* line :
       {"tours domino n=4", "tilings knight n=4", "tilings n=4", "mean domino n=4 p=1",
        "tours knight n=4 from=e1", "tours knight n=4 k=3 without=a1", "rectangles queen n=4"})
    EXPECT_THROW(rows_for(line), InputError) << line;
  const Ran ran = run_script("safesquares tours knight -n 20");
  EXPECT_EQ(ran.exit_code, 3);
  EXPECT_NE(ran.err.find("--columns witness"), std::string::npos);
}

TEST(PuzzleClaims, NameTilesAndHoles) {
  EXPECT_EQ(verdicts("quantity,tiles,n,without,value\ntilings,domino,8,,12988816\ntilings,domino,8,a1;h8,0\n"
                     "tilings,domino,8,a1;h8,1\ntilings,tetrominoes+repeat,4,,117\n"),
            "hhfh");
  EXPECT_EQ(
      verdicts("quantity,piece,n,without,value\ntours-closed,knight,3,b2,1\ntours-open,knight,5,,864\n"),
      "hh");
  for (const std::string column : {"tiles", "without"})
    EXPECT_THROW(verdicts("piece,n,value," + column + "\nrook,3,1/21,red\n"), InputError) << column;
}

TEST(Article, AStatementIsFoundByItsId) {
  EXPECT_EQ(rows_for("verify Article-Gomory eq-4.5 columns=id,verdict"), "article-gomory,holds;eq-4.5,holds");
  EXPECT_EQ(rows_for("verify article-gomory columns=evidence"),
            "a tiling was found for 1024 of the 1024 pairs");
  EXPECT_THROW(rows_for("verify article-queen"), InputError);
  // The long count is really started, and so refused here.
  EXPECT_THROW(rows_for("verify article-tours-8x8 max-memory=100M"), TooLargeError);
}

}  // namespace
}  // namespace safesquares::testing
