// Formulas for a number of pieces that grows with n. They need one count of attackers: that of a given cell,
// or of every cell where all are alike.
#pragma once

#include <optional>
#include <vector>

#include "formulas/derive.hpp"
#include "language/expression.hpp"

namespace safesquares::formulas {

/// How a quantity follows from the chance that a cell is safe.
struct FromSafeChance {
  /// It is 1 less that chance.
  bool covered = false;
  /// It is then multiplied by the number of cells.
  bool counted = false;
  /// The cell is known to be empty.
  bool given_empty = false;
  /// The chance is that of exactly so many attacks.
  Integer attacked = 0;
};

/// `p` is a formula in n and k. Without a `cell`, the quantity is about all cells. The row of a class on
/// which p is not whole has no text. Throws `InputError` where no formula can be proven.
Plan<std::vector<FormulaRow>> plan_growing_formula(const Family& family, const FromSafeChance& quantity,
                                                   const Expression& p, const std::optional<MovingCell>& cell,
                                                   const TrueValue& truth, const Context& context);

}  // namespace safesquares::formulas
