#include "claims/sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "claims/csv.hpp"
#include "claims/encoding.hpp"
#include "claims/header.hpp"
#include "claims/spreadsheet.hpp"
#include "core/plan.hpp"
#include "core/text.hpp"
#include "safesquares/piece.hpp"

namespace safesquares::claims {
namespace {

/// The text, its fields, their trees and their numbers.
constexpr double memory_per_byte = 8;
/// A row, its claim and its plan.
constexpr double memory_per_line = 3000;
constexpr double memory_per_field = 64;

bool is_comment_line(std::string_view line) {
  line = trim_blanks(line);
  return line.starts_with('#') && !is_spreadsheet_error(line.substr(0, line.find_first_of(delimiters)));
}

bool names_a_piece(const std::string& field) {
  try {
    Piece::parse(field);
    return true;
  } catch (const Error&) {
    return false;
  }
}

/// Tells a claim that would be passed over from a title or a note.
bool looks_like_claim(std::string_view line, const Header& header) {
  if (is_comment_line(line)) return false;
  const auto fields = CsvReader(line, header.delimiter).next().fields;
  const auto filled = [&](Column column) {
    const std::size_t number = header.numbers[column];
    return number != 0 && number <= fields.size() && !fields[number - 1].empty();
  };
  if (filled(Column::piece) && std::any_of(claim_columns.begin(), claim_columns.end(), filled) &&
      names_a_piece(fields[header.numbers[Column::piece] - 1])) {
    return true;
  }
  const auto numbers = std::count_if(fields.begin(), fields.end(), [](const std::string& field) {
    return !field.empty() && field[0] >= '0' && field[0] <= '9';
  });
  return numbers >= 2 && std::any_of(fields.begin(), fields.end(), names_a_piece);
}

std::ptrdiff_t open_brackets(std::string_view field) {
  const auto count = [&](char bracket) { return std::count(field.begin(), field.end(), bracket); };
  return count('(') + count('[') + count('{') - count(')') - count(']') - count('}');
}

/// People leave binomial(n,2) unquoted. Returns the index past the fields that close the first one's
/// brackets.
std::size_t end_of_brackets(const std::vector<std::string>& fields, std::size_t first) {
  std::ptrdiff_t depth = 0;
  for (std::size_t i = first; i < fields.size(); ++i) {
    depth += open_brackets(fields[i]);
    if (depth <= 0) return i + 1;
  }
  return first + 1;
}

/// Cuts a comment off the field, and says whether there was one.
bool cut_comment(std::string& field) {
  if (is_spreadsheet_error(field)) return false;
  const std::size_t mark = field.starts_with('#') ? 0 : std::min(field.find(" #"), field.find("\t#"));
  if (mark == std::string::npos) return false;
  field = std::string(trim_blanks(std::string_view(field).substr(0, mark)));
  return true;
}

class SheetReader {
 public:
  SheetReader(std::string_view text, Problems& problems, const Context& context,
              std::span<const std::string_view> kept)
      : text_(text), reader_(text, ','), problems_(problems), context_(context), kept_(kept) {}

  std::vector<ClaimRow> read() && {
    if (!find_header(false) && !find_header(true)) {
      report_no_header();
      return {};
    }
    while (!reader_.done()) {
      context_.throw_if_stopped();
      // Tables that were joined end to end each bring a header.
      if (is_comment_line(reader_.peek_line())) {
        read_comment();
      } else if (auto header = read_header(reader_.peek_line())) {
        adopt(*std::move(header));
      } else {
        add(reader_.next());
      }
    }
    if (!any_row_) problems_.add(0, 0, "there are no claims below the header; add a row");
    std::vector<ClaimRow> good;
    for (ClaimRow& row : rows_) {
      if (make_plain(row)) good.push_back(std::move(row));
    }
    return good;
  }

 private:
  /// NumPy and gnuplot put the header in a comment, which serves where there is no other.
  bool find_header(bool in_comment) {
    for (reader_ = CsvReader(text_, ','); !reader_.done(); reader_.skip_line()) {
      context_.throw_if_stopped();
      const std::string_view line = reader_.peek_line();
      if (is_comment_line(line) != in_comment) continue;
      if (auto header = in_comment ? read_commented_header(line) : read_header(line)) {
        headers_in_comments_ = in_comment;
        check_title(reader_.line(), *header);
        adopt(*std::move(header));
        return true;
      }
    }
    return false;
  }

  void check_title(std::size_t header_line, const Header& header) {
    for (CsvReader title(text_, header.delimiter); title.line() < header_line; title.skip_line()) {
      context_.throw_if_stopped();
      if (!looks_like_claim(title.peek_line(), header)) continue;
      problems_.add(title.line(), 0,
                    "this looks like a claim above the header; move it down, or start it with #");
    }
  }

  void report_no_header() {
    if (trim_blanks(text_).empty()) return problems_.add(0, 0, "the file is empty, so there are no claims");
    for (CsvReader lines(text_, ','); !lines.done() && lines.line() <= 100; lines.skip_line()) {
      const std::string fault = header_fault(lines.peek_line());
      if (!fault.empty()) return problems_.add(lines.line(), 0, fault);
    }
    problems_.add(
        0, 0,
        "there is no header, so there are no claims; a claims file is CSV that starts as piece,n,value");
  }

  void adopt(Header header) {
    header_line_ = reader_.line();
    rival_header_line_ = 0;
    if (header.repeated != 0) {
      problems_.add(
          header_line_, header.repeated,
          fmt::format("{} names two columns; rename one", in_quotes(header.names[header.repeated - 1])));
    }
    header_ = std::move(header);
    style_.observe_delimiter(header_.delimiter);
    reader_.set_delimiter(header_.delimiter);
    reader_.skip_line();
  }

  void read_comment() {
    const std::string_view line = reader_.peek_line();
    if (auto header = read_commented_header(line)) {
      if (headers_in_comments_) return adopt(*std::move(header));
      rival_header_line_ = header->columns == header_.columns ? 0 : reader_.line();
    } else {
      check_comment(CsvReader(line, header_.delimiter, reader_.line()).next());
    }
    reader_.skip_line();
  }

  /// A row whose first field is #2 or #### may not be meant as a comment.
  void check_comment(const CsvRecord& record) {
    const std::string& first = record.fields.front();
    const std::size_t piece = header_.numbers[Column::piece] - 1;
    if (piece >= record.fields.size() || !is_hash_word(first)) return;
    // In a column of claims, #mean and #1/21 can only be fields that were commented out.
    const std::size_t text = first.find_first_of("abcdefghijklmnopqrstuvwxyz0123456789");
    if (header_.columns.front() && (first == "#" || text != std::string::npos)) return;
    if (!names_a_piece(record.fields[piece])) return;
    problems_.add(record.line, 1,
                  fmt::format("{} may start a claim or a comment; remove the #, or put '# ' before the row",
                              in_quotes(first)));
  }

  /// Ignoring such a column would judge another claim than the user's. An empty one does no harm.
  void check_ignored(std::size_t index, std::string_view field) {
    std::optional<Column>& suggested = header_.suggested[index];
    if (!suggested || bare_field(field).empty()) return;
    problems_.add(header_line_, index + 1,
                  fmt::format("{} is not a column of claims; use '{}' for that, or add 'note' to its name",
                              in_quotes(header_.names[index]), name_of(*suggested)));
    suggested.reset();
  }

  /// Two stray quotes, such as ditto marks, make one field of all the rows between them.
  void check_quoted_lines(const CsvRecord& record) {
    if (reader_.line() == record.line + 1) return;
    for (std::size_t index = 0; index < record.fields.size(); ++index) {
      for (const std::string_view line : split(record.fields[index], '\n')) {
        if (!looks_like_claim(line, header_)) continue;
        return problems_.add(
            record.line, index + 1,
            fmt::format("this quote takes in the claim {}; close or remove the quote", in_quotes(line)));
      }
    }
  }

  bool says_nothing(const CsvRecord& record) const {
    // Markdown rules off its header.
    const std::string_view filler = header_.delimiter == '|' ? "-:" : "";
    return std::all_of(record.fields.begin(), record.fields.end(), [&](const std::string& field) {
      return field.find_first_not_of(filler) == std::string::npos;
    });
  }

  /// A comment may end the row or only its cell. That matters if a column in use follows.
  bool comment_hides_field(const CsvRecord& record, std::size_t next, std::size_t index) const {
    for (; next < record.fields.size() && index < header_.columns.size(); ++next, ++index) {
      if (header_.columns[index] && !record.fields[next].empty()) return true;
    }
    return false;
  }

  void add(CsvRecord record) {
    check_quoted_lines(record);
    // A spreadsheet quotes a comment that has a delimiter in it.
    if (is_comment_line(record.fields.front())) return check_comment(record);
    if (says_nothing(record)) return;
    if (rival_header_line_ != 0) {
      problems_.add(std::exchange(rival_header_line_, 0), 0,
                    "this comment may be the header of the rows below; remove the #, or the whole line");
    }
    any_row_ = true;
    ClaimRow row;
    row.place = {record.line, header_.numbers};
    std::size_t next = 0;
    for (std::size_t index = 0; next < record.fields.size(); ++index) {
      if (record.bad_quote && next + 1 == record.fields.size()) {
        return problems_.add(
            record.line, index + 1,
            "a quote is not closed at the end of the field; close it, and double those inside");
      }
      const bool surplus = index >= header_.columns.size();
      if (!surplus && !header_.columns[index]) {
        check_ignored(index, record.fields[next]);
        keep(row, header_.names[index], std::move(record.fields[next++]));
        continue;
      }
      const std::size_t end = header_.delimiter == ',' ? end_of_brackets(record.fields, next) : next + 1;
      std::string field = std::move(record.fields[next]);
      for (++next; next < end; ++next) field.append(",").append(record.fields[next]);
      const bool last = (surplus || !is_hash_word(field)) && cut_comment(field);
      if (!surplus) {
        row.fields[*header_.columns[index]] = bare_field(field, header_.columns[index]);
      } else if (!field.empty()) {
        return problems_.add(
            record.line, index + 1,
            fmt::format("{} has no heading; name its column, or quote a field that has {} in it",
                        in_quotes(field), in_quotes({&header_.delimiter, 1})));
      }
      if (!last) continue;
      if (!comment_hides_field(record, next, index + 1)) break;
      return problems_.add(record.line, index + 1,
                           "it is unclear where this comment ends; give it a line or a column of its own");
    }
    style_.observe(row);
    rows_.push_back(std::move(row));
  }

  void keep(ClaimRow& row, std::string_view name, std::string field) const {
    if (kept_.empty()) return;
    std::string key = canonical_word(name, '_');
    if (std::find(kept_.begin(), kept_.end(), key) != kept_.end())
      row.kept.emplace(std::move(key), std::move(field));
  }

  bool make_plain(ClaimRow& row) {
    context_.throw_if_stopped();
    bool good = true;
    const bool counts_attackers = lower_case(row.fields[Column::quantity]).starts_with("attackers");
    for (std::size_t i = 0; i < column_names.size(); ++i) {
      const auto column = static_cast<Column>(i);
      std::string& field = row.fields[column];
      if (field.empty()) continue;
      const auto step = [&] {
        field = in_column(column, [&] { return style_.plain(std::move(field), column, counts_attackers); });
      };
      good = problems_.attempt(row.place, step) && good;
    }
    return good;
  }

  std::string_view text_;
  CsvReader reader_;
  Problems& problems_;
  const Context& context_;
  std::span<const std::string_view> kept_;
  Header header_;
  std::size_t header_line_ = 0;
  bool headers_in_comments_ = false;
  /// Of a comment that reads as another header than the one in force, until a row follows it.
  std::size_t rival_header_line_ = 0;
  NumberStyle style_;
  std::vector<ClaimRow> rows_;
  bool any_row_ = false;
};

}  // namespace

std::vector<ClaimRow> read_rows(std::string_view bytes, Problems& problems, const Context& context,
                                std::span<const std::string_view> kept) {
  std::string text;
  const bool readable = problems.attempt({}, [&] {
    double memory = memory_per_byte * static_cast<double>(bytes.size());
    const auto admit_memory = [&] { admit({0, memory}, context, "reading the claims", "split the file"); };
    admit_memory();
    text = decode_text(bytes);
    char before = '\n';
    for (const char c : text) {
      if (c == '\n' && before != '\n') memory += memory_per_line;
      if (c == ',' || c == ';' || c == '\t' || c == '|') memory += memory_per_field;
      before = c;
    }
    admit_memory();
  });
  if (!readable) return {};
  return SheetReader(text, problems, context, kept).read();
}

}  // namespace safesquares::claims
