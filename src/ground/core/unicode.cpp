#include "core/unicode.hpp"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <span>

#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

std::int32_t length_of(std::string_view bytes) { return static_cast<std::int32_t>(bytes.size()); }

const char* encoding_of(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  if (const char* marked = ucnv_detectUnicodeSignature(bytes.data(), length_of(bytes), nullptr, &status))
    return marked;
  // The detector is slow, and judges UTF-16 by 30 bytes, so it is shown bytes that tell the encodings apart.
  const std::size_t zero = bytes.rfind('\0');
  const std::size_t ascii =
      std::ranges::find_if(bytes, [](char c) { return !U8_IS_SINGLE(c); }) - bytes.begin();
  const std::size_t start = zero == std::string_view::npos ? ascii : zero - std::min<std::size_t>(zero, 24);
  const std::string_view sample = bytes.substr(start / 4 * 4, 1 << 20);
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), sample.data(), length_of(sample), &status);
  std::int32_t count = 0;
  const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
  // Its other matches rest on the frequencies of letters in prose. It gives UTF-16 a confidence of 10 on any
  // text.
  for (const UCharsetMatch* match : std::span(matches, count)) {
    const char* name = ucsdet_getName(match, &status);
    if (std::string_view(name).starts_with("UTF") && ucsdet_getConfidence(match, &status) > 10) return name;
  }
  return "windows-1252";
}

}  // namespace

std::string to_utf8(std::string_view bytes) {
  // ICU counts in 32 bits.
  if (bytes.size() > 1U << 30U) throw TooLargeError("the text is larger than 1 GiB; split it");
  const icu::UnicodeString units(bytes.data(), length_of(bytes), encoding_of(bytes));
  if (units.isBogus() != 0) throw TooLargeError("there is no memory to decode the text; split it");
  std::string text;
  return units.toUTF8String(text);
}

Character take_character(std::string_view& text) {
  std::size_t length = 0;
  UChar32 code = 0;
  U8_NEXT_OR_FFFD(text, length, text.size(), code);
  const std::string_view bytes = code == 0xFFFD ? "\uFFFD" : text.substr(0, length);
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
