// A formula with explicit * and ^, as a paper would print it.
#pragma once

#include <string>
#include <string_view>

#include "app/output/paper_form.hpp"

namespace safesquares {

/// As "n(n - 1)^2/6", on one line.
std::string formula_in_line(std::string_view formula, Markup markup);

/// Its numerator and denominator, without their outer brackets.
PaperForm formula_parts(std::string_view formula, Markup markup);

}  // namespace safesquares
