// A table on its way to a file or a stream.
#pragma once

#include <memory>
#include <sstream>
#include <string>
#include <vector>

#include "core/files.hpp"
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

struct PartialSetup {
  /// The question, which is kept with the file: its columns may not show all of it.
  std::string stamp;
  /// Files of earlier runs that the whole table will make redundant.
  std::vector<std::string> resumed = {};
};

/// FILE.partial: the rows so far, as CSV.
class PartialFile {
 public:
  /// Moves the rows of an earlier run aside. Throws `IoError` if that run is still going.
  PartialFile(const std::string& output, const PartialSetup& setup);

  TableFile& table() { return table_; }
  /// Removes the file, the resumed ones, and the earlier one if this one repeats it.
  void discard();
  /// Says where rows were left; empty if nowhere.
  std::string leave();
  std::string earlier_note() const;

 private:
  Descriptor claim();
  bool repeats_earlier() const;
  void drop_repeated_earlier();

  std::string path_;
  std::string earlier_;
  std::vector<std::string> resumed_;
  Descriptor file_;
  TableFile table_;
};

}  // namespace safesquares
