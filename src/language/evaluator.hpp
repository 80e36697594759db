// The value of any part of a tree.
#pragma once

#include <optional>
#include <vector>

#include "language/arithmetic.hpp"
#include "language/tree.hpp"

namespace safesquares::syntax {

/// One for each of the tree's variables. It is empty for the imaginary unit, and for an index outside its
/// sum.
using VariableValues = std::vector<std::optional<Rational>>;

VariableValues variable_values(const Expression::Tree& tree, const Bindings& bindings);

/// May throw `NeedsPrecision` and `TooManyRoots`.
Operand evaluate_node(const Expression::Tree& tree, const Node& node, VariableValues values,
                      Arithmetic& arithmetic);

}  // namespace safesquares::syntax
