// Reads a b-file of the OEIS: lines of n and a value, parted by blanks, and # comments.
#include <string>

#include "base/integers.hpp"
#include "questions/sheets/row_builder.hpp"

namespace safesquares::claims {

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

}  // namespace safesquares::claims
