#include "app/output/latex_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/unicode.hpp"

namespace safesquares {
namespace {

using Spelling = std::pair<char32_t, std::string_view>;

// After a row's end, a bare [ or * would be taken for an argument.
constexpr auto latex_spellings = std::to_array<Spelling>({
    {U'\\', R"(\textbackslash{})"},
    {U'{', R"(\{)"},
    {U'}', R"(\})"},
    {U'$', R"(\$)"},
    {U'&', R"(\&)"},
    {U'#', R"(\#)"},
    {U'%', R"(\%)"},
    {U'_', R"(\_)"},
    {U'^', R"(\textasciicircum{})"},
    {U'~', R"(\textasciitilde{})"},
    {U'<', R"(\textless{})"},
    {U'>', R"(\textgreater{})"},
    {U'|', R"(\textbar{})"},
    {U'"', R"(\texttt{\char34})"},
    {U'`', R"(\texttt{\char18})"},
    {U'[', "{[}"},
    {U'*', "{*}"},
    {U'−', "$-$"},
    {U'–', "{--}"},
    {U'—', "{---}"},
    {U'×', R"($\times$)"},
    {U'÷', R"($\div$)"},
    {U'·', R"($\cdot$)"},
    {U'⋅', R"($\cdot$)"},
    {U'≤', R"($\le$)"},
    {U'≥', R"($\ge$)"},
    {U'≈', R"($\approx$)"},
    {U'≠', R"($\ne$)"},
    {U'±', R"($\pm$)"},
    {U'→', R"($\to$)"},
    {U'∞', R"($\infty$)"},
    {U'…', R"(\dots{})"},
    {U'‘', "{`}"},
    {U'’', "{'}"},
    {U'“', "{``}"},
    {U'”', "{''}"},
    {U'\u00A0', "~"},
    {U'⁰', "$^0$"},
    {U'¹', "$^1$"},
    {U'²', "$^2$"},
    {U'³', "$^3$"},
    {U'⁴', "$^4$"},
    {U'⁵', "$^5$"},
    {U'⁶', "$^6$"},
    {U'⁷', "$^7$"},
    {U'⁸', "$^8$"},
    {U'⁹', "$^9$"},
    {U'⁻', "$^-$"},
    {U'⁺', "$^+$"},
});

/// The accented letters of Latin-1, which the default fonts can build; they lack eth and thorn.
bool is_latin_letter(char32_t code) {
  return code >= U'À' && code <= U'ÿ' && std::u32string_view(U"ÐðÞþ").find(code) == std::u32string_view::npos;
}

}  // namespace

std::string latex_text(std::string_view text, bool breakable) {
  constexpr std::size_t longest_unbroken = 16;
  const std::string clean = printable(text);
  std::string latex;
  std::size_t unbroken = 0;
  for (std::string_view rest = clean; !rest.empty();) {
    const auto [code, bytes] = take_character(rest);
    unbroken = code == U' ' ? 0 : unbroken + 1;
    if (breakable && unbroken > 0 && unbroken % longest_unbroken == 0) latex += R"(\allowbreak{})";
    if (code == U'-' && latex.ends_with('-')) latex += "{}";
    const auto* const spelling = std::ranges::find(latex_spellings, code, &Spelling::first);
    if (spelling != latex_spellings.end()) {
      latex += spelling->second;
    } else if (code < 0x80 || is_latin_letter(code)) {
      latex += bytes;
    } else {
      latex += fmt::format("{{[U+{:04X}]}}", static_cast<std::uint32_t>(code));
    }
  }
  return latex;
}

}  // namespace safesquares
