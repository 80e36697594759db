// The true values that a statement's formulas are compared with.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "language/expression.hpp"
#include "safesquares/formula.hpp"

namespace safesquares::paper {

/// One case of a check.
struct Instance {
  Bindings bindings;
  /// Empty unless the check loops over pieces.
  std::string piece;
  /// The variables that tell it from the other cases, as "n = 3, r = 1".
  std::string label;
};

/// The value of "NAME [of PIECE] [at LIST]" on the instance's cube. Throws `InputError` where it has none.
Number measure(std::string_view quantity, const Instance& instance, const Context& context);

/// The same as a formula in n. Empty where none is proven.
std::vector<FormulaRow> measure_every_side(std::string_view quantity, const Instance& instance,
                                           const Context& context);

}  // namespace safesquares::paper
