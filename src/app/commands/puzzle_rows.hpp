// What the rows of `tours` and `tilings` have in common.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "app/plots/drawing.hpp"
#include "app/plots/puzzle_board.hpp"
#include "app/queries/command.hpp"
#include "app/queries/picture_limits.hpp"

namespace safesquares {

inline constexpr Picture puzzle_picture{Picture::Kind::puzzle};

/// Adds the row, with its board if it shows a witness; or says why there is no `thing`.
inline void add_puzzle_row(const Question& question, Record record, std::string_view thing,
                           const std::string& obstacle, bool shows_witness, Output& output) {
  std::string drawing;
  if (shows_witness && !record["witness"].str().empty() && question.board->cell_count() <= most_drawn_cells)
    drawing = draw_puzzle(PuzzleBoard(record));
  output.add(std::move(record));
  if (!drawing.empty()) output.draw(std::move(drawing));
  if (!obstacle.empty()) output.note(fmt::format("{} has no {}: {}", question.str(), thing, obstacle));
}

inline bool shows_column(const Arguments& arguments, std::string_view column) {
  return arguments.picked_columns().empty() || std::ranges::count(arguments.picked_columns(), column) > 0;
}

/// `columns` are the command's, to which `--without` adds its own after n. A tour's drawing needs its
/// `kind`, which a stored row may lack.
inline Query puzzle_query(const Sweep& sweep, const Arguments& arguments,
                          std::vector<std::string_view> columns,
                          const std::function<Job(const Question&)>& plan, const Field& kind = {}) {
  if (arguments.drawn()) check_drawn_boards(sweep);
  Query query = query_over(sweep, plan);
  if (arguments.has("without")) columns.insert(std::ranges::find(columns, "n") + 1, "without");
  query.columns = std::move(columns);
  query.resumable.emplace(Resumable{sweep}).add = [kind](Record record, const Question& question,
                                                         Output& output) {
    add_puzzle_row(question, std::move(record).set("kind", kind), "", "", /*shows_witness=*/true, output);
  };
  return query;
}

}  // namespace safesquares
