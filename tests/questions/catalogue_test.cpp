#include "questions/catalogue.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "questions/paper/statement.hpp"
#include "support/program.hpp"
#include "support/typed_request.hpp"
#include "support/verdicts.hpp"

namespace safesquares::testing {
namespace {

using claims::Column;

/// The smallest text that states a question for the quantity, by column.
std::vector<std::pair<Column, std::string>> columns_for(RequiredInputs needs, std::string pieces,
                                                        std::string sides) {
  std::vector<std::pair<Column, std::string>> columns{{Column::piece, std::move(pieces)}};
  if (needs.board) columns.emplace_back(Column::n, std::move(sides));
  if (needs.pieces != RequiredInputs::Pieces::unused) columns.emplace_back(Column::p, "2");
  if (needs.cells == RequiredInputs::Cells::one) columns.emplace_back(Column::cell, "1,2");
  if (needs.index == RequiredInputs::Index::attacked) columns.emplace_back(Column::attacked, "1");
  if (needs.index == RequiredInputs::Index::order) columns.emplace_back(Column::order, "3");
  return columns;
}

ParameterGrid grid_for(RequiredInputs needs, const std::string& pieces, const std::string& sides) {
  ParameterLists lists;
  for (const auto& [column, text] : columns_for(needs, pieces, sides)) lists.read(column, text, {});
  return {lists, needs, {}};
}

/// Those to try, of which the first is tried on every front. Riders have too many tours to list.
std::string pieces_for(RequiredInputs needs) {
  if (needs.puzzle == RequiredInputs::Puzzle::tiling) return "domino,trominoes+repeat";
  if (needs.puzzle == RequiredInputs::Puzzle::closed_tour ||
      needs.puzzle == RequiredInputs::Puzzle::open_tour)
    return "leaper:1,knight";
  return needs.board ? "queen,bishop,knight" : "queen,rook";
}

Value value_of(const Quantity& quantity, const Question& question, Accuracy accuracy,
               const Context& context = {}) {
  return quantity.plan(question, accuracy, context).run(context);
}

TEST(Catalogue, FractionDecimalAndDefinitionAgree) {
  for (const Quantity& quantity : quantities()) {
    const ParameterGrid grid = grid_for(quantity.needs, pieces_for(quantity.needs), "3,4,3x4");
    for (std::size_t index = 0; index < grid.size(); ++index) {
      const Question question = grid[index];
      SCOPED_TRACE(fmt::format("{} of {}", quantity.name, question.str()));
      const Value exact = value_of(quantity, question, {.exact = true});
      ASSERT_TRUE(exact.is_exact());
      EXPECT_EQ(value_of(quantity, question, {.digits = 30}).decimal(30, {}), exact.decimal(30, {}));
      if (!quantity.needs.board) continue;
      EXPECT_EQ(
          value_of(quantity, question, {.exact = true}, Context().with_method("definition")).closed_form(),
          exact.closed_form());
    }
  }
}

TEST(Catalogue, EveryEntryReachesEveryFront) {
  const std::string help = run_script("safesquares check --help").out;
  for (const Quantity& quantity : quantities()) {
    SCOPED_TRACE(quantity.name);
    const Question question = grid_for(quantity.needs, pieces_for(quantity.needs), "4")[0];
    const std::string piece = question.piece_name();
    const ClosedForm form = value_of(quantity, question, {.exact = true}).closed_form().value();
    EXPECT_NE(help.find(fmt::format("  {} ", quantity.name)), std::string::npos);

    Request request = Request("value").add_word(std::string(quantity.name)).add_word(piece);
    std::string header = "quantity";
    std::string row(quantity.name);
    for (const auto& [column, text] : columns_for(quantity.needs, piece, "4")) {
      header += fmt::format(",{}", name_of(column));
      row += fmt::format(",\"{}\"", text);
      if (column != Column::piece) request.set(std::string(name_of(column)), text);
    }
    EXPECT_EQ(verdicts(fmt::format("{0},value\n{1},{2}\n{1},{2} + 1\n", header, row, form.str())), "hf");
    EXPECT_EQ(tabulate(request.set("expect", form.str())).outcome(), Outcome::done);
    EXPECT_EQ(tabulate(request.set("expect", form.str() + " + 1")).outcome(), Outcome::failed);

    // The paper's statements name no tiles, attacks or orders.
    if (quantity.needs.puzzle == RequiredInputs::Puzzle::tiling ||
        quantity.needs.index != RequiredInputs::Index::none)
      continue;
    const paper::Instance instance{{{"k", 2}, {"n", 4}, {"p", 2}}, piece, {}};
    const std::string named = std::string(quantity.name) + (question.cell.empty() ? "" : " at 1,2");
    EXPECT_EQ(as_closed_form(paper::measure(named, instance, {})), form);
  }
}

TEST(Catalogue, TilesStandInPlaceOfAPiece) {
  const ParameterGrid grid = grid_for(needs::tiling, "domino,pentominoes", "4");
  ASSERT_EQ(grid.size(), 2U);
  EXPECT_EQ(grid[1].tiles, Tiles::parse("pentominoes"));
  EXPECT_EQ(grid[1].str(), "pentominoes at k = 2, n = 4");
  EXPECT_EQ(grid.label(0), "domino");
  EXPECT_TRUE(grid[0].problem().moves.orbits().empty());
  EXPECT_THROW(grid_for(needs::tiling, "domino,rook", "4"), InputError);
  EXPECT_THROW(grid_for(needs::board, "domino,rook", "4"), InputError);
}

TEST(Catalogue, OptionsAndClaimsAcceptTheSameInput) {
  for (const std::string cell : {"[2,3]", "(2,3)", "b3", "B3"})
    EXPECT_EQ(rows_for("census bishop n=5 columns=cell,attackers cell=" + cell), "2 3,7");
  EXPECT_EQ(rows_for("mean rook n=2k k=2,3 columns=k,n"), "2,4;3,6");
  EXPECT_EQ(rows_for("mean rook n=4 p=4 d=1 columns=exact"), "9/130");
  EXPECT_THROW(rows_for("mean rook n=4 p=3 d=1"), InputError);
  EXPECT_EQ(verdicts("quantity,piece,n,d,cell,value\nattackers,bishop,5,,b3,7\ncells,all,2..4,,,n^2\n"
                     "limit,rook,,1..3,,exp(-2d)\nattackers-total,rook,2..9,,,n^2(2n-1)\n"),
            "hhhh");
}

TEST(Catalogue, ADensityOfLeapersIsAShareOfTheCells) {
  EXPECT_EQ(rows_for("mean knight,king n=8,5x7 d=1/10 columns=p"), "6;3;6;3");
  EXPECT_THROW(rows_for("mean knight n=8"), InputError);
}

}  // namespace
}  // namespace safesquares::testing
