#include "app/output/formula_forms.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace safesquares {
namespace {

/// The first such character outside all brackets that open in the text, or its length.
std::size_t find_unbracketed(std::string_view text, char wanted) {
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (depth == 0 && text[at] == wanted) return at;
    if (text[at] == '(') ++depth;
    if (text[at] == ')') --depth;
  }
  return text.size();
}

std::string_view without_outer_brackets(std::string_view text) {
  const bool enclosed = text.starts_with('(') && find_unbracketed(text.substr(1), ')') + 2 == text.size();
  return enclosed ? text.substr(1, text.size() - 2) : text;
}

}  // namespace

std::string formula_in_line(std::string_view formula, Markup markup) {
  constexpr std::string_view exponential = "exp(";
  std::string line;
  while (!formula.empty()) {
    std::size_t length = 1;
    if (formula.starts_with('*')) {
      if (markup == Markup::plain && formula.substr(1).starts_with(exponential)) line += ' ';
    } else if (markup == Markup::latex && formula.starts_with(exponential)) {
      const std::string_view rest = formula.substr(exponential.size());
      const std::string_view exponent = rest.substr(0, find_unbracketed(rest, ')'));
      line += fmt::format("e^{{{}}}", formula_in_line(exponent, markup));
      length = exponential.size() + exponent.size() + 1;
    } else if (markup == Markup::latex && formula.starts_with('^')) {
      length = std::min(formula.find_first_not_of("0123456789", 1), formula.size());
      line += fmt::format("^{{{}}}", formula.substr(1, length - 1));
    } else {
      line += formula.front();
    }
    formula.remove_prefix(std::min(length, formula.size()));
  }
  return line;
}

PaperForm formula_parts(std::string_view formula, Markup markup) {
  const std::size_t bar = find_unbracketed(formula, '/');
  return {formula_in_line(without_outer_brackets(formula.substr(0, bar)), markup),
          formula_in_line(without_outer_brackets(formula.substr(std::min(bar + 1, formula.size()))), markup)};
}

}  // namespace safesquares
