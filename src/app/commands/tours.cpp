// The command `tours` gives a piece's tours.
#include <fmt/format.h>

#include "app/queries/witness.hpp"
#include "puzzles/tours.hpp"

namespace safesquares {
namespace {

Job tours_job(const Question& question, Diagram::Kind kind, const Arguments& arguments,
              const Context& context) {
  const TourTask task(*question.board, question.piece, tour_options(question, arguments.has("open")));
  const WitnessStyle style(arguments);
  const TourWants wants{arguments.shows("tours") || arguments.shows("directed"),
                        style.as_text || style.as_plot};
  const auto plan = plan_tours(task, wants, context);
  return {
      plan.cost, (wants.count ? "counting the tours of " : "finding a tour of ") + question.str(),
      [=](const Context& running, Output& output) {
        const TourAnswer answer = plan.run(running);
        const std::string kind_name = kind == Diagram::Kind::open_tour ? "open" : "closed";
        Record record = labels_of(question)
                            .set("kind", Field::text(kind_name))
                            .set("tours", Field::integer(answer.count.tours))
                            .set("directed", Field::integer(answer.count.directed));
        if (task.from) record.set("from", coordinates_field(*task.from));
        set_puzzle(record, question, kind, {answer.witness}, style);
        output.add(std::move(record));
        if (answer.obstacle.empty()) return;
        output.note(fmt::format("{} has no {}: {}", question.str(),
                                task.from ? "tour from that cell" : kind_name + " tour", answer.obstacle));
      }};
}

Query prepare_tours(const Arguments& arguments, const Context& context) {
  const Diagram::Kind kind =
      arguments.has("open") || arguments.has("from") ? Diagram::Kind::open_tour : Diagram::Kind::closed_tour;
  return witness_query(
      parameter_grid_of(arguments, needs::open_tour, context), arguments, kind,
      [&, kind](const Question& question) { return tours_job(question, kind, arguments, context); });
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
          "none, it says why. A tour whose reverse is no tour counts once in both.",
      .examples = {{"tours knight -n 6", "the 9862 closed knight's tours of 6x6"},
                   {"tours knight -n 5 --from c3", "the open tours from the centre"},
                   {"tours knight -n 8 --columns witness --plot tour.png",
                    "draw one tour of the chessboard"}},
      .options = board_options(
          {{"open", "", "all paths through every cell, whether they could be closed or not"}, option::from}),
      .columns = {"piece", "k", "n", "kind", "tours", "directed", "witness"},
      .extra_columns = {"model", "without", "where", "start", "from"},
      .methods = tour_method_names(),
      .picture = puzzle_picture,
      .prepare = prepare_tours,
  };
}

}  // namespace safesquares
