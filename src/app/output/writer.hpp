// What the writers of all formats share, and what a sink may offer beyond the public `TableSink`.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "safesquares/report.hpp"
#include "safesquares/table.hpp"

namespace safesquares {

/// Rows that differ only in a few columns. A long census spends most of its time on them, so a sink may take
/// many at once, and skip the making of each `Row`.
struct RowSeries {
  /// The fields of the columns that do not vary.
  Row pattern;
  /// Each column that varies has its index for `field` here.
  std::vector<std::optional<std::size_t>> sources;
  std::function<Field(std::size_t row, std::size_t index)> field;
  /// The rows to write are from `first` to before `end`.
  std::size_t first = 0;
  std::size_t end = 0;
};

/// A second base for the `TableSink`s that take many rows at once.
class SeriesSink {
 public:
  virtual ~SeriesSink() = default;
  virtual void rows(const RowSeries& series) = 0;
};

void send_rows(const RowSeries& series, TableSink& sink);

struct Diagram;

/// A second base for the `TableSink`s that keep a row's diagram. The others get it as lines of text.
class DiagramSink {
 public:
  virtual ~DiagramSink() = default;
  virtual void diagram(std::shared_ptr<const Diagram> board) = 0;
};

void send_diagram(std::shared_ptr<const Diagram> board, TableSink& sink);

class Writer : public TableSink {
 public:
  explicit Writer(std::ostream& out) : out_(out) {}

  void begin(const std::vector<std::string>& columns) final;
  void row(Row row) final;
  void pause() final;
  void interrupt() final { end(Outcome::done); }
  void end(Outcome outcome) final;

 protected:
  virtual void write_head() {}
  virtual void write_row(Row row) = 0;
  /// A format that holds rows back writes them here.
  virtual void write_held() {}
  virtual void write_foot() {}

  std::ostream& out() { return out_; }
  const std::vector<std::string>& columns() const { return columns_; }
  /// Leaves out the row that is being written.
  std::size_t rows_so_far() const { return rows_; }
  bool ended() const { return ended_; }
  void check_stream() const;

 private:
  std::ostream& out_;
  std::vector<std::string> columns_;
  std::size_t rows_ = 0;
  bool ended_ = false;
};

/// These three formats hold rows back, and have a file each. `shorten` is for terminals: it abridges long
/// fractions in tables of several rows.
std::unique_ptr<TableSink> text_writer(std::ostream& out, bool shorten);

std::unique_ptr<TableSink> latex_writer(std::ostream& out);

std::unique_ptr<TableSink> bfile_writer(std::ostream& out);

/// Gives the format that a file's extension stands for; or a b-file, for a name that the OEIS gives, as
/// b036464.txt.
std::optional<Format> format_named_by(const std::string& path);
/// Does the same, but throws `InputError` for an unknown extension.
Format format_of_file(const std::string& path);

inline bool is_words(const Field& field) {
  return field.kind() == Field::Kind::text || field.kind() == Field::Kind::echo;
}

}  // namespace safesquares
