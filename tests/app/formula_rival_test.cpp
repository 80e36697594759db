// On a board that is too large for any other method, a quantity is taken from its formula.
#include <gtest/gtest.h>

#include <string>

#include "questions/rival_plans.hpp"
#include "safesquares/errors.hpp"
#include "safesquares/request.hpp"
#include "support/typed_request.hpp"

namespace safesquares::testing::formula_rival {

TEST(FormulaRival, GivesTheValueOfTheCommandFormula) {
  for (const std::string question :
       {"peaceful queen p=3", "peaceful bishop p=3 wrap=1", "variance queen p=2", "mean hyper-bishop k=3 p=1",
        "mean-count queen p=2 where=x+y<=n+1",
        "mean-attacked rook p=2 attacked=1 where=x<=y own-cell=ignored", "attackers-max nightrider",
        "attackers queen cell=3,4 where=x<=y", "cells queen where=x+y<=n"}) {
    // The side is a multiple of each period, so the first row speaks of it.
    const Table formula = tabulate(typed("formula " + question));
    const Table value =
        tabulate(typed("value " + question + " n=12e9").set("expect", formula.at(0, "formula").str()));
    EXPECT_EQ(value.outcome(), Outcome::done) << question;
  }
  // No board is listed in search of the formula's least side.
  EXPECT_EQ(rows_for("value cells queen n=1e6 where=x>9000 columns=exact"), "991000000000");
  // A cell of an a x b board has a + b - 1 attackers.
  EXPECT_EQ(rows_for("value attackers-total rook n=1e9x1e8 columns=exact"), "109999999900000000000000000");
  EXPECT_EQ(rows_for("value cells queen n=1e9x1e8 columns=exact"), "100000000000000000");
}

TEST(FormulaRival, NeverTakesTheWholeBoardForOneWithHoles) {
  for (const char* line :
       {"mean queen n=1e6 where=x<=y", "mean queen n=1e6 p=2 where=x*y<=n",
        "mean knight n=1e6 d=1e-11 where=x<=y", "mean queen n=1e6 p=2 where=x<=y without=a1",
        "mean queen n=1e6x2e6 p=2 where=x<=y", "value cells queen n=1e6x2e6 where=x<=y",
        "value peaceful-classes queen n=1e6 p=2 where=x<=y",
        "value attackers queen n=1e6 cell=4,3 where=x<=y", "variance rook n=1e6 p=2 where=x<=y columns=bound",
        // No two cells are kept, so there is no probability, and that of the whole board would be 0.
        "search peaceful rook n=1e6 p=2 where=x+y<=2 columns=probability"})
    EXPECT_THROW(tabulate(typed(line)), TooLargeError) << line;
}

TEST(FormulaRival, ServesATableWhoseHolesDoNotFitTogether) {
  for (const std::string table :
       {"mean queen count= columns=exact", "search peaceful rook columns=placements",
        "variance rook columns=exact,scaled_variance"}) {
    const std::string line = table + " n=2,3,51..60 p=2 where=x<=y";
    EXPECT_EQ(rows_for(line + " max-memory=2M"), rows_for(line)) << line;
  }
}

TEST(FormulaRival, AKindWithoutPiecesLeavesThePlansOfTheOthers) {
  EXPECT_EQ(rows_for("search dominating army=rook=20,king=0 n=20 columns=placements,classes"),
            rows_for("search dominating rook n=20 p=20 columns=placements,classes"));
  for (const std::string quantity : {"peaceful", "variance"}) {
    EXPECT_EQ(rows_for("value " + quantity + " army=king=0,rook=2 n=1e12 columns=exact"),
              rows_for("value " + quantity + " rook p=2 n=1e12 columns=exact"));
  }
  // With a pawn, even an absent one, only the mirror is a symmetry.
  EXPECT_EQ(rows_for("search peaceful army=rook=1,pawn=0 n=4 columns=classes"), "8");
}

TEST(FormulaRival, IsNotUsedBelowItsLeastSide) {
  const auto by_formula = [](int n) {
    const Question question{.piece = Piece::parse("leaper:9"), .board = Board::cube(n)};
    return plan_by_formula(find_quantity("attackers-max"), question, {})->run({});
  };
  EXPECT_EQ(by_formula(100), 5);
  EXPECT_THROW(by_formula(18), TooLargeError);
}

}  // namespace safesquares::testing::formula_rival
