// Closed forms and formulas as a paper would print them.
#pragma once

#include <string>
#include <string_view>

#include "safesquares/closed_form.hpp"

namespace safesquares {

enum class Markup { plain, latex };

struct PaperForm {
  /// The numerator is as "-1 + 9e^2 - 2e^3". Binary signs have spaces around them, so "7e - 20" cannot be
  /// read as 7e-20.
  std::string above;
  /// The denominator is as "3e^6", and empty for 1.
  std::string below;
};

/// Puts a closed form over one denominator.
PaperForm paper_form(const ClosedForm& value, Markup markup);

/// Sets a formula with explicit * and ^ on one line, as "n(n - 1)^2/6".
std::string formula_in_line(std::string_view formula, Markup markup);

/// Splits such a formula into its numerator and denominator, without their outer brackets.
PaperForm formula_parts(std::string_view formula, Markup markup);

}  // namespace safesquares
