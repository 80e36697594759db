// A table on its way to a file: its buffer, and FILE.partial, which has the rows so far as CSV.
#pragma once

#include <memory>
#include <sstream>
#include <string>
#include <vector>

#include "app/output/writer.hpp"
#include "base/files.hpp"
#include "safesquares/report.hpp"

namespace safesquares {

/// A writer over a buffer. Its owner flushes it between rows, so a row is never half written by choice.
class TableFile {
 public:
  TableFile(int descriptor, std::string path, Format format);

  TableSink& writer() { return *writer_; }
  bool is_full() const;
  bool is_empty() const { return buffer_.view().empty(); }
  bool ends_mid_line_on_terminal() const { return on_terminal_ && mid_line_; }
  /// On failure, drops what is left. With `whole_lines`, it then also cuts a broken line off the file.
  void flush(bool whole_lines = false);

 private:
  int descriptor_;
  std::string path_;
  bool on_terminal_;
  bool mid_line_ = false;
  std::ostringstream buffer_;
  std::unique_ptr<TableSink> writer_;
  std::size_t written_ = 0;
};

/// Whether the path leads to a regular file.
bool is_file(const std::string& path);

inline std::string partial_path(const std::string& output) { return output + ".partial"; }
/// The rows of a finished table stay here, if `--resume` could not take them from the table itself.
inline std::string resume_path(const std::string& output) { return output + ".resume"; }

/// Lists OUTPUT.partial, and then the files that later runs moved aside.
std::vector<std::string> partial_files(const std::string& output);

struct PartialSetup {
  /// The stamp states the question, which the columns may not show in full. It is empty for a table that
  /// cannot be resumed.
  std::string stamp = {};
  /// Files of earlier runs that the finished table will make redundant.
  std::vector<std::string> redundant = {};
  /// Whether the rows stay beside the finished table, as FILE.resume.
  bool kept = false;
};

class PartialFile {
 public:
  /// Moves the rows of an earlier run aside.
  PartialFile(std::string output, PartialSetup setup);

  TableFile& table() { return table_; }
  void begin(std::vector<std::string> columns);
  void row(const Row& row);
  void rows(RowSeries series);

  /// Tidies up once the table is in its place.
  void finish();
  /// Tidies up after an unfinished table. Gives the file that has its rows, or nothing if there are none.
  std::string leave();
  std::string earlier_note() const;

 private:
  Descriptor claim();
  std::string own_path() const;
  Field next_stamp();
  void remove_repeated(const std::string& own);

  std::string output_;
  PartialSetup setup_;
  /// The FILE.partial of an earlier run was moved here.
  std::string earlier_;
  Descriptor file_;
  TableFile table_;
  bool stamp_written_ = false;
};

}  // namespace safesquares
