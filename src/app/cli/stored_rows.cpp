#include "app/cli/stored_rows.hpp"

#include <sys/xattr.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/files.hpp"
#include "base/integers.hpp"
#include "base/unicode.hpp"
#include "language/expression.hpp"
#include "questions/sheets/csv.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// Some formats set their values apart.
constexpr std::array<std::string_view, 10> rounded_columns{
    "decimal", "mean",     "standard_error", "variance", "scaled_variance",
    "bound",   "skewness", "skewness_error", "kurtosis", "kurtosis_error"};

/// Any other column holds numbers, so that one which a spreadsheet made 8.35168E+12 or a date is noticed.
constexpr auto text_columns = std::to_array<std::string_view>(
    {"quantity", "piece", "tiles", "shape", "n", "p", "model", "n_class", "cell", "ring", "without", "start",
     "from", "kind", "goal", "proven", "witness"});

Field stored_decimal(const std::string& text) {
  const std::optional<Literal> literal = Expression::parse(text).literal();
  if (!literal) return {};
  if (literal->digits.is_zero()) return Field::decimal({});
  std::string digits = to_text(Integer(abs(literal->digits)));
  const auto exponent = literal->exponent + static_cast<std::int64_t>(digits.size()) - 1;
  return Field::decimal({literal->digits < 0, std::move(digits), exponent});
}

Field stored_value(std::string_view column, const std::string& text) {
  if (is_rounded(column)) return stored_decimal(text);
  if (const std::optional<Integer> whole = parse_integer(text)) return Field::integer(*whole);
  const std::size_t bar = text.find('/');
  if (bar != std::string::npos) {
    auto above = parse_integer(std::string_view(text).substr(0, bar));
    auto below = parse_integer(std::string_view(text).substr(bar + 1));
    // It was written in lowest terms, and a gcd could cost more than the row did.
    if (above && below > 0) return Field::fraction(coprime_fraction(std::move(*above), std::move(*below)));
  }
  if (std::ranges::count(text_columns, column) > 0) return Field::text(text);
  if (column != "exact") return {};
  const std::optional<ClosedForm> form = as_closed_form(Expression::parse(text).evaluate());
  return form ? Field::closed_form(*form) : Field();
}

/// Release 1.1 kept the stamp in an extended attribute.
std::optional<std::string> stamp_in_attribute(const std::string& path) {
  constexpr const char* attribute = "user.safesquares.question";
  std::array<char, 4096> stamp{};
#ifdef __APPLE__
  const auto size = ::getxattr(path.c_str(), attribute, stamp.data(), stamp.size(), 0, 0);
#else
  const auto size = ::getxattr(path.c_str(), attribute, stamp.data(), stamp.size());
#endif
  if (size <= 0) return std::nullopt;
  return printable(claims::trim_blanks({stamp.data(), static_cast<std::size_t>(size)}));
}

/// The JSON writer puts each row on a line of its own. Gives no fields for any other line.
nlohmann::ordered_json json_row(std::string_view line) {
  if (line.ends_with(',')) line.remove_suffix(1);
  auto row = nlohmann::ordered_json::parse(line, nullptr, /*allow_exceptions=*/false);
  const auto is_field = [](const auto& value) { return value.is_string() || value.is_null(); };
  return row.is_object() && std::all_of(row.begin(), row.end(), is_field) ? std::move(row)
                                                                          : nlohmann::ordered_json::object();
}

}  // namespace

bool is_rounded(std::string_view column) { return std::ranges::count(rounded_columns, column) > 0; }

std::optional<Field> stored_field(std::string_view column, const std::string& text) {
  if (text.empty()) return Field();
  try {
    Field field = stored_value(column, text);
    if (field.str() == text) return field;
    return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

StoredRows::StoredRows(std::string path, Format format)
    : path_(std::move(path)), format_(format), file_(path_, std::ios::binary) {
  if (!file_) throw_file_error("read", path_);
  if (format_ == Format::bfile) return;
  const std::optional<std::string> head = read_text(first_row_);
  if (!head) return;
  std::streamoff offset = first_row_;
  const std::string first = read_text(offset).value_or("");
  if (format_ == Format::json) {
    const nlohmann::ordered_json row = json_row(first);
    for (const auto& field : row.items()) columns_.push_back(field.key());
    return;
  }
  columns_ = claims::CsvReader(*head, ',').next().fields;
  has_stamp_column_ = columns_.size() > 1 && columns_.back() == stamp_column;
  if (!has_stamp_column_) {
    stamp_ = stamp_in_attribute(path_);
    return;
  }
  const Line fields = claims::CsvReader(first, ',').next().fields;
  if (fields.size() == columns_.size() && !fields.back().empty()) stamp_ = fields.back();
  columns_.pop_back();
}

std::optional<StoredRows::Line> StoredRows::read_line(std::streamoff& offset) {
  const std::optional<std::string> text = read_text(offset);
  if (!text) return std::nullopt;
  Line line;
  if (format_ == Format::json) {
    for (const auto& value : json_row(*text)) line.push_back(value.is_null() ? "" : value.get<std::string>());
    return line;
  }
  line = claims::CsvReader(*text, format_ == Format::bfile ? ' ' : ',').next().fields;
  if (has_stamp_column_ && line.size() == columns_.size() + 1) line.pop_back();
  return line;
}

std::optional<std::string> StoredRows::read_text(std::streamoff& offset) {
  const std::scoped_lock lock(mutex_);
  if (offset != position_ || !file_.good()) {
    file_.clear();
    file_.seekg(offset);
  }
  std::string line;
  std::getline(file_, line);
  if (file_.bad()) throw_file_error("read", path_);
  position_ = offset + static_cast<std::streamoff>(line.size()) + 1;
  // After a power cut, blocks that never reached the disk read as zeros.
  if (file_.eof() || line.find('\0') != std::string::npos) return std::nullopt;
  offset = position_;
  // An editor may have saved the file.
  if (line.ends_with('\r')) line.pop_back();
  if (line.starts_with("\ufeff")) line.erase(0, 3);
  return line;
}

}  // namespace safesquares
