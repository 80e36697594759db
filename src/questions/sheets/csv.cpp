#include "questions/sheets/csv.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"

namespace safesquares::claims {

std::string_view trim_blanks(std::string_view text) {
  constexpr auto wide_blanks =
      std::to_array<std::string_view>({"\u00a0", "\u2009", "\u200b", "\u202f", "\u3000"});
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    text = trim(text);
    for (const std::string_view blank : wide_blanks) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

std::string without_lines(std::string_view text, std::initializer_list<std::string_view> marks) {
  std::string kept;
  kept.reserve(text.size() + 1);
  for (CsvReader lines(text, ','); !lines.done(); lines.skip_line()) {
    const std::string_view line = lines.peek_line();
    if (std::ranges::none_of(marks, [&](auto mark) { return trim_blanks(line).starts_with(mark); }))
      kept += line;
    kept += '\n';
  }
  return kept;
}

namespace {

/// Undoes the escapes of a Markdown table, apart from those in code and in LaTeX.
std::string without_markdown(std::string_view field) {
  constexpr auto entities =
      std::to_array<std::pair<std::string_view, char>>({{"&lt;", '<'}, {"&gt;", '>'}, {"&amp;", '&'}});
  constexpr std::string_view escaped = "\\`*_[]|~$^@:#!.";
  if (field.starts_with('`') || field.starts_with('$')) return std::string(field);
  std::string plain;
  for (std::string_view rest = field; !rest.empty(); rest.remove_prefix(1)) {
    const auto* entity =
        std::ranges::find_if(entities, [&](const auto& each) { return rest.starts_with(each.first); });
    if (entity != entities.end()) {
      plain += entity->second;
      rest.remove_prefix(entity->first.size() - 1);
      continue;
    }
    if (rest.starts_with('\\')) {
      if (rest.size() == 1 || escaped.find(rest[1]) == std::string_view::npos) return std::string(field);
      rest.remove_prefix(1);
    }
    plain += rest.front();
  }
  return plain;
}

}  // namespace

void CsvReader::read_unquoted(std::string& field) {
  const bool markdown = delimiter_ == '|';
  std::size_t length = 0;
  for (; length < rest_.size() && rest_[length] != delimiter_ && rest_[length] != '\n'; ++length) {
    if (markdown && rest_.substr(length).starts_with("\\|")) ++length;
  }
  field = trim_blanks(rest_.substr(0, length));
  if (markdown) field = without_markdown(field);
  rest_.remove_prefix(length);
}

void CsvReader::skip_line() {
  rest_.remove_prefix(std::min(rest_.size(), peek_line().size() + 1));
  ++line_;
}

void CsvReader::skip_spaces() {
  while (rest_.starts_with(' ') || (delimiter_ != '\t' && rest_.starts_with('\t'))) rest_.remove_prefix(1);
}

bool CsvReader::read_quoted(std::string& field) {
  const std::string_view start = rest_;
  // A doubled quote closes the field and opens it again.
  for (bool first = true; rest_.starts_with('"'); first = false) {
    const std::size_t end = rest_.find('"', 1);
    if (end == std::string_view::npos) break;
    if (!first) field += '"';
    field += rest_.substr(1, end - 1);
    rest_.remove_prefix(end + 1);
  }
  skip_spaces();
  if (!rest_.empty() && rest_[0] != delimiter_ && rest_[0] != '\n') {
    rest_ = start;
    field = peek_line();
    return false;
  }
  line_ += static_cast<std::size_t>(std::count(field.begin(), field.end(), '\n'));
  field = std::string(trim_blanks(field));
  return true;
}

CsvRecord CsvReader::next() {
  CsvRecord record;
  record.line = line_;
  for (;; rest_.remove_prefix(1)) {
    skip_spaces();
    std::string& field = record.fields.emplace_back();
    if (rest_.starts_with('"')) {
      record.bad_quote = !read_quoted(field);
    } else {
      read_unquoted(field);
    }
    if (!rest_.starts_with(delimiter_)) break;
  }
  skip_line();
  return record;
}

}  // namespace safesquares::claims
