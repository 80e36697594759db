// Helpers for what users type, and for messages that quote it. That text may hold any bytes; ICU decodes it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace safesquares {

std::string_view trim(std::string_view text);
/// Each character stays at its offset: the few whose small form has another length are left alone.
std::string lower_case(std::string_view text);
/// Empty parts are kept.
std::vector<std::string_view> split(std::string_view text, char separator);

/// At most so many bytes of the text, cut between characters, with "..." if any were cut off.
std::string shortened(std::string_view text, std::size_t bytes);

/// The text in single quotes, fit for a one-line message: cut short, with control characters escaped.
std::string in_quotes(std::string_view text);

/// Counts a swap of two neighbours as one edit, since that is the commonest slip.
std::size_t edit_distance(std::string_view from, std::string_view to);

/// Returns "; did you mean 'x'?" for the closest known word, or nothing when none is close.
std::string did_you_mean(std::string_view word, std::span<const std::string_view> known);

/// Joins the words, as in "a, b or c".
std::string in_a_sentence(std::span<const std::string_view> words, std::string_view last_joint);

/// Returns "; did you mean 'x'?", or else "; use a, b or c".
std::string suggestion_among(std::string_view word, std::span<const std::string_view> known);

/// Stands for bytes that do not decode.
inline constexpr std::string_view replacement_character = "\uFFFD";

/// Decodes to valid UTF-8. Without an `encoding`, the byte-order mark names it, or else it is UTF-8. Throws
/// `InputError` for a name that ICU does not know, and `TooLargeError` above 1 GiB.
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

/// Makes valid UTF-8 on one line, with a space for each character that could steer a terminal.
std::string printable(std::string_view text);

/// Counts the characters of valid UTF-8.
std::size_t display_width(std::string_view text);

}  // namespace safesquares
