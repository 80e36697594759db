#include "app/commands/puzzle_rows.hpp"
#include "puzzles/tours/tour_plan.hpp"

namespace safesquares {
namespace {

std::vector<std::string_view> tour_columns() {
  return {"piece", "k", "n", "kind", "tours", "directed", "witness"};
}

std::string tour_kind(const Arguments& arguments) {
  return arguments.has("open") || arguments.has("from") ? "open" : "closed";
}

Job tours_job(const Question& question, const Arguments& arguments, const Context& context) {
  const TourTask task(*question.board, question.piece, tour_options(question, arguments.has("open")));
  const bool shows_witness = shows_column(arguments, "witness");
  const TourWants wants{shows_column(arguments, "tours") || shows_column(arguments, "directed"),
                        shows_witness || arguments.drawn()};
  const std::string kind = tour_kind(arguments);
  const auto plan = plan_tours(task, wants, context);
  return {plan.cost, (wants.count ? "counting the tours of " : "finding a tour of ") + question.str(),
          [=](const Context& running, Output& output) {
            const TourAnswer answer = plan.run(running);
            Record record = labels_of(question)
                                .set("kind", Field::text(kind))
                                .set("tours", Field::integer(answer.count.tours))
                                .set("directed", Field::integer(answer.count.directed));
            if (task.from) record.set("from", coordinates_field(*task.from));
            if (!answer.witness.empty())
              record.set("witness", Field::text(cells_text(Grid(*question.board), answer.witness, ';')));
            add_puzzle_row(question, std::move(record), task.from ? "tour from that cell" : kind + " tour",
                           answer.obstacle, shows_witness, output);
          }};
}

Query prepare_tours(const Arguments& arguments, const Context& context) {
  std::vector<std::string_view> columns = tour_columns();
  if (arguments.has("from")) columns.insert(std::ranges::find(columns, "tours"), "start");
  return puzzle_query(
      sweep_of(arguments, needs::open_tour, context), arguments, std::move(columns),
      [&](const Question& question) { return tours_job(question, arguments, context); },
      Field::text(tour_kind(arguments)));
}

}  // namespace

Command tours_command() {
  return {
      .name = "tours",
      .positionals = "PIECE",
      .summary = "a piece's tours through every cell",
      .description =
          "Counts the closed tours, which visit every cell once and return to the start, and shows one. The "
          "column tours counts a tour and its reverse once, and directed counts both. With witness and no "
          "count among the columns it only finds one, which reaches boards of millions of cells. If there is "
          "none, it says why. Hyper pieces have tours only at k = 2.",
      .examples = {{"tours knight -n 6", "the 9862 closed knight's tours of 6x6"},
                   {"tours knight -n 5 --from c3", "the open tours from the centre"},
                   {"tours knight -n 8 --columns witness --plot tour.png",
                    "draw one tour of the chessboard"}},
      .options = {option::n,
                  option::k,
                  option::without,
                  {"open", "", "all paths through every cell, whether they could be closed or not"},
                  option::from},
      .columns = tour_columns(),
      .extra_columns = {"without", "start", "from"},
      .methods = {tour_methods.begin(), tour_methods.end()},
      .picture = puzzle_picture,
      .prepare = prepare_tours,
  };
}

}  // namespace safesquares
