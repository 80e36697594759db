#include "sheets/csv.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"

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
      const auto* end =
          std::find_if(rest_.begin(), rest_.end(), [&](char c) { return c == delimiter_ || c == '\n'; });
      const auto length = static_cast<std::size_t>(end - rest_.begin());
      field = trim_blanks(rest_.substr(0, length));
      rest_.remove_prefix(length);
    }
    if (!rest_.starts_with(delimiter_)) break;
  }
  skip_line();
  return record;
}

}  // namespace safesquares::claims
