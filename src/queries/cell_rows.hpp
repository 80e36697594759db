// The rows of `--by ring`, `--by cell` and `--cell`, which `census` and `mean` share.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "queries/sweep.hpp"

namespace safesquares {

class CellRows {
 public:
  /// Adds to a row, given the attackers of its cells.
  using Extend = std::function<void(Record&, const Integer& attackers, const Context&)>;

  explicit CellRows(const Arguments& arguments);

  /// False when none of the three options was given.
  bool wanted() const { return by_ring_ || by_cell_ || !coordinates_.empty(); }
  bool by_ring() const { return by_ring_; }
  bool by_cell() const { return by_cell_; }
  /// `ring,attackers,cells` or `cell,attackers`.
  std::vector<std::string_view> columns() const;

  /// The cell that `--cell` names on this board.
  std::optional<Cell> cell_on(const Board& board) const;
  /// `each` is what `extend` costs for one row.
  Job plan(const Question& question, const Context& context, Cost each = {}, Extend extend = {}) const;

 private:
  bool by_ring_ = false;
  bool by_cell_ = false;
  std::vector<Expression> coordinates_;
};

/// Making so many short rows, and holding them until they are written.
Cost cost_of_rows(double rows, const Question& question);

/// Visits the cells in lexicographic order, and heeds a stop request.
void for_each_cell(const Board& board, const Context& context, const std::function<void(const Cell&)>& visit);

}  // namespace safesquares
