#include "report/unicode.hpp"

#include <algorithm>
#include <boost/locale/utf.hpp>

namespace safesquares {

Character take_character(std::string_view& text) {
  namespace utf = boost::locale::utf;
  const char* next = text.data();
  const utf::code_point code = utf::utf_traits<char>::decode(next, text.data() + text.size());
  if (code == utf::illegal || code == utf::incomplete) {
    text.remove_prefix(1);
    return {U'\uFFFD', "\uFFFD"};
  }
  const Character character{code, {text.data(), next}};
  text.remove_prefix(character.bytes.size());
  return character;
}

std::string printable(std::string_view text) {
  std::string clean;
  clean.reserve(text.size());
  while (!text.empty()) {
    const auto [code, bytes] = take_character(text);
    const bool control = code < 0x20 || (code >= 0x7F && code < 0xA0);
    const bool reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    clean += control || reorders ? " " : bytes;
  }
  return clean;
}

std::size_t display_width(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, boost::locale::utf::utf_traits<char>::is_lead));
}

}  // namespace safesquares
