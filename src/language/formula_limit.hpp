// The exact limit of a printed formula as n grows, derived from its text. It knows no chess, and shares
// nothing with the derivation behind the `limit` command.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "language/asymptotic.hpp"
#include "language/expression.hpp"
#include "safesquares/closed_form.hpp"

namespace safesquares::asymptotics {

struct FormulaLimit {
  ClosedForm value;
  /// The leading behaviour of each sum, product and ratio of binomials, from the inside out.
  std::vector<std::string> steps;
};

/// The bindings give the other variables. Throws `InputError` if the formula grows without bound, and
/// `BeyondRules` if the rules cannot tell.
FormulaLimit formula_limit(std::string_view formula, const Bindings& bindings);

/// The formula's leading terms as n grows.
Asymptotic formula_growth(std::string_view formula, const Bindings& bindings);

}  // namespace safesquares::asymptotics
