// The rows of `--by ring`, `--by cell` and `--cell`, which `census` and `mean` share.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "app/queries/command.hpp"

namespace safesquares {

class CellRows {
 public:
  /// Adds to a row, given one of its cells and the attackers of each.
  using Extend = std::function<void(Record&, const Cell&, const Integer& attackers, const Context&)>;

  explicit CellRows(const Arguments& arguments);

  /// False when none of the three options was given.
  bool wanted() const { return by_ring_ || by_cell_ || one_cell_; }
  bool by_ring() const { return by_ring_; }
  bool by_cell() const { return by_cell_; }
  /// `ring,attackers,cells` or `cell,attackers`.
  std::vector<std::string_view> columns() const;
  /// Also for the rows of a histogram, whose cells add up to the board as those of the rings do.
  Resumable resumable(const Sweep& sweep) const;

  /// `needs`, with the cell that `--cell` names.
  Needs with_cell(Needs needs) const {
    if (one_cell_) needs.cells = Needs::Cells::one;
    return needs;
  }
  /// `each` is what `extend` costs for one row.
  Job plan(const Question& question, const Context& context, Cost each = {}, Extend extend = {}) const;

 private:
  bool by_ring_ = false;
  bool by_cell_ = false;
  bool one_cell_ = false;
};

/// Making so many short rows, and holding them until they are written.
Cost cost_of_rows(double rows, const Question& question);

/// Visits the cells in lexicographic order, and heeds a stop request.
void for_each_cell(const Board& board, const Context& context, const std::function<void(const Cell&)>& visit);

}  // namespace safesquares
