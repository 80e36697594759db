#include "base/unicode.hpp"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/utf8.h>

#include <algorithm>

#include "base/text.hpp"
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

}  // namespace safesquares
