// The command `rectangles` gives the squares and rectangles on a board.
#include "app/queries/command.hpp"
#include "puzzles/tilings.hpp"

namespace safesquares {
namespace {

Query prepare_rectangles(const Arguments& arguments, const Context& context) {
  ParameterLists lists = with_options({}, arguments, context);
  lists.pieces = {no_piece("rectangles")};
  lists.read(claims::Column::n, arguments.text("n"), context);
  return query_over({std::move(lists), needs::board, context}, [&](const Question& question) {
    const Plan<RectangleCount> plan = plan_rectangles(*question.board, context);
    return Job{plan.cost, "counting the " + question.str(), [=](const Context& running, Output& output) {
                 const RectangleCount count = plan.run(running);
                 output.add(labels_of(question)
                                .set("squares", Field::integer(count.squares))
                                .set("rectangles", Field::integer(count.rectangles)));
               }};
  });
}

}  // namespace

Command rectangles_command() {
  return {
      .name = "rectangles",
      .summary = "the squares and rectangles on a board",
      .description =
          "Counts the squares of every size that the lines of the board form, and the rectangles, which "
          "include the squares. In more dimensions they are cubes and boxes.",
      .examples = {{"rectangles -n 8", "the chessboard has 204 squares and 1296 rectangles"},
                   {"rectangles -n 1..5 -k 3", "cubes and boxes"}},
      .options = board_options({}),
      .columns = {"k", "n", "squares", "rectangles"},
      .extra_columns = {"model", "without", "where"},
      .methods = {"definition"},
      .picture = {Picture::Kind::lines, "", "rectangles"},
      .prepare = prepare_rectangles,
  };
}

}  // namespace safesquares
