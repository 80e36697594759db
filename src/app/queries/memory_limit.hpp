// A table that is kept in memory counts against `max_memory`, unlike one that is written as it comes.
#pragma once

#include <fmt/format.h>

#include <string>
#include <utility>
#include <vector>

#include "app/queries/prepared_table.hpp"
#include "base/plan.hpp"

namespace safesquares {

/// Stands before a sink that keeps its rows. Throws `TooLargeError` at once if there will be too many, and
/// later if they prove too long: no plan knows the length of a fraction.
class MemoryLimit final : public TableSink {
 public:
  /// `bytes_per_field` is what the sink needs for a short value.
  MemoryLimit(const PreparedTable& table, TableSink& sink, double bytes_per_field = sizeof(Field))
      : sink_(sink),
        context_(table.context()),
        bytes_per_row_(bytes_per_field * static_cast<double>(table.columns().size() + 1)) {
    admit({0, table.estimated_rows() * bytes_per_row_}, context_,
          fmt::format("keeping a table of up to {:.6g} rows", table.estimated_rows()));
  }

  void row(Row row) override {
    bytes_ += bytes_per_row_;
    // A long number is held both as text and in binary.
    for (const Field& field : row)
      if (field.str().size() > 15) bytes_ += 1.5 * static_cast<double>(field.str().size());
    admit({0, bytes_}, context_, "keeping the start of the table alone");
    sink_.row(std::move(row));
  }

  void begin(const std::vector<std::string>& columns) override { sink_.begin(columns); }
  void note(const std::string& message) override { sink_.note(message); }
  void drawing(const std::string& lines) override { sink_.drawing(lines); }
  void row_left_out() override { sink_.row_left_out(); }
  void end(Outcome outcome) override { sink_.end(outcome); }

 private:
  TableSink& sink_;
  Context context_;
  double bytes_per_row_;
  double bytes_ = 0;
};

}  // namespace safesquares
