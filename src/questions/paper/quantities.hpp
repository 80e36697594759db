// The true values that stand in a statement's square brackets.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "language/expression.hpp"
#include "safesquares/formula.hpp"

namespace safesquares::paper {

/// A value that is not exact is computed and shown to so many digits, unless a comparison needs more.
inline constexpr int shown_digits = 6;

/// One case of a check.
struct Instance {
  Bindings bindings = {{"k", 2}};
  /// The piece is empty unless the check loops over pieces.
  std::string piece = {};
  /// The label names the variables that tell the case from the others, as "n = 3, r = 1".
  std::string label = {};
};

/// Computes "NAME [of PIECE] [on SIDES] [without CELLS] [at LIST]". The instance gives the piece and the cube
/// where the text does not. Throws `InputError` where there is no value.
Number measure(std::string_view bracket, const Instance& instance, const Context& context);

/// Derives the same as a formula in n. There are no rows where none is proven.
std::vector<FormulaRow> measure_for_all_n(std::string_view bracket, const Instance& instance,
                                          const Context& context);

}  // namespace safesquares::paper
