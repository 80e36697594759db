// Cylinders, removed cells and one-sided pieces, as the commands, the claims and the pictures meet them.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "app/expectations.hpp"
#include "app/output/diagram.hpp"
#include "app/queries/prepared_table.hpp"
#include "base/integers.hpp"
#include "safesquares/report.hpp"
#include "support/random_questions.hpp"
#include "support/refusal.hpp"
#include "support/typed_request.hpp"
#include "support/verdicts.hpp"

namespace safesquares::testing::boards {

::testing::AssertionResult is_refused(std::string_view line, std::string_view words) {
  return refuses<InputError>([&] { tabulate(typed(line)); }, words) << ": " << line;
}

/// Names the board by its options. Each hole goes to `without`, to `where`, or to both.
Request request_on(Request request, const Board& board, RandomQuestions& random) {
  std::vector<std::string> sides;
  std::vector<std::size_t> axes;
  for (std::size_t axis = 0; axis < board.sides().size(); ++axis) {
    sides.push_back(board.sides()[axis].str());
    if (board.wraps()[axis]) axes.push_back(axis + 1);
  }
  std::vector<std::string> named;
  std::vector<std::string> conditions;
  for (const Cell& hole : board.holes()) {
    std::vector<std::string> squares;
    for (std::size_t axis = 0; axis < hole.size(); ++axis)
      squares.push_back(fmt::format("(x{}-{})^2", axis + 1, hole[axis].str()));
    const int way = random.number(0, 2);
    if (way != 0) named.push_back(coordinates_field(hole).str());
    if (way != 1) conditions.push_back(fmt::format("-{} < 0", fmt::join(squares, "-")));
  }
  request.set("n", fmt::format("{}", fmt::join(sides, "x")));
  if (!axes.empty()) request.set("wrap", fmt::format("{}", fmt::join(axes, ",")));
  if (!named.empty()) request.set("without", fmt::format("{}", fmt::join(named, ";")));
  if (!conditions.empty()) request.set("where", fmt::format("{}", fmt::join(conditions, " and ")));
  return request;
}

/// Gives some quantities of the catalogue for two pieces, from the definition.
std::map<std::string, Rational> twin_quantities(const Board& board, const Piece& piece) {
  const AttackTwin twin(board, piece);
  std::vector<std::size_t> attackers;
  for (const std::int64_t cell : twin.cells()) attackers.push_back(twin.attackers_of(cell).size());
  std::map<std::string, Rational> values{{"cells", attackers.size()},
                                         {"attackers-min", std::ranges::min(attackers)},
                                         {"attackers-max", std::ranges::max(attackers)}};
  if (twin.cells().front() == 0) values["attackers-corner"] = attackers.front();
  const Integer pairs = binomial(attackers.size(), 2);
  Rational squares;
  for (const std::int64_t one : twin.cells()) {
    for (const std::int64_t other : twin.cells()) {
      if (other <= one) continue;
      const auto safe = std::ranges::count_if(twin.cells(), [&](std::int64_t cell) {
        return !twin.attacks(one, cell) && !twin.attacks(other, cell);
      });
      values["peaceful"] += twin.attacks(one, other) || twin.attacks(other, one) ? 0 : 1;
      values["dominating"] += safe == 0 ? 1 : 0;
      values["safest"] = std::max(values["safest"], Rational(safe));
      values["mean-count"] += fraction(safe, pairs);
      squares += fraction(safe * safe, pairs);
    }
  }
  if (pairs == 0) return values;
  values["mean"] = values["mean-count"] / attackers.size();
  values["variance-count"] = squares - values["mean-count"] * values["mean-count"];
  return values;
}

TEST(Boards, EveryQuantityAgreesWithTheDefinitionAndIsReadBack) {
  RandomQuestions random(25);
  for (int round = 0; round < 40; ++round) {
    const Board board = random.any_board(24);
    const Piece piece = random.any_piece(board.dimension());
    for (const auto& [name, expected] : twin_quantities(board, piece)) {
      Request request = request_on(Request("value").add_word(name).add_word(piece.name()), board, random);
      if (find_quantity(name).needs.pieces != needs::Pieces::unused) request.set("p", "2");
      const Table table = tabulate(request);
      const std::string text =
          to_string(table, std::array{Format::csv, Format::json, Format::markdown}.at(round % 3));
      EXPECT_EQ(table.at(0, "exact").rational(), expected) << text;
      EXPECT_EQ(verdicts(text), "h") << text;
    }
  }
}

TEST(Boards, GiveTheTermsOfTheOeis) {
  // These are A172964, A274616 and A035290.
  EXPECT_EQ(rows_for("value peaceful knight n=1..7 p=2 wrap=1 columns=exact"), "0;4;18;92;230;522;1022");
  EXPECT_EQ(rows_for("value peaceful-most queen n=1..8 where=x+y<=n+1 columns=exact"), "1;1;2;2;3;4;5;5");
  EXPECT_EQ(rows_for("value peaceful army=pawn=1,black-pawn=1 n=3x1,4x2,5x3 columns=exact"), "6;50;194");
}

TEST(Boards, ShowInTheLabelsOfEveryTable) {
  EXPECT_EQ(rows_for("mean king n=3 k=2,3 p=1 wrap=2,1 columns=model"), "torus;wrap:1:2");
  EXPECT_EQ(rows_for("value peaceful army=step:1:-2=3,pawn=1 n=3 columns=piece"), "step:1:-2=3 pawn=1");
  for (const char* line :
       {"census rook", "census rook by=cell", "mean rook by=cell", "mean rook cell=a1",
        "simulate rook trials=2 samples=", "search peaceful rook", "place rook at=a1", "tours king",
        "tilings domino", "rectangles", "distribution rook", "variance rook"}) {
    const Table table = tabulate(typed(line).set("n", "3").set("without", "b2").set("where", "x+y<6"));
    EXPECT_EQ(table.at(0, "without").str() + ", " + table.at(0, "where").str(), "2 2, x+y<6") << line;
  }
}

TEST(Boards, KeepThePiecesOwnPAndCountLeapersByTheKeptCells) {
  EXPECT_EQ(rows_for("mean rook n=4 where=x<=y columns=p"), "4");
  EXPECT_EQ(rows_for("mean rook n=4 where=x<=y d=1/2 columns=p"), "2");
  EXPECT_EQ(rows_for("mean king n=4 where=x<=y d=1/2 columns=p"), "5");
  EXPECT_EQ(rows_for("mean king n=4 where=x<=y p=n-1 columns=p"), "3");
  EXPECT_EQ(rows_for("value cells king n=3 where=x<=y without=c1,a1 columns=exact"), "5");
}

TEST(Boards, PuzzlesTakeOneWithoutCells) {
  EXPECT_EQ(rows_for("tilings domino n=1 without=a1 columns=tilings"), "1");
  EXPECT_EQ(rows_for("tours knight n=1 without=a1 columns=tours"), "0");
}

TEST(Boards, BadOnesAreRefusedByTheirCause) {
  EXPECT_TRUE(is_refused("census rook n=1..4 where=x+y<=n", "keeps no cell of the board with n = 1"));
  EXPECT_TRUE(is_refused("census rook n=2,1 without=a1", "at n = 1, every cell has been removed"));
  EXPECT_TRUE(is_refused("census rook n=2 where=x+y=2 without=a1", "every cell has been removed"));
  EXPECT_TRUE(is_refused("census rook n=3 wrap=3", "axis 3 cannot wrap"));
  EXPECT_TRUE(is_refused("census rook n=3 where=x<y cell=b1", "the cell 2 1 has been removed"));
  EXPECT_TRUE(is_refused("tours king n=3 without=b1 from=b1", "has been removed"));
  EXPECT_TRUE(is_refused("value attackers-centre rook n=3 without=b2", "central cell of"));
  EXPECT_TRUE(is_refused("mean rook n=3 where=x+y=2", "only N = 1 cells"));
  EXPECT_TRUE(is_refused("formula mean knight d=1/2 where=x<=y", "floor(dN)"));
  for (const char* line : {"limit rook where=x<y", "converge rook without=a1", "value limit rook without=a1"})
    EXPECT_TRUE(is_refused(line, "no limit is known on a board with removed cells"));
  for (const char* line :
       {"census rook n=3 by=ring without=a1", "mean ray:1 n=3 by=ring", "census rook n=3 by=ring wrap=1"})
    EXPECT_TRUE(is_refused(line, "ring"));
  // The pawns' union is a ferz, but the cells of a ring are not alike for the army.
  for (const char* row : {"attackers,ray:1", "cell-safe,pawn=1 black-pawn=2", "attackers-max,ray:1"})
    EXPECT_TRUE(refuses<InputError>(
        [&] { check(fmt::format("quantity,piece,n,ring,value\n{},3,1 1,1", row)); }, "a ring is not known"));
  EXPECT_TRUE(refuses<TooLargeError>(
      [] { tabulate(typed("census rook n=1..2000 where=x<=y max-memory=1G")); }, "removed cells"));
}

TEST(Boards, AreNeverHalfReadInAClaim) {
  // Each first row is true of the whole box, and each later one differs from it in one field.
  EXPECT_EQ(verdicts("quantity,piece,n,p,model,without,where,value\n"
                     "peaceful,king,3..,2,,,,(n-1)(n-2)(n^2+3n-2)/2\n"
                     "peaceful,king,3..,2,wrap:1,,,(n-1)(n-2)(n^2+3n-2)/2\n"
                     "peaceful,king,3..,2,,a1,,(n-1)(n-2)(n^2+3n-2)/2\n"
                     "peaceful,king,3..,2,,,x<=y,(n-1)(n-2)(n^2+3n-2)/2\n"
                     "peaceful,king,3..,2,,,x+y<=20,(n-1)(n-2)(n^2+3n-2)/2\n"),
            "hffff");
  EXPECT_EQ(
      verdicts("piece,n,where,value\nrook,2..,,< 1/e^2\nrook,2..,x*y<=40,> 1\nrook,4..,x=y,< 1/e^2 - 1/7\n"),
      "hff");
  EXPECT_EQ(verdicts("piece,n,where,value\nrook,4..,,> 1/100\nrook,4..,x=y,> 1/100\n"), "hf");
  EXPECT_EQ(verdicts("piece,n,p,where,value,cells\nrook,3,0,x<=y,1,6\nrook,3,0,x<=y,1,9\n"), "hhfh");
  for (const char* heading : {"wrap", "wrapped axes", "cylinder", "Condition", "region", "wher"})
    EXPECT_TRUE(refuses<InputError>([&] { check(fmt::format("piece,n,value,{}\nrook,3,1/21,1", heading)); },
                                    "not a column"))
        << heading;
  EXPECT_EQ(verdicts("piece,n,value,when\nrook,3,1/21,today"), "h");
}

TEST(Boards, AreReadAsASpreadsheetSavesThem) {
  // From b1, the step leads off the board, and only b3 attacks a2.
  EXPECT_EQ(verdicts("quantity;piece;n;cell;where;value\n"
                     "attackers;step:\u22121:\u20131;3;a2;y \u2265 x \u2212 1;2\n"
                     "attackers;step:\u22121:\u20131;3;a2;'-y\u2264-x and y\u22642;1\n"),
            "hh");
  // The first board of this sequence is that of n = 2.
  EXPECT_EQ(verdicts("0 0\n1 0\n2 1\n3 3\n", {},
                     {.set = {{"quantity", "cells"}, {"piece", "rook"}, {"where", "x+y<=n"}}}),
            "sshh");
}

TEST(Boards, ResumeOnlyTheRowsOfTheSameBoard) {
  const Workspace here;
  const auto resumed = [&](const std::string& options) {
    const std::string words = "safesquares mean king -p 1 " + options;
    const Ran ran = here.run(words + " -o t.csv --resume");
    EXPECT_EQ(here.read("t.csv"), here.run(words + " --format csv").out);
    return ran.err;
  };
  resumed("-n 2..4 --where '-x+y>=0'");
  EXPECT_TRUE(mentions(resumed("-n 2..5 --where '-x+y>=0'"), "earlier runs: 3\n"));
  EXPECT_TRUE(mentions(resumed("-n 2..5 --where '-x+y>=-1'"), "earlier runs: 0\n"));
  EXPECT_TRUE(mentions(resumed("-n 2..5 --where '-x+y>=-1' --wrap 1"), "earlier runs: 0\n"));
}

std::shared_ptr<const Diagram> diagram_for(std::string_view line) {
  std::shared_ptr<const Diagram> diagram;
  Table table;
  PreparedTable(typed(line), Context(), /*drawn=*/true).run(table, [&](const Record& record) {
    diagram = record.diagram;
  });
  return diagram;
}

TEST(Boards, AreDrawnWithTheirHoles) {
  EXPECT_EQ(diagram_text(*diagram_for("place army=pawn=1,semi-bishop=1 n=3 at=a1,b1 wrap=1 where=x+y<6")),
            ". o -\no . .\nP B o\n(P pawn, B semi-bishop, . attacked, o safe, - removed)\n");
}

TEST(Boards, DrawEachMoveOfATourAlongAMoveOfThePiece) {
  for (const char* line :
       {"tours knight n=3x4 wrap=1", "tours knight n=3 torus=", "tours knight n=5x4 wrap=2"}) {
    const auto tour = diagram_for(line);
    const std::vector<Overlay::Segment> moves = Sketch(*tour, false).overlays.at(0).moves;
    EXPECT_GT(moves.size(), tour->parts.at(0).size()) << line;
    for (const auto& [x1, y1, x2, y2] : moves) {
      const auto [shorter, longer] = std::minmax({std::abs(x2 - x1), std::abs(y2 - y1)});
      EXPECT_NEAR(longer, 2 * shorter, 1e-9) << line;
      EXPECT_TRUE(x2 >= 0.5 && x2 <= static_cast<double>(tour->files()) + 0.5) << line;
      EXPECT_TRUE(y2 >= 0.5 && y2 <= static_cast<double>(tour->ranks()) + 0.5) << line;
    }
  }
}

TEST(Boards, LeaveATileOpenWhereItCrossesAnEdge) {
  // One domino lies across the edge, so only its inner ends and its long sides are outlined.
  const Diagram tiling{
      Diagram::Kind::tiling, Grid(Board::box({3, 1}).with_wrapping({true, false})), {{0, 2}}};
  const Sketch sketch(tiling, false);
  std::vector<double> ends;
  for (const Overlay::Segment& outline : sketch.overlays.at(0).outlines) {
    if (outline.x1 == outline.x2) ends.push_back(outline.x1);
  }
  EXPECT_EQ(ends, (std::vector{1.5, 2.5}));
}

TEST(CheckCommand, DoesNotOverwriteClaimsThatWerePipedIn) {
  const Workspace here;
  const std::string claims = "piece,n,value\nrook,3,1/21\n";
  here.write("c.csv", claims);
  EXPECT_TRUE(refuses(here.run("cat c.csv c.csv | safesquares check - -o c.csv"), 2, "overwrite the input"));
  EXPECT_EQ(here.read("c.csv"), claims);
  EXPECT_EQ(here.run("for run in 1 2; do cat c.csv | safesquares check - -o report.csv; done").exit_code, 0);
}

}  // namespace safesquares::testing::boards
