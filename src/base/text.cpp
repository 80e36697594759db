#include "base/text.hpp"

#include <fmt/format.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <numeric>

#include "safesquares/errors.hpp"

namespace safesquares {

std::string to_utf8(std::string_view bytes, const std::string& encoding) {
  // ICU counts in 32 bits.
  if (bytes.size() > 1U << 30U) throw TooLargeError("the text is larger than 1 GiB; split it");
  const auto length = static_cast<std::int32_t>(bytes.size());
  UErrorCode status = U_ZERO_ERROR;
  const char* name = encoding.empty() ? ucnv_detectUnicodeSignature(bytes.data(), length, nullptr, &status)
                                      : encoding.c_str();
  const icu::LocalUConverterPointer converter(ucnv_open(name != nullptr ? name : "UTF-8", &status));
  if (U_FAILURE(status) != 0) {
    throw InputError("unknown encoding " + in_quotes(encoding) +
                     "; use one of ICU's names, such as windows-1252, macintosh or UTF-16LE");
  }
  const icu::UnicodeString units(bytes.data(), length, converter.getAlias(), status);
  if (U_FAILURE(status) != 0) throw TooLargeError("there is no memory to decode the text; split it");
  std::string text;
  return units.toUTF8String(text);
}

Character take_character(std::string_view& text) {
  std::size_t length = 0;
  UChar32 code = 0;
  U8_NEXT_OR_FFFD(text, length, text.size(), code);
  const std::string_view bytes = code == 0xFFFD ? replacement_character : text.substr(0, length);
  text.remove_prefix(length);
  return {static_cast<char32_t>(code), bytes};
}

char ascii_of(char32_t code, Variant variant) {
  const auto character = static_cast<UChar32>(code);
  const int type = variant == Variant::font ? U_DT_FONT : variant == Variant::wide ? U_DT_WIDE : U_DT_SUPER;
  if (code < 0x80 || u_getIntPropertyValue(character, UCHAR_DECOMPOSITION_TYPE) != type) return 0;
  UErrorCode status = U_ZERO_ERROR;
  icu::UnicodeString plain;
  icu::Normalizer2::getNFKCInstance(status)->getDecomposition(character, plain);
  if (plain == u"\u2212") return '-';
  return plain.length() == 1 && plain[0] < 0x80 ? static_cast<char>(plain[0]) : '\0';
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
  return static_cast<std::size_t>(std::ranges::count_if(text, [](char c) { return !U8_IS_TRAIL(c); }));
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> older(to.size() + 1);
  std::vector<std::size_t> old(to.size() + 1);
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= from.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n\v\f";
  const std::size_t first = text.find_first_not_of(spaces);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(spaces) - first + 1);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  while (!text.empty()) {
    std::size_t place = lower.size() - text.size();
    const auto code = static_cast<UChar32>(take_character(text).code);
    const UChar32 small = u_tolower(code);
    if (small != code && U8_LENGTH(small) == U8_LENGTH(code)) U8_APPEND_UNSAFE(lower, place, small);
  }
  return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string shortened(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return std::string(text);
  while (bytes > 0 && U8_IS_TRAIL(text[bytes])) --bytes;
  return std::string(text.substr(0, bytes)) + "...";
}

std::string in_quotes(std::string_view text) {
  std::string quoted = "'";
  for (const char letter : shortened(text, 60)) {
    const auto code = static_cast<unsigned char>(letter);
    quoted += code < 0x20 || code == 0x7F ? fmt::format("\\x{:02x}", code) : std::string(1, letter);
  }
  return quoted + "'";
}

std::string did_you_mean(std::string_view word, std::span<const std::string_view> known) {
  constexpr std::size_t longest_word = 64;
  if (word.size() > longest_word) return {};
  const std::string typed = lower_case(word);
  std::size_t too_far = std::max<std::size_t>(1, word.size() / 3) + 1;
  std::string_view closest;
  for (const std::string_view candidate : known) {
    const bool abbreviates = typed.size() >= 4 && candidate.starts_with(typed);
    const std::size_t distance = std::min(edit_distance(typed, candidate), abbreviates ? 1 : too_far);
    if (distance < too_far) {
      too_far = distance;
      closest = candidate;
    }
  }
  return closest.empty() ? std::string() : fmt::format("; did you mean '{}'?", closest);
}

std::string in_a_sentence(std::span<const std::string_view> words, std::string_view last_joint) {
  std::string list;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) list += i + 1 < words.size() ? ", " : last_joint;
    list += words[i];
  }
  return list;
}

std::string suggestion_among(std::string_view word, std::span<const std::string_view> known) {
  const std::string guess = did_you_mean(word, known);
  return guess.empty() ? "; use " + in_a_sentence(known, " or ") : guess;
}

}  // namespace safesquares
