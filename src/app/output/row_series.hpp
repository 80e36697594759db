// Rows that differ only in a few columns. A long census spends most of its time on them, so a sink may take
// many at once, and skip the making of each `Row`.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "safesquares/table.hpp"

namespace safesquares {

struct RowSeries {
  /// The fields of the columns that do not vary.
  Row pattern;
  /// For each column that varies, its index for `field`.
  std::vector<std::optional<std::size_t>> sources;
  std::function<Field(std::size_t row, std::size_t index)> field;
  /// The rows to write are from `first` to before `end`.
  std::size_t first = 0;
  std::size_t end = 0;
};

/// A second base for the `TableSink`s that have a quicker way.
class SeriesSink {
 public:
  virtual ~SeriesSink() = default;
  virtual void rows(const RowSeries& series) = 0;
};

inline void send_rows(const RowSeries& series, TableSink& sink) {
  if (auto* const quicker = dynamic_cast<SeriesSink*>(&sink)) return quicker->rows(series);
  for (std::size_t number = series.first; number < series.end; ++number) {
    Row row;
    row.reserve(series.pattern.size());
    for (const std::optional<std::size_t>& source : series.sources)
      row.push_back(source ? series.field(number, *source) : series.pattern[row.size()]);
    sink.row(std::move(row));
  }
}

}  // namespace safesquares
