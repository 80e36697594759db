// Reads claims from delimited text: finds the headers, and tells rows from titles and comments.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "questions/sheets/sheet.hpp"
#include "safesquares/piece.hpp"

namespace safesquares::claims {
namespace {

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

/// Tells a claim that would be skipped from a title or a note.
bool looks_like_claim(std::string_view line, const Header& header) {
  if (is_comment_line(line)) return false;
  const auto fields = CsvReader(line, header.delimiter).next().fields;
  const auto filled = [&](Column column) {
    const std::size_t number = header.numbers[column];
    return number != 0 && number <= fields.size() && !fields[number - 1].empty();
  };
  if (filled(Column::piece) && std::ranges::any_of(claim_columns, filled) &&
      names_a_piece(fields[header.numbers[Column::piece] - 1])) {
    return true;
  }
  const auto numbers = std::ranges::count_if(
      fields, [](const std::string& field) { return !field.empty() && field[0] >= '0' && field[0] <= '9'; });
  return numbers >= 2 && (header.numbers[Column::piece] == 0 || std::ranges::any_of(fields, names_a_piece));
}

class CsvRows {
 public:
  CsvRows(std::string_view text, RowBuilder& rows) : text_(text), reader_(text, ','), rows_(rows) {}

  bool read() {
    if (!find_header(false) && !find_header(true)) return false;
    while (!reader_.done()) {
      context_.throw_if_stopped();
      // Tables that were joined end to end each bring a header.
      if (is_comment_line(reader_.peek_line())) {
        read_comment();
      } else if (auto header = read_header(reader_.peek_line(), rows_.options())) {
        adopt(*std::move(header));
      } else {
        add(reader_.next());
      }
    }
    return true;
  }

 private:
  /// NumPy and gnuplot put the header in a comment, which serves where there is no other.
  bool find_header(bool in_comment) {
    for (reader_ = CsvReader(text_, ','); !reader_.done(); reader_.skip_line()) {
      context_.throw_if_stopped();
      const std::string_view line = reader_.peek_line();
      if (is_comment_line(line) != in_comment) continue;
      if (auto header = in_comment ? read_commented_header(line, rows_.options())
                                   : read_header(line, rows_.options())) {
        if (in_comment && !separates_next_row(header->delimiter)) continue;
        headers_in_comments_ = in_comment;
        check_title(reader_.line(), *header);
        adopt(*std::move(header));
        return true;
      }
    }
    return false;
  }

  /// A b-file may have the comment "# n, value", though blanks separate its fields.
  bool separates_next_row(char delimiter) const {
    CsvReader ahead = reader_;
    while (!ahead.done() && (is_comment_line(ahead.peek_line()) || trim_blanks(ahead.peek_line()).empty()))
      ahead.skip_line();
    const std::string_view row = ahead.peek_line();
    return ahead.done() || row.substr(0, row.find('#')).find(delimiter) != std::string_view::npos;
  }

  void check_title(std::size_t header_line, const Header& header) {
    for (CsvReader title(text_, header.delimiter); title.line() < header_line; title.skip_line()) {
      context_.throw_if_stopped();
      if (!looks_like_claim(title.peek_line(), header)) continue;
      errors_.add(title.line(), 0,
                  "this looks like a claim above the header; move it down, or start it with #");
    }
  }

  void adopt(Header header) {
    commented_header_line_ = 0;
    reader_.set_delimiter(header.delimiter);
    rows_.set_header(std::move(header), reader_.line());
    reader_.skip_line();
  }

  void read_comment() {
    const std::string_view line = reader_.peek_line();
    if (auto header = read_commented_header(line, rows_.options())) {
      if (headers_in_comments_) return adopt(*std::move(header));
      commented_header_line_ =
          std::ranges::equal(header->headings, header_.headings, {}, &Heading::column, &Heading::column)
              ? 0
              : reader_.line();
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
    if (header_.headings.front().column && (first == "#" || text != std::string::npos)) return;
    if (!names_a_piece(record.fields[piece])) return;
    errors_.add(record.line, 1,
                fmt::format("{} may start a claim or a comment; remove the #, or put '# ' before the row",
                            in_quotes(first)));
  }

  /// Two stray quotes, such as ditto marks, make one field of all the rows between them.
  void check_quoted_lines(const CsvRecord& record) {
    if (reader_.line() == record.line + 1) return;
    for (std::size_t index = 0; index < record.fields.size(); ++index) {
      for (const std::string_view line : split(record.fields[index], '\n')) {
        if (!looks_like_claim(line, header_)) continue;
        return errors_.add(
            record.line, index + 1,
            fmt::format("this quote takes in the claim {}; close or remove the quote", in_quotes(line)));
      }
    }
  }

  bool is_blank_row(const CsvRecord& record) const {
    // Markdown has a row of dashes below its header.
    const std::string_view filler = header_.delimiter == '|' ? "-:" : "";
    return std::ranges::all_of(record.fields, [&](const std::string& field) {
      return field.find_first_not_of(filler) == std::string::npos;
    });
  }

  void add(CsvRecord record) {
    check_quoted_lines(record);
    // A spreadsheet quotes a comment that has a delimiter in it.
    if (is_comment_line(record.fields.front())) return check_comment(record);
    if (is_blank_row(record)) return;
    if (commented_header_line_ != 0) {
      errors_.add(std::exchange(commented_header_line_, 0), 0,
                  "this comment may be the header of the rows below; remove the #, or the whole line");
    }
    rows_.add(std::move(record));
  }

  std::string_view text_;
  CsvReader reader_;
  RowBuilder& rows_;
  const Header& header_ = rows_.header();
  ErrorList& errors_ = rows_.errors();
  const Context& context_ = rows_.context();
  bool headers_in_comments_ = false;
  /// The line of a comment that reads as another header than the one in force. It is 0 again once a row
  /// follows.
  std::size_t commented_header_line_ = 0;
};

}  // namespace

bool read_csv(std::string_view text, RowBuilder& rows) { return CsvRows(text, rows).read(); }

}  // namespace safesquares::claims
