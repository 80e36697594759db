// A closed form over one denominator, as the paper prints it.
#pragma once

#include <string>

#include "safesquares/closed_form.hpp"

namespace safesquares {

enum class Markup { plain, latex };

struct PaperForm {
  /// As "-1 + 9e^2 - 2e^3". Binary signs have spaces around them, so "7e - 20" cannot be read as 7e-20.
  std::string above;
  /// As "3e^6"; empty for 1.
  std::string below;
};

PaperForm paper_form(const ClosedForm& value, Markup markup);

}  // namespace safesquares
