// Formulas for the cells that exactly j pieces attack, and claims about them.
#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "expectation/mean.hpp"
#include "formulas/formula_text.hpp"
#include "questions/derivation.hpp"
#include "support/verdicts.hpp"

namespace safesquares {
namespace {

TEST(AttackedFormula, AgreesWithFiniteBoardsOnRandomQuestions) {
  std::mt19937 random(26);
  const auto among = [&](const std::vector<std::string>& choices) {
    return choices[random() % choices.size()];
  };
  for (int trial = 0; trial < 90; ++trial) {
    using claims::Column;
    const std::string name = among({"mean-attacked", "mean-attacked-count", "cell-attacked"});
    const Quantity& quantity = find_quantity(name);
    const bool grows = trial % 2 == 0;
    const std::string board = grows && name != "cell-attacked" ? "+torus" : among({"", "+torus"});
    ParameterLists lists;
    lists.read(Column::piece, among({"rook", "queen", "knight", "pawn", "ray:1:1"}), {});
    lists.read(Column::model,
               among({"independent", "own-cell-ignored", "independent+own-cell-ignored"}) + board, {});
    lists.read(Column::p, grows ? among({"n", "floor(n^2/2)"}) : among({"0", "2", "3", "4"}), {});
    lists.read(Column::attacked, among({"0", "1", "2", "3"}), {});
    if (name == "cell-attacked") lists.read(Column::cell, "1,n", {});
    const Question every_side = grid_for_formulas(lists, quantity.needs, {})[0];
    const std::vector<FormulaRow> rows = plan_formula_in_n(quantity, every_side, lists.cell, {}).run({});
    for (int n = 6; n < 16; ++n) {
      lists.sides = std::to_string(n);
      const Question question = ParameterGrid(lists, quantity.needs, {})[0];
      EXPECT_EQ(row_for(rows, n).at(n), *quantity.plan(question, {.exact = true}, {}).run({}).fraction())
          << name << " of " << question.str() << ", " << question.model_name();
    }
  }
}

TEST(AttackedFormula, ProvesAndRefutesClaimsForEveryN) {
  EXPECT_EQ(testing::verdicts("piece;n;p;model;attacked;value\n"
                              "rook;2..;n;;2;C(n,2) C(n^2-n,2n-3)/C(n^2,2n-1)\n"
                              "rook;2..;n;;0..1;C((n-1)^2,n)/C(n^2,n)\n"
                              "rook;2..;n;independent;2;C(n,2) (2n-1)^2 (n-1)^(2n-4)/n^(2n)\n"
                              "rook;2..;2;;p;(2n-1)(2n-2)/(n^2 (n^2-1))\n"
                              "rook;5..;n;;1;> 2/e^2\n"
                              "bishop;4..;n;;0;< 0.3\n"
                              "bishop;4..;n;;1;< 0.3\n"
                              "bishop;4..;n;;p-4;< 0.3\n"),
            "hfhhhhff");
}

// The claim is false for the second count alone, and only on large boards.
TEST(AttackedFormula, ListsAfterTheCountsDoNotMixThemUp) {
  EXPECT_EQ(testing::verdicts("piece;n;p;attacked;order;value\n"
                              "rook;8..;n,2n,3n;0, 0;;< 0.3 - (p == 2n) (n > 20)\n"
                              "rook;8..;n,2n,3n;;0, 0;< 0.3 - (p == 2n) (n > 20)\n"),
            "ff");
}

TEST(AttackedFormula, ALongFormulaInDKeepsItsValueAndItsRepeatedFactors) {
  const Piece bishop = Piece::parse("bishop");
  const auto text = [](const Family& family, int j) {
    return formulas::text_in_d(plan_limit_in_d(family, {.attacked = j}, {})->run({}), {});
  };
  EXPECT_EQ(as_closed_form(Expression::parse(text({CubeFamily(), bishop}, 150)).evaluate({{"d", 1}}, {})),
            limit_attacked(CubeFamily(), bishop, 150).exact);
  EXPECT_EQ(text({CubeFamily(5), Piece::parse("king")}, 1), "243*d*(d - 1)^242");
  EXPECT_NE(formula_in_d("limit-scaled-variance", CubeFamily(5), Piece::parse("king")).find("*(d - 1)^243*"),
            std::string::npos);
}

}  // namespace
}  // namespace safesquares
