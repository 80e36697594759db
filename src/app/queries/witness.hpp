// Shows a placement, a tour or a tiling in a table: in the column `witness`, and as a diagram on the record.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "app/output/diagram.hpp"
#include "app/queries/command.hpp"
#include "board/board.hpp"

namespace safesquares {

inline constexpr Picture placement_picture{Picture::Kind::placement, "cell"};
inline constexpr Picture puzzle_picture{Picture::Kind::puzzle, "cell"};

/// Says where a witness is to be drawn.
struct WitnessStyle {
  /// Text has a board only where the column `witness` is shown.
  explicit WitnessStyle(const Arguments& arguments)
      : as_text(arguments.shows("witness")), as_plot(arguments.drawn()) {}

  bool draws(const Board& board) const {
    return as_plot || (as_text && box_cell_count(board) <= max_diagram_cells);
  }

  bool as_text;
  bool as_plot;
};

/// Finds the cells that the pieces leave safe. An army's pieces come kind by kind; a single kind may have any
/// number.
std::shared_ptr<const Diagram> placement_diagram(const Problem& given, std::span<const Cell> pieces,
                                                 const Context& context);

/// Makes these cells, which lie on the question's board, the record's witness.
void set_placement(Record& record, const Question& question, std::span<const Cell> cells, WitnessStyle style);
/// Does the same for a tour or a tiling, whose parts are those of its `Diagram`. There may be none.
void set_puzzle(Record& record, const Question& question, Diagram::Kind kind, Diagram::Parts parts,
                WitnessStyle style);

/// Makes a query whose jobs each add a row with a witness of this kind. Rows from `--resume` are drawn too.
Query witness_query(const ParameterGrid& parameters, const Arguments& arguments, Diagram::Kind kind,
                    std::function<Job(const Question&)> plan);

}  // namespace safesquares
