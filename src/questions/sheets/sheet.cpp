#include "questions/sheets/sheet.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "base/integers.hpp"
#include "base/plan.hpp"
#include "base/text.hpp"

namespace safesquares::claims {
namespace {

/// Each byte of the file takes so many in the text, its fields, their trees and their numbers.
constexpr double bytes_per_byte = 8;
/// Each line takes so many bytes for its row, its claim and its plan.
constexpr double bytes_per_line = 3000;
constexpr double bytes_per_field = 64;

void check_text_size(std::string_view text, const Context& context) {
  double memory = bytes_per_byte * static_cast<double>(text.size());
  char before = '\n';
  for (const char c : text) {
    if ((c == '\n' && before != '\n') || (c == '"' && before == '{')) memory += bytes_per_line;
    if (c == ',' || c == ';' || c == '\t' || c == '|') memory += bytes_per_field;
    before = c;
  }
  check_resource_limits({0, memory}, context, "reading the claims");
}

/// A b-file of the OEIS has lines of n and a value, separated by blanks, and # comments. Returns false for
/// any other text.
bool read_bfile(std::string_view text, RowBuilder& rows) {
  bool started = false;
  for (CsvReader lines(text, ' '); !lines.done(); lines.skip_line()) {
    const std::string_view line = trim_blanks(lines.peek_line().substr(0, lines.peek_line().find('#')));
    if (line.empty()) continue;
    const std::string_view n = line.substr(0, line.find_first_of(" \t"));
    const std::string_view value = trim_blanks(line.substr(n.size()));
    const bool is_term =
        parse_integer(n) && !value.empty() && value.find_first_of(" \t") == std::string_view::npos;
    if (!started && !is_term) return false;
    if (!started) rows.set_header(make_header({"n", "value"}, rows.options()), lines.line());
    started = true;
    if (is_term) {
      rows.add({lines.line(), {std::string(n), std::string(value)}, false}, /*is_term=*/true);
    } else {
      rows.errors().add(lines.line(), 0, "a line of a b-file is n and a value, as in 8 1288");
    }
  }
  return started;
}

/// Says why a text that is in none of the formats has no claims.
void report_unknown_format(std::string_view text, const ReadOptions& options, ErrorList& errors) {
  if (trim_blanks(text).empty()) return errors.add(0, 0, "the file is empty, so there are no claims");
  if (text.find("\\begin{") != std::string_view::npos)
    return errors.add(0, 0, "this is LaTeX, which is not read; write the table as CSV or JSON");
  const std::string doubt = options.encoding.empty() ? "" : "; or --encoding may be wrong";
  for (CsvReader lines(text.substr(0, 10'000), ','); !lines.done(); lines.skip_line()) {
    if (const std::string_view line = trim_blanks(lines.peek_line()); line.starts_with("{\"") || line == "{")
      return errors.add(lines.line(), 0, "text stands above this JSON; remove it, or start its lines with #");
    for (const char delimiter : {',', ';', '\t', '|', ' '}) {
      const Header header = make_header(CsvReader(lines.peek_line(), delimiter).next().fields, options);
      if (header.known_columns() < 2 || (delimiter == ' ' && !header.fault.empty())) continue;
      constexpr std::string_view aligned =
          "this is text in aligned columns, which is not read; write the table as CSV or JSON";
      if (lines.peek_line().find(replacement_character) != std::string_view::npos)
        return errors.add(lines.line(), 0, "the header has " + std::string(encoding_advice));
      return errors.add(lines.line(), 0, std::string(delimiter == ' ' ? aligned : header.fault) + doubt);
    }
  }
  if (text.find(replacement_character) != std::string_view::npos)
    return errors.add(0, 0, "no header is found, and the file has " + std::string(encoding_advice));
  errors.add(0, 0,
             "there is no header, so there are no claims; a claims file is CSV that starts as piece,n,value" +
                 doubt);
}

}  // namespace

std::string plain_text(std::string_view bytes, const std::string& encoding) {
  const std::string decoded = to_utf8(bytes, encoding);
  std::string text;
  for (std::string_view rest = decoded; !rest.empty();) {
    const auto [code, character] = take_character(rest);
    if (code == 0) {
      throw InputError(
          "the file has NUL bytes; if it is UTF-16 or UTF-32 without a byte-order mark, name its encoding, "
          "as in --encoding UTF-16LE, and if it is a workbook or an archive, save it as CSV");
    }
    // MS-DOS tools end a file with Ctrl-Z. Within a line, it is what ICU makes of a bad byte in some
    // encodings.
    if (code == U'\x1a') {
      const bool ends_file =
          text.empty() || text.ends_with('\n') || (rest.empty() && bytes.ends_with('\x1a'));
      text += ends_file ? "" : replacement_character;
      continue;
    }
    // Files that were joined have byte-order marks inside.
    if (code == U'\ufeff' || (code == '\r' && rest.starts_with('\n'))) continue;
    // East Asian keyboards type wide letters, digits and signs. Those that would cut up a row stay wide.
    const char narrow = code == '\r' ? '\n' : ascii_of(code, Variant::wide);
    const bool changes = narrow != 0 && std::string_view(",;|\"# ").find(narrow) == std::string_view::npos;
    text += changes ? std::string_view(&narrow, 1) : character;
  }
  return text;
}

Sheet read_rows(std::string_view bytes, const ReadOptions& options, ErrorList& errors,
                const Context& context) {
  std::string text;
  const bool readable = errors.attempt({}, [&] {
    check_resource_limits({0, bytes_per_byte * static_cast<double>(bytes.size())}, context,
                          "reading the claims");
    // A table that was copied out of Markdown may still have its code fence.
    text = without_lines(plain_text(bytes, options.encoding), {"```", "~~~"});
    check_text_size(text, context);
    if (text.starts_with("{[ /*"))
      throw InputError("this is a vector for GP, which is not read; write the table as CSV or JSON");
  });
  if (!readable) return {};
  RowBuilder rows(options, errors, context);
  // CSV is first, since its title may start as any other format does.
  if (!read_csv(text, rows) && !read_json(text, rows) && !read_bfile(text, rows))
    report_unknown_format(text, options, errors);
  return std::move(rows).finish();
}

}  // namespace safesquares::claims
