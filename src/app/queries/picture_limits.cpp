#include "app/queries/picture_limits.hpp"

#include <fmt/format.h>

#include "base/integers.hpp"

namespace safesquares {

void check_drawn_questions(std::size_t questions) {
  if (questions > most_drawn_questions)
    throw TooLargeError(
        fmt::format("--plot has room for {} boards, not {}; ask for fewer", most_drawn_questions, questions));
}

void check_drawn_rows(const Sweep& sweep, const std::function<double(const Question&)>& rows_of) {
  double rows = 0;
  for (std::size_t i = 0; i < sweep.size(); ++i) {
    rows += rows_of(sweep[i]);
    if (rows > most_drawn_rows)
      throw TooLargeError(fmt::format(
          "--plot has room for {:.0f} cells, bars or points, and {} may pass that; try a smaller n",
          most_drawn_rows, sweep[i].str()));
  }
}

void check_drawn_boards(const Sweep& sweep) {
  check_drawn_questions(sweep.size());
  check_drawn_rows(sweep, [](const Question& question) { return approximate(question.board->cell_count()); });
  Integer slices = 0;
  for (std::size_t i = 0; i < sweep.size(); ++i) {
    const Board board = *sweep[i].board;
    slices += board.cell_count() / board.sides()[0] / board.sides()[1];
  }
  if (approximate(slices) > most_drawn_slices)
    throw TooLargeError(fmt::format("--plot has room for {} slices of boards, not {}; try a smaller n or k",
                                    most_drawn_slices, brief(slices)));
}

}  // namespace safesquares
