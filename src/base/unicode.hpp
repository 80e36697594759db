// Users' text may hold any bytes at all. ICU does the work.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace safesquares {

/// Stands for bytes that do not decode.
inline constexpr std::string_view replacement_character = "\uFFFD";

/// Valid UTF-8. Without an `encoding`, the byte-order mark names it, or else it is UTF-8. Throws `InputError`
/// for a name that ICU does not know, and `TooLargeError` above 1 GiB.
std::string to_utf8(std::string_view bytes, const std::string& encoding = {});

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
