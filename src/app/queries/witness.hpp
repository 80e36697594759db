// Shows a placement, a tour or a tiling in a table: in the column `witness`, and as a diagram on the record.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "app/output/diagram.hpp"
#include "app/queries/command.hpp"

namespace safesquares {

inline constexpr Picture placement_picture{Picture::Kind::placement, "cell"};
inline constexpr Picture puzzle_picture{Picture::Kind::puzzle, "cell"};

/// Says where a witness is to be drawn.
struct WitnessStyle {
  /// Text has a board only where the column `witness` is shown.
  explicit WitnessStyle(const Arguments& arguments)
      : as_text(arguments.shows("witness")), as_plot(arguments.drawn()) {}

  bool draws(const Board& board) const {
    return as_plot || (as_text && cells_in_box(board) <= max_diagram_cells);
  }

  bool as_text;
  bool as_plot;
};

/// Finds the cells that the pieces leave safe. An army's pieces come kind by kind; a single kind may have any
/// number.
std::shared_ptr<const Diagram> placement_diagram(const Problem& problem, std::span<const Cell> pieces,
                                                 const Context& context);

/// Adds the record with these cells, which lie on the question's board.
void add_with_witness(Record record, const Question& question, std::span<const Cell> cells,
                      WitnessStyle style, Output& output);
/// Adds a record whose column `witness` was read from a file.
void add_with_stored_witness(Record record, const Question& question, WitnessStyle style, Output& output);

/// Adds the record with a tour or a tiling, whose parts are those of its `Diagram`. There may be none.
void add_with_puzzle(Record record, const Question& question, Diagram::Kind kind, Diagram::Parts parts,
                     WitnessStyle style, Output& output);

/// Makes the query of `tours` or `tilings`, whose stored rows are drawn too.
Query puzzle_query(const ParameterGrid& parameters, const Arguments& arguments, Diagram::Kind kind,
                   std::function<Job(const Question&)> plan);

}  // namespace safesquares
