// The command `tilings` gives the tilings of a board.
#include "puzzles/tilings.hpp"
#include "app/queries/witness.hpp"
#include "base/text.hpp"

namespace safesquares {
namespace {

Job tilings_job(Question question, const Arguments& arguments, const Context& context) {
  question.tiles->repeat = question.tiles->repeat || arguments.has("repeat");
  const WitnessStyle style(arguments);
  const TilingWants wants{arguments.shows("tilings"), arguments.shows("classes"),
                          style.as_text || style.as_plot};
  const auto plan = plan_tilings(*question.board, *question.tiles, wants, context);
  const char* const job = wants.count || wants.classes ? "counting the tilings by " : "finding a tiling by ";
  return {plan.cost, job + question.str(), [=](const Context& running, Output& output) {
            TilingAnswer answer = plan.run(running);
            Record record = labels_of(question)
                                .set("tiles", Field::text(question.tiles->name()))
                                .set("tilings", Field::integer(answer.tilings))
                                .set("classes", Field::integer(answer.classes));
            set_puzzle(record, question, Diagram::Kind::tiling, std::move(answer.witness), style);
            output.add(std::move(record));
            if (!answer.obstacle.empty()) output.note(question.str() + " has no tiling: " + answer.obstacle);
          }};
}

Query prepare_tilings(const Arguments& arguments, const Context& context) {
  if (arguments.words().empty()) throw InputError("'tilings' needs tiles, such as domino or pentominoes");
  // A misspelt name would otherwise be taken for that of a piece.
  for (const std::string_view name : split(arguments.words().front(), ',')) {
    if (!name.empty()) Tiles::parse(name);
  }
  return witness_query(parameter_grid_of(arguments, needs::tiling, context), arguments, Diagram::Kind::tiling,

                       [&](const Question& question) { return tilings_job(question, arguments, context); });
}

}  // namespace

Command tilings_command() {
  return {
      .name = "tilings",
      .positionals = "TILES",
      .summary = "the tilings by dominoes or polyominoes",
      .description =
          "Counts the tilings, also up to the symmetries of the board with its holes, and shows one. TILES "
          "is domino, for any number of them; or tetrominoes, pentominoes or polyominoes:M, for one of each "
          "shape of that size. Tiles may be turned over. With witness and no count among the columns it only "
          "finds one. If there is none, it says why.",
      .examples = {{"tilings domino -n 8", "the 12988816 domino tilings of the chessboard"},
                   {"tilings domino -n 8 --without a1,h8", "why the mutilated chessboard has none"},
                   {"tilings pentominoes -n 10x6 --plot tiles.png", "one of the 2339 solutions, in colours"}},
      .options = board_options({{"repeat", "", "use any number of each shape"}}),
      .columns = {"tiles", "k", "n", "tilings", "classes", "witness"},
      .extra_columns = {"model", "without", "where"},
      .methods = tiling_method_names(),
      .picture = puzzle_picture,
      .prepare = prepare_tilings,
  };
}

}  // namespace safesquares
