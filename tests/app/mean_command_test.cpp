// The command `mean`.
#include <gtest/gtest.h>

#include "safesquares/errors.hpp"
#include "support/reference.hpp"
#include "support/typed_request.hpp"

namespace safesquares::testing {
namespace {

TEST(MeanCommand, GivesEveryReferenceRow) {
  for (const ReferenceRow& row : reference_rows("means.csv")) {
    Request request = Request("mean").add_word(row.at("piece"));
    for (const char* option : {"k", "n", "p"}) request.set(option, row.at(option));
    EXPECT_EQ(tabulate(request).at(0, "exact").str(), row.at("exact"))
        << row.at("piece") << " " << row.at("n");
  }
}

TEST(MeanCommand, HasItsStableColumns) {
  const Table table = tabulate(typed("mean queen n=8"));
  EXPECT_EQ(table.columns(),
            (std::vector<std::string>{"quantity", "piece", "k", "n", "p", "model", "exact", "decimal"}));
  EXPECT_EQ(rows_text(table), "mean,line-queen,2,8,8,paper,2409211/122949038,0.019595200086071433922");
}

// Three rooks miss a cell of 3 x 3 in C(4,3) of C(9,3) placements.
TEST(MeanCommand, CountsAndComplements) {
  const std::string rooks = "mean rook n=3 digits=4 columns=quantity,exact,decimal";
  EXPECT_EQ(rows_for(rooks), "mean,1/21,0.04762");
  EXPECT_EQ(rows_for(rooks + " count="), "mean-count,3/7,0.4286");
  EXPECT_EQ(rows_for(rooks + " covered="), "mean-covered,20/21,0.9524");
  EXPECT_EQ(rows_for(rooks + " covered= count="), "mean-covered-count,60/7,8.571");
  EXPECT_EQ(rows_for(rooks + " placement=independent"), "mean,64/729,0.08779");
  EXPECT_EQ(rows_for(rooks + " own-cell=ignored"), "mean,5/42,0.1190");
}

TEST(MeanCommand, DecimalOnlyGivesTheSameDigits) {
  for (const std::string options :
       {"", " count=", " covered=", " covered= count=", " by=ring", " cell=1,n"}) {
    for (const char* digits : {" digits=1", " digits=2", " digits=30"}) {
      const std::string line = "mean all,knight n=1..6 p=0,1,n,n^2" + options + digits;
      const Table exact = tabulate(typed(line));
      const Table rounded = tabulate(typed(line + " decimal-only="));
      ASSERT_EQ(exact.rows().size(), rounded.rows().size());
      for (std::size_t row = 0; row < exact.rows().size(); ++row) {
        ASSERT_TRUE(rounded.at(row, "exact").empty());
        ASSERT_EQ(rounded.at(row, "decimal").str(), exact.at(row, "decimal").str())
            << line << ", row " << row;
      }
    }
  }
}

TEST(MeanCommand, TheChancesOfTheCellsAddUpToTheCount) {
  for (const std::string question : {"mean hyper-bishop k=3 n=4", "mean knight n=3x5 p=4 own-cell=ignored",
                                     "mean queen n=5 placement=independent"}) {
    const Rational count(rows_for(question + " count= columns=exact"));
    Rational by_cell = 0;
    const Table cells = tabulate(typed(question + " by=cell columns=exact"));
    for (const Row& row : cells.rows()) by_cell += Rational(row[0].str());
    EXPECT_EQ(by_cell, count) << question;
    Rational by_ring = 0;
    const Table rings = tabulate(typed(question + " by=ring columns=exact,cells"));
    for (const Row& row : rings.rows()) by_ring += Rational(row[0].str()) * Rational(row[1].str());
    EXPECT_EQ(by_ring, count) << question;
  }
}

// TopCoder, "TheKnights".
TEST(MeanCommand, GivesThePublishedCoverOfTwoLeapers) {
  const std::string two = " p=2 covered= count= digits=14 columns=decimal";
  EXPECT_EQ(rows_for("mean leaper:2:1 n=3" + two), "4.8888888888889");
  EXPECT_EQ(rows_for("mean leaper:7:74 n=47" + two), "2.0000000000000");
  EXPECT_EQ(rows_for("mean leaper:999:99 n=9999" + two), "16.258851031913");
}

TEST(MeanCommand, TwoRidersMakeTheQueen) {
  EXPECT_EQ(rows_for("mean rider:1+rider:1:1 k=2..4 n=1..6 columns=p,exact"),
            rows_for("mean queen k=2..4 n=1..6 columns=p,exact"));
}

TEST(CensusCommand, CountsTheQueensOfAChessboard) {
  const Table table = tabulate(typed("census queen n=8"));
  EXPECT_EQ(table.columns(), (std::vector<std::string>{"piece", "k", "n", "model", "attackers", "cells"}));
  EXPECT_EQ(rows_for("census queen n=8 columns=attackers,cells"), "22,28;24,20;26,12;28,4");
}

TEST(CensusCommand, ListsRingsAndCells) {
  EXPECT_EQ(rows_for("census bishop n=3 by=ring"),
            "line-bishop,2,3,paper,0 0,5,1;line-bishop,2,3,paper,0 1,3,4;line-bishop,2,3,paper,1 1,3,4");
  EXPECT_EQ(rows_for("census king n=2x3 by=cell columns=cell,attackers"),
            "1 1,4;1 2,6;1 3,4;2 1,4;2 2,6;2 3,4");
  for (const char* cell : {"1,2,5", "(1,2,5)", "1 2 5", "1,k-1,n"})
    EXPECT_EQ(rows_text(tabulate(typed("census king k=3 n=5").set("cell", cell))), "king,3,5,paper,1 2 5,12")
        << cell;
}

// UVa 11538.
TEST(CensusCommand, GivesThePublishedPairsOfAttackingQueens) {
  const Table table = tabulate(typed("census queen n=100x223 own-cell=ignored columns=attackers,cells"));
  Integer pairs = 0;
  for (const Row& row : table.rows()) pairs += Integer(row[0].str()) * Integer(row[1].str());
  EXPECT_EQ(pairs, 10907100);
}

TEST(CensusCommand, AgreesWithTheDefinitionInEveryView) {
  for (const std::string view : {"", " by=ring", " by=cell", " cell=1,2,2", " torus=", " torus= by=cell"}) {
    const std::string line = "census all,knight,unicorn n=3x3x3,4x4x4,2x3x5" + view;
    EXPECT_EQ(rows_for(line), rows_for(line + " method=definition")) << line;
  }
}

TEST(PiecesCommand, EveryNameIsAPieceWithTheDefaultShown) {
  const Table table = tabulate(typed("pieces"));
  EXPECT_EQ(table.columns(), (std::vector<std::string>{"name", "definition", "default_p"}));
  EXPECT_EQ(table.rows().size(), 24U);
  for (const Row& row : table.rows()) {
    const std::string line = "mean " + row[0].str() + " k=3 n=5 columns=piece,p";
    if (row[2].empty()) {
      EXPECT_THROW(rows_for(line), InputError) << line;
    } else {
      EXPECT_EQ(rows_for(line), rows_for(line + " p=" + row[2].str()));
    }
  }
}

}  // namespace
}  // namespace safesquares::testing
