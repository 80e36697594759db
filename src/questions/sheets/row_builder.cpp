#include "sheets/row_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/text.hpp"

namespace safesquares::claims {
namespace {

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

}  // namespace

void RowBuilder::set_header(Header header, std::size_t line) {
  header_ = std::move(header);
  header_line_ = line;
  style_.observe_delimiter(header_.delimiter);
  if (!header_.fault.empty()) problems_.add(line, 0, header_.fault);
  for (std::size_t number = 1; number <= header_.headings.size(); ++number) {
    const Heading& heading = header_.headings[number - 1];
    if (number == header_.repeated) {
      problems_.add(line, number, fmt::format("{} names two columns; rename one", in_quotes(heading.name)));
    } else if (heading.column && !extra_.preset[*heading.column].empty()) {
      problems_.add(
          line, number,
          fmt::format("the file has the column {}, so it cannot be set as well", in_quotes(heading.name)));
    }
  }
}

/// Ignoring a column that seems meant for claims would judge another claim than the user's, unless it is
/// empty.
void RowBuilder::check_unused_column(std::size_t index, std::string_view field) {
  Heading& heading = header_.headings[index];
  if (!heading.suggested || bare_field(field).empty()) return;
  problems_.add(header_line_, index + 1,
                fmt::format("{} is not a column of claims; use '{}' for that, or add 'note' to its name",
                            in_quotes(heading.name), name_of(*heading.suggested)));
  heading.suggested.reset();
}

/// A comment may be meant to end the row or only its field. That matters if a column in use follows.
bool RowBuilder::comment_hides_field(const CsvRecord& record, std::size_t next, std::size_t index) const {
  for (; next < record.fields.size() && index < header_.headings.size(); ++next, ++index) {
    if (header_.headings[index].column && !record.fields[next].empty()) return true;
  }
  return false;
}

void RowBuilder::add(CsvRecord record) {
  context_.throw_if_stopped();
  any_record_ = true;
  if (!header_.fault.empty()) return;
  ClaimRow row;
  row.place = {record.line, header_.numbers};
  row.fields = extra_.preset;
  std::size_t next = 0;
  for (std::size_t index = 0; next < record.fields.size(); ++index) {
    if (record.bad_quote && next + 1 == record.fields.size()) {
      return problems_.add(
          record.line, index + 1,
          "a quote is not closed at the end of the field; close it, and double those inside");
    }
    const bool surplus = index >= header_.headings.size();
    if (!surplus && !header_.headings[index].column) {
      check_unused_column(index, record.fields[next]);
      const std::string& kept = header_.headings[index].kept;
      if (!kept.empty()) row.kept.emplace(kept, std::move(record.fields[next]));
      ++next;
      continue;
    }
    const std::size_t end = header_.delimiter == ',' ? end_of_brackets(record.fields, next) : next + 1;
    std::string field = std::move(record.fields[next]);
    for (++next; next < end; ++next) field.append(",").append(record.fields[next]);
    const bool last = (surplus || !is_hash_word(field)) && cut_comment(field);
    if (!surplus) {
      row.fields[*header_.headings[index].column] = bare_field(field, header_.headings[index].column);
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

bool RowBuilder::make_plain(ClaimRow& row) {
  context_.throw_if_stopped();
  bool good = true;
  const bool counts_attackers = lower_case(row.fields[Column::quantity]).starts_with("attackers");
  for (std::size_t i = 0; i < column_names.size(); ++i) {
    const auto column = static_cast<Column>(i);
    std::string& field = row.fields[column];
    if (field.empty() || row.place.columns[column] == 0) continue;
    const auto step = [&] {
      field = in_column(column, [&] { return style_.plain(std::move(field), column, counts_attackers); });
    };
    good = problems_.attempt(row.place, step) && good;
  }
  return good;
}

std::vector<ClaimRow> RowBuilder::finish() && {
  if (!any_record_ && header_line_ != 0)
    problems_.add(0, 0, "there are no claims below the header; add a row");
  std::vector<ClaimRow> good;
  for (ClaimRow& row : rows_) {
    if (make_plain(row)) good.push_back(std::move(row));
  }
  return good;
}

}  // namespace safesquares::claims
