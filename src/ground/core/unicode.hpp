// Users' text may hold any bytes at all. ICU does the work.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace safesquares {

/// A file in UTF-8, UTF-16, UTF-32 or Windows-1252, as valid UTF-8. Throws `TooLargeError` above 1 GiB.
std::string to_utf8(std::string_view bytes);

struct Character {
  char32_t code;
  std::string_view bytes;
};

/// Takes the first character off UTF-8 text, which is not empty. Malformed bytes become U+FFFD.
Character take_character(std::string_view& text);

/// Unicode's variants of a character: 𝑛 and 𝐧, ｎ, and ⁿ.
enum class Variant : std::uint8_t { font, wide, superscript };
/// The ASCII character of which this is such a variant, or 0.
char ascii_of(char32_t code, Variant variant);

/// Valid UTF-8 on one line, with a space for each character that could steer a terminal.
std::string printable(std::string_view text);

/// In characters, for valid UTF-8.
std::size_t display_width(std::string_view text);

}  // namespace safesquares
