// Users' text may hold any bytes at all.
#pragma once

#include <string>
#include <string_view>

namespace safesquares {

struct Character {
  char32_t code;
  std::string_view bytes;
};

/// Takes the first character off UTF-8 text, which is not empty. A stray byte becomes U+FFFD.
Character take_character(std::string_view& text);

/// Valid UTF-8 on one line, with a space for each character that could steer a terminal.
std::string printable(std::string_view text);

/// In characters, for valid UTF-8.
std::size_t display_width(std::string_view text);

}  // namespace safesquares
