// Shows a placement in a table: in the column `witness`, as a board in text, and for `--plot`.
#pragma once

#include <span>

#include "app/queries/command.hpp"

namespace safesquares {

struct WitnessStyle {
  bool as_text = false;
  bool as_plot = false;
};

/// A board is drawn in text only where the column `witness` is shown.
WitnessStyle witness_style(const Arguments& arguments);

/// Adds the record with these cells, which lie on the question's board. An army's come kind by kind.
void add_with_witness(Record record, const Question& question, std::span<const Cell> cells,
                      WitnessStyle style, Output& output);

/// The same, for a record whose column `witness` is filled already.
void add_with_stored_witness(Record record, const Question& question, WitnessStyle style, Output& output);

}  // namespace safesquares
