#include "app/output/paper_form.hpp"

#include <fmt/format.h>

#include "base/integers.hpp"
#include "safesquares/report.hpp"

namespace safesquares {
namespace {

/// As "9e^2", for a positive factor.
std::string multiple_of_power(const Integer& factor, const Rational& exponent, Markup markup) {
  if (exponent == 0) return to_text(factor);
  std::string text = factor == 1 ? "e" : to_text(factor) + "e";
  if (exponent == 1) return text;
  if (markup == Markup::latex) return fmt::format("{}^{{{}}}", text, exponent.str());
  return is_whole(exponent) ? fmt::format("{}^{}", text, exponent.str())
                            : fmt::format("{}^({})", text, exponent.str());
}

}  // namespace

PaperForm paper_form(const ClosedForm& value, Markup markup) {
  const auto& terms = value.terms();
  if (terms.empty()) return {"0", ""};
  Integer common = 1;
  for (const auto& term : terms) common = lcm(common, denominator(term.coefficient));
  const Rational shift = terms.back().exponent < 0 ? -terms.back().exponent : Rational(0);
  PaperForm form;
  for (std::size_t i = terms.size(); i-- > 0;) {
    const ClosedForm::Term& term = terms[i];
    const Integer factor = numerator(term.coefficient) * (common / denominator(term.coefficient));
    if (!form.above.empty()) {
      form.above += factor < 0 ? " - " : " + ";
    } else if (factor < 0) {
      form.above += '-';
    }
    form.above += multiple_of_power(abs(factor), term.exponent + shift, markup);
  }
  if (common != 1 || shift != 0) form.below = multiple_of_power(common, shift, markup);
  return form;
}

std::string to_plain_text(const ClosedForm& value) {
  auto [above, below] = paper_form(value, Markup::plain);
  if (below.empty()) return above;
  if (value.terms().size() > 1) above = fmt::format("({})", above);
  const bool product = !below.starts_with('e') && below.find('e') != std::string::npos;
  return product ? fmt::format("{}/({})", above, below) : fmt::format("{}/{}", above, below);
}

std::string to_latex(const ClosedForm& value) {
  const auto [above, below] = paper_form(value, Markup::latex);
  if (below.empty()) return above;
  if (value.terms().size() == 1 && above.starts_with('-'))
    return fmt::format("-\\frac{{{}}}{{{}}}", above.substr(1), below);
  return fmt::format("\\frac{{{}}}{{{}}}", above, below);
}

}  // namespace safesquares
