#include "safesquares/table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {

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
