#include "safesquares/table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "numbers/integers.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {

Field::Field(Kind kind, std::string text)
    : kind_(text.empty() ? Kind::empty : kind), text_(std::move(text)) {}

Field Field::integer(const Integer& value) { return {Kind::integer, to_text(value)}; }

Field Field::fraction(const Rational& value) {
  static const Context one_thread = Context().with_threads(1);
  return fraction(value, one_thread);
}

Field Field::fraction(const Rational& value, const Context& context) {
  return {is_whole(value) ? Kind::integer : Kind::fraction, to_text(value, context)};
}

Field Field::decimal(const Decimal& value) { return {Kind::decimal, value.str()}; }

Field Field::closed_form(const ClosedForm& value) {
  const auto& terms = value.terms();
  if (terms.empty()) return integer(0);
  if (terms.size() == 1 && terms.front().exponent == 0) return fraction(terms.front().coefficient);
  Field field(Kind::closed_form, value.str());
  field.form_ = std::make_shared<const ClosedForm>(value);
  return field;
}

Field Field::text(std::string_view value) { return {Kind::text, std::string(value)}; }

Field Field::echo(std::string_view value) { return {Kind::echo, std::string(value)}; }

Field Field::numerator() const {
  if (kind_ != Kind::integer && kind_ != Kind::fraction) return {};
  return {Kind::integer, text_.substr(0, text_.find('/'))};
}

Field Field::denominator() const {
  if (kind_ == Kind::integer) return {Kind::integer, "1"};
  if (kind_ != Kind::fraction) return {};
  return {Kind::integer, text_.substr(text_.find('/') + 1)};
}

const Field& Table::at(std::size_t row, std::string_view column) const {
  const auto place = std::find(columns_.begin(), columns_.end(), column);
  if (place == columns_.end()) throw InputError("the table has no column " + in_quotes(column));
  if (row >= rows_.size())
    throw InputError(fmt::format("the table has no row {}: it has {}, counted from 0", row, rows_.size()));
  return rows_[row][static_cast<std::size_t>(place - columns_.begin())];
}

void Table::send_to(TableSink& sink) const {
  sink.begin(columns_);
  auto next = drawings_.begin();
  for (std::size_t sent = 0; sent <= rows_.size(); ++sent) {
    for (; next != drawings_.end() && next->rows_before == sent; ++next) sink.drawing(next->lines);
    if (sent < rows_.size()) sink.row(rows_[sent]);
  }
  for (const std::string& message : notes_) sink.note(message);
  sink.end(outcome_);
}

void Table::begin(const std::vector<std::string>& columns) {
  *this = Table();
  columns_ = columns;
}

void Table::row(Row row) {
  if (row.size() != columns_.size())
    throw InputError(fmt::format("a row of {} fields does not fit {} columns", row.size(), columns_.size()));
  rows_.push_back(std::move(row));
}

void Table::note(const std::string& message) { notes_.push_back(message); }

void Table::drawing(const std::string& lines) { drawings_.push_back({rows_.size(), lines}); }

void Table::end(Outcome outcome) { outcome_ = outcome; }

}  // namespace safesquares
