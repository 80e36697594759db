// The public `Request` and `Table`, and the functions that run one into the other.
#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "app/output/writer.hpp"
#include "app/plots/plot.hpp"
#include "app/queries/prepared_table.hpp"
#include "base/plan.hpp"
#include "base/text.hpp"
#include "safesquares/errors.hpp"
#include "safesquares/request.hpp"
#include "safesquares/table.hpp"

namespace safesquares {

namespace {

/// Stands before a sink that keeps its rows. Throws `TooLargeError` at once if there will be too many, and
/// later if they prove too long: no plan knows the length of a fraction.
class MemoryLimit final : public TableSink, public DiagramSink {
 public:
  /// `bytes_per_field` is what the sink needs for a short value.
  MemoryLimit(const PreparedTable& table, TableSink& sink, double bytes_per_field)
      : sink_(sink),
        context_(table.context()),
        bytes_per_row_(bytes_per_field * static_cast<double>(table.columns().size() + 1)) {
    check_resource_limits({0, table.estimated_rows() * bytes_per_row_}, context_,
                          fmt::format("keeping a table of up to {:.6g} rows", table.estimated_rows()));
  }

  void row(Row row) override {
    bytes_ += bytes_per_row_;
    // A long number is held both as text and in binary.
    for (const Field& field : row)
      if (field.str().size() > 15) bytes_ += 1.5 * static_cast<double>(field.str().size());
    check_resource_limits({0, bytes_}, context_, "keeping the start of the table alone");
    sink_.row(std::move(row));
  }

  void begin(const std::vector<std::string>& columns) override { sink_.begin(columns); }
  void note(const std::string& message) override { sink_.note(message); }
  void drawing(const std::string& lines) override { sink_.drawing(lines); }
  void diagram(std::shared_ptr<const Diagram> board) override { send_diagram(std::move(board), sink_); }
  void row_left_out() override { sink_.row_left_out(); }
  void end(Outcome outcome) override { sink_.end(outcome); }

 private:
  TableSink& sink_;
  Context context_;
  double bytes_per_row_;
  double bytes_ = 0;
};

}  // namespace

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

Request::Request(std::string command) : command_(std::move(command)) {}

Request& Request::add_word(std::string word) {
  words_.push_back(std::move(word));
  return *this;
}

Request& Request::add_piece(Piece piece) {
  pieces_.push_back(std::move(piece));
  return *this;
}

Request& Request::set(std::string option, std::string value) {
  options_.insert_or_assign(std::move(option), std::move(value));
  return *this;
}

Outcome keep_table(const Request& request, const std::optional<std::string>& plot_path, TableSink& sink,
                   const Context& context, double bytes_per_field) {
  PreparedTable table(request, context, /*drawn=*/plot_path.has_value());
  MemoryLimit limited(table, sink, bytes_per_field);
  return plot_path ? Plot(request, table, *plot_path, context).run(table, limited) : table.run(limited);
}

Outcome tabulate(const Request& request, TableSink& sink, const Context& context) {
  if (dynamic_cast<Table*>(&sink) != nullptr) return keep_table(request, std::nullopt, sink, context);
  return PreparedTable(request, context).run(sink);
}

Table plot(const Request& request, const std::string& path, const Context& context) {
  Table table;
  keep_table(request, path, table, context);
  return table;
}

Table tabulate(const Request& request, const Context& context) {
  Table table;
  tabulate(request, table, context);
  return table;
}

}  // namespace safesquares
