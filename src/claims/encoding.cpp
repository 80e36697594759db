#include "claims/encoding.hpp"

#include <algorithm>
#include <array>
#include <boost/locale/utf.hpp>
#include <iterator>
#include <optional>

#include "safesquares/errors.hpp"

namespace safesquares::claims {
namespace {

namespace utf = boost::locale::utf;
using namespace std::string_view_literals;

constexpr utf::code_point replacement_character = 0xfffd;
constexpr utf::code_point byte_order_mark = 0xfeff;
/// MS-DOS tools end a file with it.
constexpr utf::code_point control_z = 0x1a;

/// Bytes 0x80 to 0x9f; the others are their own code points.
constexpr std::u16string_view windows_1252 = u"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
static_assert(windows_1252.size() == 32);

/// East Asian keyboards type wide letters, digits and signs. Those that would cut up a row stay wide.
utf::code_point narrowed(utf::code_point character) {
  if (character < U'！' || character > U'～') return character;
  const utf::code_point narrow = character - U'！' + '!';
  return R"(,;|"#)"sv.find(static_cast<char>(narrow)) == std::string_view::npos ? narrow : character;
}

class TextBuilder {
 public:
  void add(utf::code_point character) {
    if (character == 0) throw InputError("this is not a text file; save it as CSV");
    const bool ends_crlf = after_return_ && character == '\n';
    after_return_ = character == '\r';
    if (ends_crlf || character == byte_order_mark || character == control_z) return;
    utf::utf_traits<char>::encode(after_return_ ? '\n' : narrowed(character), std::back_inserter(text_));
  }
  std::string text() && { return std::move(text_); }

 private:
  std::string text_;
  bool after_return_ = false;
};

/// Empty if `strict` and the units are malformed.
template <typename Unit>
std::optional<std::string> from_unicode(std::basic_string_view<Unit> units, bool strict) {
  TextBuilder builder;
  for (auto next = units.begin(); next != units.end();) {
    const auto start = next;
    const utf::code_point character = utf::utf_traits<Unit>::decode(next, units.end());
    const bool malformed = character == utf::illegal || character == utf::incomplete;
    if (malformed && strict) return std::nullopt;
    // The decoder may have taken a line end along with a malformed sequence.
    if (malformed) next = start + 1;
    builder.add(malformed ? replacement_character : character);
  }
  return std::move(builder).text();
}

template <typename Unit>
std::string from_wide(std::string_view bytes, bool big_endian) {
  if (bytes.size() % sizeof(Unit) != 0)
    throw InputError("the file ends inside a character; save it again as CSV");
  std::basic_string<Unit> units(bytes.size() / sizeof(Unit), 0);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const std::size_t place = big_endian ? sizeof(Unit) - 1 - i % sizeof(Unit) : i % sizeof(Unit);
    units[i / sizeof(Unit)] |=
        static_cast<Unit>(char32_t{static_cast<unsigned char>(bytes[i])} << (8 * place));
  }
  return *from_unicode<Unit>(units, false);
}

std::string from_windows_1252(std::string_view bytes) {
  TextBuilder builder;
  for (const char byte : bytes) {
    const utf::code_point code = static_cast<unsigned char>(byte);
    builder.add(code >= 0x80 && code < 0xa0 ? windows_1252[code - 0x80] : code);
  }
  return std::move(builder).text();
}

/// Whether most of the first bytes at even or odd places are zero, as in UTF-16 without a mark.
bool mostly_zero(std::string_view bytes, std::size_t parity) {
  const std::string_view start = bytes.substr(0, 400);
  std::size_t zeros = 0;
  for (std::size_t i = parity; i < start.size(); i += 2) zeros += start[i] == 0 ? 1 : 0;
  return 4 * zeros > start.size();
}

}  // namespace

std::string decode_text(std::string_view bytes) {
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xd0\xcf\x11\xe0")) {
    throw InputError("this is a workbook or an archive; save the sheet as CSV");
  }
  if (bytes.starts_with("\x1f\x8b")) throw InputError("this file is compressed; unpack it first");
  if (bytes.starts_with("\xff\xfe\0\0"sv)) return from_wide<char32_t>(bytes, false);
  if (bytes.starts_with("\0\0\xfe\xff"sv)) return from_wide<char32_t>(bytes, true);
  if (bytes.starts_with("\xfe\xff")) return from_wide<char16_t>(bytes, true);
  if (bytes.starts_with("\xff\xfe") || mostly_zero(bytes, 1)) return from_wide<char16_t>(bytes, false);
  if (mostly_zero(bytes, 0)) return from_wide<char16_t>(bytes, true);
  if (auto text = from_unicode(bytes, !bytes.starts_with("\xef\xbb\xbf"))) return *std::move(text);
  return from_windows_1252(bytes);
}

}  // namespace safesquares::claims
