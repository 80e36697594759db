// FILE.partial: the rows so far, as CSV, and what becomes of those of earlier runs.
#pragma once

#include <string>
#include <vector>

#include "app/cli/table_file.hpp"
#include "app/output/row_series.hpp"

namespace safesquares {

inline std::string partial_path(const std::string& output) { return output + ".partial"; }
/// Where the rows of a finished table stay, if `--resume` could not take them from the table itself.
inline std::string resume_path(const std::string& output) { return output + ".resume"; }

/// OUTPUT.partial, and then those that later runs moved aside.
std::vector<std::string> partial_files(const std::string& output);

struct PartialSetup {
  /// The question, which the columns may not show in full. Empty for a table that cannot be resumed.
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
  /// Where the FILE.partial of an earlier run went.
  std::string earlier_;
  Descriptor file_;
  TableFile table_;
  bool stamp_written_ = false;
};

}  // namespace safesquares
