#include "cli/stored_rows.hpp"

#include <sys/xattr.h>

#include <algorithm>
#include <array>
#include <utility>

#include "expression/expression.hpp"
#include "numbers/integers.hpp"
#include "safesquares/errors.hpp"
#include "sheets/csv.hpp"

namespace safesquares {
namespace {

constexpr const char* stamp_attribute = "user.safesquares.question";
constexpr std::size_t longest_stamp = 4096;

/// Their values are rounded even where they look whole, and some formats set them apart.
constexpr std::array<std::string_view, 10> rounded_columns{
    "decimal", "mean",     "standard_error", "variance", "scaled_variance",
    "bound",   "skewness", "skewness_error", "kurtosis", "kurtosis_error"};

/// Any other column holds numbers, so that one which a spreadsheet made 8.35168E+12 or a date is noticed.
constexpr auto text_columns =
    std::to_array<std::string_view>({"quantity", "piece", "tiles", "shape", "n", "p", "model", "n_class",
                                     "cell", "ring", "without", "from", "kind", "goal", "proven", "witness"});

Field stored_decimal(const std::string& text) {
  const std::optional<Literal> literal = Expression::parse(text).literal();
  if (!literal) return {};
  if (literal->digits.is_zero()) return Field::decimal({});
  std::string digits = to_text(Integer(abs(literal->digits)));
  const auto exponent = literal->exponent + static_cast<std::int64_t>(digits.size()) - 1;
  return Field::decimal({literal->digits < 0, std::move(digits), exponent});
}

Field stored_value(std::string_view column, const std::string& text) {
  if (std::ranges::count(rounded_columns, column) > 0) return stored_decimal(text);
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

}  // namespace

void write_stamp(const Descriptor& file, std::string_view stamp) {
#ifdef __APPLE__
  ::fsetxattr(file.number(), stamp_attribute, stamp.data(), stamp.size(), 0, 0);
#else
  ::fsetxattr(file.number(), stamp_attribute, stamp.data(), stamp.size(), 0);
#endif
}

std::optional<std::string> read_stamp(const std::string& path) {
  std::string stamp(longest_stamp, ' ');
#ifdef __APPLE__
  const auto size = ::getxattr(path.c_str(), stamp_attribute, stamp.data(), stamp.size(), 0, 0);
#else
  const auto size = ::getxattr(path.c_str(), stamp_attribute, stamp.data(), stamp.size());
#endif
  if (size <= 0) return std::nullopt;
  return stamp.substr(0, static_cast<std::size_t>(size));
}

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

StoredRows::StoredRows(std::string path) : path_(std::move(path)), file_(path_, std::ios::binary) {
  if (!file_) throw_file_error("read", path_);
}

std::optional<std::vector<std::string>> StoredRows::read_line(std::streamoff& offset) {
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
  return claims::CsvReader(line, ',').next().fields;
}

}  // namespace safesquares
